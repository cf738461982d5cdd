#include "io/image/pixel_encoder.hpp"

#include "io/image/row_source.hpp"
#include "io/samples.hpp"

namespace argand::io {
namespace {

class PixelEncoder final : public Encoder {
 public:
  explicit PixelEncoder(const FileToWrite& target) : target_(target) {}

  void append(const Dataset& rows, Index rows_before) override {
    if (rows.number() == number_of<std::uint8_t>) return append_pixels(rows, rows_before);
    append_pixels(to_pixels(rows, target_.bit_depth, target_.tally), rows_before);
  }

  void finish() override {
    if (gathered_) write(*gathered_);
  }

 private:
  void append_pixels(const Dataset& pixels, Index rows_before) {
    if (pixels.shape() == target_.shape) return write(pixels);
    gather_rows(gathered_, target_.shape, pixels, rows_before);
  }

  void write(const Dataset& picture) const {
    target_.format.write_rows(target_.file, rows_of(picture), target_.annotations, 0);
  }

  FileToWrite target_;
  std::optional<Dataset> gathered_;
};

}  // namespace

std::unique_ptr<Encoder> pixel_encoder(const FileToWrite& target) {
  return make_encoder<PixelEncoder>(target);
}

}  // namespace argand::io
