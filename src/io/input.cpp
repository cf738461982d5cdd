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

Input::Input(const std::string& path, const ReadOptions& options) : name_(name_for_messages(path)) {
  try {
    file_ = std::make_unique<InputFile>(path);
    open({contents_of(*file_), path, options});
  } catch (const Error& error) {
    fail_to_read(name_, error);
  }
}

Input::Input(Input&&) noexcept = default;
Input::~Input() = default;

void Input::open(const FileToRead& source) {
  const FileFormat* format = recognise(source);
  if (format == nullptr) {
    fail(ErrorCode::bad_file, "it is not a table, nor a {} file; for bare samples, give --raw",
         readable_formats());
  }
  if (format->decoder != nullptr) {
    decoder_ = format->decoder(source);
    data_ = decoder_->read(0, 0);
    file_->release_pages();
  } else {
    data_ = format->read(source);
    file_.reset();
  }
  if (data_->format.empty()) data_->format = format->name;
  if (data_->medium == Medium::picture) data_->bit_depth = 8 * data_->number().bytes;
  if (element_count(shape()) == 0)
    fail(ErrorCode::bad_file, "it holds no numbers: its shape is {}", to_string(shape()));
  data_->rate = source.options.rate.value_or(data_->rate);
}

Dataset Input::rows(Index first, Index count) {
  if (!decoder_) {
    Shape part = shape();
    part[0] = count;
    const Strides strides = row_major_strides(shape());
    return data_->gathered(part, strides, first * strides[0]);
  }
  try {
    Dataset part = decoder_->read(first, count);
    part.rate = data_->rate;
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

Dataset read_png(const std::string& path, Annotations& text) try {
  const InputFile file(path);
  if (!is_png(contents_of(file))) fail(ErrorCode::bad_file, "it is not a PNG file");
  return decode_png(file.bytes(), &text);
} catch (const Error& error) {
  fail_to_read(name_for_messages(path), error);
}

}  // namespace argand::io
