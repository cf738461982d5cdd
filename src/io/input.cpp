#include "io/input.hpp"

#include "io/image/png.hpp"
#include "io/parsing.hpp"

namespace argand::io {
namespace {

std::string name_for_messages(const std::string& path) {
  return path == "-" ? "standard input" : fmt::format("'{}'", path);
}

[[noreturn]] void fail_to_read(const std::string& name, const Error& cause) {
  // An impossible shape is the file's fault here, not the caller's.
  const ErrorCode code = cause.code() == ErrorCode::invalid_argument ? ErrorCode::bad_file : cause.code();
  fail(code, "cannot read {}: {}", name, cause.what());
}

Bytes contents_of(const InputFile& file) {
  if (file.bytes().empty()) fail(ErrorCode::bad_file, "the file is empty");
  return file.bytes();
}

}  // namespace

Input::Input(const std::string& path, const ReadOptions& options)
    : name_(name_for_messages(path)), options_(options) {
  try {
    file_ = std::make_unique<InputFile>(path);
    open({contents_of(*file_), path, options, file_.get()});
  } catch (const Error& error) {
    fail_to_read(name_, error);
  }
}

Input::Input(Input&&) noexcept = default;
Input::~Input() = default;

void Input::open(const FileToRead& source) {
  format_ = recognise(source);
  if (format_ == nullptr) {
    fail(ErrorCode::bad_file, "it is not a table, nor a {} file; for bare samples, give --raw",
         readable_formats());
  }
  if (format_->decoder != nullptr) {
    decoder_ = format_->decoder(source);
    data_ = adjusted(decoder_->read(0, 0));
    file_->release_pages();
  } else {
    data_ = adjusted(format_->read(source));
    file_.reset();
  }
  shape_ = data_->shape();
  if (decoder_) shape_[0] = decoder_->shape[0];
  if (element_count(shape_) == 0)
    fail(ErrorCode::bad_file, "it holds no numbers: its shape is {}", to_string(shape_));
}

Dataset Input::adjusted(Dataset data) const {
  if (data.format.empty()) data.format = format_->name;
  const bool is_integer = data.number().kind != Number::Kind::floating;
  if (is_integer && data.resolution == 0) data.resolution = 1 / data.full_scale;
  if (data.medium == Medium::picture || data.is_stack) {
    data.bit_depth = 8 * data.number().bytes;
    data.has_levels = data.full_scale != 1;
  }
  if (options_.is_stored && is_integer) {
    data.is_stored = data.full_scale != 1 || data.medium == Medium::sound;
    // Sound is decoded into wider integers than its file has.
    data.full_scale = data.medium == Medium::sound ? data.full_scale * data.resolution : 1;
    data.resolution = 1;
  }
  if (options_.rate) {
    data.rate = *options_.rate;
    if (data.axis.unit != "s") data.start.reset();
    data.axis = Meaning().axis;
  }
  if (!options_.is_iq || data.is_complex()) return data;
  const Shape shape = data.shape();
  if (shape.size() != 2 || shape[1] != 2 || data.medium == Medium::picture) {
    fail(ErrorCode::unsupported, "I and Q are two channels of a series, and it has {}",
         shape.size() == 2 && data.medium != Medium::picture ? std::to_string(shape[1])
         : shape.size() == 1                                 ? "one"
                                                             : "the shape " + to_string(shape));
  }
  data.columns.clear();
  return std::move(data).reshaped({shape[0]}, true);
}

void Input::take_row_as_series() {
  if (decoder_ || shape_.size() != 2 || shape_[0] != 1 || data_->medium == Medium::picture) return;
  shape_ = {shape_[1]};
  data_->columns.clear();
  const bool is_complex = data_->is_complex();
  data_ = std::move(*data_).reshaped(shape_, is_complex);
}

Dataset Input::rows(Index first, Index count) {
  if (!decoder_) {
    Shape part = shape();
    part[0] = count;
    const Strides strides = row_major_strides(shape());
    return data_->gathered(part, strides, first * strides[0]);
  }
  try {
    Dataset part = adjusted(decoder_->read(first, count));
    file_->release_pages();
    return part;
  } catch (const Error& error) {
    fail_to_read(name_, error);
  }
}

Dataset Input::whole() {
  if (decoder_) return rows(0, shape()[0]);
  Dataset empty({0}, data_->number(), data_->is_complex());
  static_cast<Meaning&>(empty) = *data_;
  return std::exchange(*data_, std::move(empty));
}

Dataset read(const std::string& path, const ReadOptions& options) { return Input(path, options).whole(); }

Dataset read_lossless_picture(const std::string& path, Annotations& text) try {
  const InputFile file(path);
  if (is_png(contents_of(file))) return decode_png(file.bytes(), &text);
  const ReadOptions options;
  const FileToRead source{file.bytes(), path, options};
  const FileFormat* format = recognise(source);
  if (format == nullptr || (format->kind != FileKind::picture && format->kind != FileKind::raster))
    fail(ErrorCode::bad_file, "it is not a PNG file, nor another picture");
  Dataset picture = format->read(source);
  if (picture.is_lossy) {
    fail(ErrorCode::bad_file, "it is a lossy {}, which has turned the packed bytes into other numbers",
         format->name);
  }
  if (picture.is_stack || channels_of_picture(picture.shape()) > 4)
    fail(ErrorCode::bad_file, "it has the shape {}, and is no single picture", to_string(picture.shape()));
  return picture;
} catch (const Error& error) {
  fail_to_read(name_for_messages(path), error);
}

}  // namespace argand::io
