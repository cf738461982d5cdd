#include "io/input.hpp"

#include "io/array/npy.hpp"
#include "io/image/jpeg.hpp"
#include "io/image/tiff.hpp"
#include "io/parsing.hpp"
#include "io/sound/sound.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

std::string name_of(const std::string& path) {
  return path == "-" ? "standard input" : fmt::format("'{}'", path);
}

template <class Action>
auto naming_file(const std::string& name, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    // An impossible shape is the file's fault here, not the caller's.
    const ErrorCode code = error.code() == ErrorCode::invalid_argument ? ErrorCode::bad_file : error.code();
    fail(code, "cannot read {}: {}", name, error.what());
  }
}

Bytes contents_of(const InputFile& file) {
  if (file.bytes().empty()) fail(ErrorCode::bad_file, "the file is empty");
  return file.bytes();
}

Dataset in_format(const char* format, Dataset data) {
  data.format = format;
  if (data.medium == Medium::picture) data.bit_depth = 8 * data.number().bytes;
  return data;
}

Dataset decode_whole(Bytes file, const TableOptions& options) {
  if (is_npy(file)) return in_format("NumPy array", decode_npy(file));
  if (is_png(file)) return in_format("PNG", decode_png(file));
  if (is_jpeg(file)) return in_format("JPEG", decode_jpeg(file));
  if (is_tiff(file)) return in_format("TIFF", decode_tiff(file));
  if (has_text_at(file, 0, "PK\3\4")) {
    fail(ErrorCode::bad_file,
         "it is a zip archive; if it is an .npz, unzip it and name one of its .npy files, and if it is a "
         "spreadsheet, save it as CSV");
  }
  if (is_text(file)) return in_format("text", decode_table(file, options));
  fail(ErrorCode::bad_file,
       "it is not a table, nor a .npy, PNG, JPEG, TIFF, WAV, AIFF, FLAC or Ogg file; for bare samples, give "
       "--raw");
}

}  // namespace

Input::Input(const std::string& path, const ReadOptions& options) : name_(name_of(path)) {
  naming_file(name_, [&] {
    file_ = std::make_unique<InputFile>(path);
    open(options);
  });
}

void Input::open(const ReadOptions& options) {
  const Bytes bytes = contents_of(*file_);
  if (options.raw || is_sound(bytes)) {
    decoder_ = options.raw ? raw_decoder(bytes, *options.raw) : sound_decoder(bytes);
    data_ = decoder_->read(0, 0);
    file_->release_pages();
  } else {
    data_ = decode_whole(bytes, options.table);
    file_.reset();
  }
  if (element_count(shape()) == 0)
    fail(ErrorCode::bad_file, "it holds no numbers: its shape is {}", to_string(shape()));
  data_->rate = options.rate.value_or(data_->rate);
}

Dataset Input::rows(Index first, Index count) {
  if (!decoder_) {
    Shape part = shape();
    part[0] = count;
    const Strides strides = row_major_strides(shape());
    return data_->gathered(part, strides, first * strides[0]);
  }
  Dataset part = naming_file(name_, [&] { return decoder_->read(first, count); });
  part.rate = data_->rate;
  file_->release_pages();
  return part;
}

Dataset Input::whole() {
  if (decoder_) return rows(0, shape()[0]);
  Dataset empty({0}, data_->number(), data_->is_complex());
  static_cast<Meaning&>(empty) = *data_;
  return std::exchange(*data_, std::move(empty));
}

Dataset read_png(const std::string& path, PngText& text) {
  return naming_file(name_of(path), [&] {
    const InputFile file(path);
    if (!is_png(contents_of(file))) fail(ErrorCode::bad_file, "it is not a PNG file");
    return decode_png(file.bytes(), &text);
  });
}

}  // namespace argand::io
