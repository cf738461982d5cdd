#include "io/output.hpp"

#include "io/parsing.hpp"

namespace argand::io {

Output::Output(const std::string& path, const Formats& allowed, std::optional<int> bit_depth,
               bool must_rescale)
    : path_(path), format_(output_format(path, allowed)), bit_depth_(bit_depth), must_rescale_(must_rescale) {
  if (bit_depth && !format_.has_bit_depth(*bit_depth)) {
    fail(ErrorCode::invalid_argument, "the bit depth cannot be {}: {}", *bit_depth, bit_depth_rule(format_));
  }
  try {
    file_.emplace(path_);
  } catch (const Error& error) {
    fail_naming_file(error);
  }
}

Output::~Output() = default;

Medium Output::medium() const {
  switch (kind()) {
    case FileKind::picture:
      return Medium::picture;
    case FileKind::sound:
      return Medium::sound;
    case FileKind::array:
    case FileKind::table:
    case FileKind::raster:
    case FileKind::drawing:
    case FileKind::video:
    case FileKind::scene:
      break;
  }
  return Medium::array;
}

void Output::check_shape(const Shape& shape, bool complex) const {
  if (format_.holds == nullptr || format_.holds(shape, complex)) return;
  fail(ErrorCode::unsupported, "cannot write '{}': the result has the shape {}, and {}", path_,
       to_string(shape), format_.shape_rule);
}

Index Output::write(const Dataset& data, const Annotations& annotations) {
  annotations_ = annotations;
  start(data.shape(), data.is_complex());
  append(data);
  return finish();
}

void Output::start(const Shape& shape, bool complex) {
  check_shape(shape, complex);
  shape_ = shape;
}

void Output::append(const Dataset& rows) try {
  if (must_rescale_) {
    gather_rows(held_, shape_, rows, rows_done_);
  } else {
    encode(rows, rows_done_);
  }
  if (!shape_.empty()) rows_done_ += rows.shape()[0];
} catch (const Error& error) {
  fail_naming_file(error);
}

void Output::encode(const Dataset& rows, Index rows_before) {
  if (!encoder_)
    encoder_ = format_.encoder({format_, *file_, shape_, bit_depth_for(rows), annotations_, tally_});
  encoder_->append(rows, rows_before);
}

Index Output::finish() try {
  if (held_) {
    rescaled_span_ = io::rescale(*held_, medium());
    encode(*held_, 0);
  }
  tally_.check_real();
  if (encoder_) encoder_->finish();
  file_->commit();
  return tally_.clipped;
} catch (const Error& error) {
  fail_naming_file(error);
}

void Output::write_text(std::string_view text) try {
  file_->write(as_bytes(text));
  file_->commit();
} catch (const Error& error) {
  fail_naming_file(error);
}

int Output::bit_depth_for(const Dataset& data) const {
  if (bit_depth_) return *bit_depth_;
  if (format_.holds_levels && data.has_levels) return data.bit_depth;
  const int wanted = std::max(format_.usual_bit_depth, data.medium == medium() ? data.bit_depth : 0);
  int chosen = 0;
  for (const int bits : format_.bit_depths) {
    if (chosen < wanted) chosen = std::max(chosen, bits);
  }
  return chosen;
}

void Output::fail_naming_file(const Error& cause) const {
  fail(cause.code(), "cannot write '{}': {}", path_, cause.what());
}

}  // namespace argand::io
