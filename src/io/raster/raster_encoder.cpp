#include "io/raster/raster_encoder.hpp"

#include "io/samples.hpp"

namespace argand::io {
namespace {

class RasterEncoder final : public Encoder {
 public:
  RasterEncoder(const FileToWrite& target, RasterWriter write) : target_(target), write_(write) {}

  void append(const Dataset& rows, Index rows_before) override {
    const Shape& shape = target_.shape;
    has_pages_ = shape.size() == 4 ||
                 (shape.size() == 3 && (rows.is_stack || (shape[2] > 4 && rows.medium != Medium::picture)));
    if (rows.number() == number_of<std::uint8_t>) return gather_rows(samples_, shape, rows, rows_before);
    const bool has_levels = target_.format.holds_levels && target_.bit_depth <= 16;
    gather_rows(samples_, shape, (has_levels ? to_pixels : to_floats)(rows, target_.bit_depth, target_.tally),
                rows_before);
  }

  void finish() override {
    Shape shape = has_pages_ ? Shape{} : Shape{1};
    for (const Index length : target_.shape) shape.push_back(length);
    if (shape.size() == 3) shape.push_back(1);
    write_(target_, std::move(samples_).value().reshaped(shape, false));
  }

 private:
  FileToWrite target_;
  RasterWriter write_;
  bool has_pages_ = false;
  std::optional<Dataset> samples_;
};

}  // namespace

std::unique_ptr<Encoder> raster_encoder(const FileToWrite& target, RasterWriter write) {
  return std::make_unique<RasterEncoder>(target, write);
}

bool is_raster_shape(const Shape& shape, bool /*complex*/) {
  constexpr Index most_channels = 65535;
  return shape.size() == 2 || shape.size() == 3 || (shape.size() == 4 && shape[3] <= most_channels);
}

}  // namespace argand::io
