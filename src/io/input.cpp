#include "io/input.hpp"

#include "io/jpeg.hpp"
#include "io/lines.hpp"
#include "io/npy.hpp"
#include "io/parsing.hpp"
#include "io/sound.hpp"
#include "io/tiff.hpp"

namespace argand::io {
namespace {

template <class Decode>
Dataset read_with(const std::string& path, const Decode& decode) {
  try {
    const InputFile file(path);
    if (file.bytes().empty()) fail(ErrorCode::bad_file, "the file is empty");
    Dataset data = decode(file.bytes());
    if (element_count(data.shape()) == 0) {
      fail(ErrorCode::bad_file, "it holds no numbers: its shape is {}", to_string(data.shape()));
    }
    return data;
  } catch (const Error& error) {
    // An impossible shape is the file's fault here, not the caller's.
    const ErrorCode code = error.code() == ErrorCode::invalid_argument ? ErrorCode::bad_file : error.code();
    fail(code, "cannot read {}: {}", path == "-" ? "standard input" : fmt::format("'{}'", path),
         error.what());
  }
}

}  // namespace

Dataset read(const std::string& path, const TableOptions& options) {
  return read_with(path, [&](Bytes file) {
    if (is_npy(file)) return decode_npy(file);
    if (is_png(file)) return decode_png(file);
    if (is_jpeg(file)) return decode_jpeg(file);
    if (is_tiff(file)) return decode_tiff(file);
    if (is_sound(file)) return decode_sound(file);
    if (has_text_at(file, 0, "PK\3\4")) {
      fail(ErrorCode::bad_file,
           "it is a zip archive; if it is an .npz, unzip it and name one of its .npy files, and if it is a "
           "spreadsheet, save it as CSV");
    }
    if (is_text(file)) return decode_table(file, options);
    fail(ErrorCode::bad_file, "it is not a table, nor a .npy, PNG, JPEG, TIFF, WAV, AIFF, FLAC or Ogg file");
  });
}

Dataset read_png(const std::string& path, PngText& text) {
  return read_with(path, [&](Bytes file) {
    if (!is_png(file)) fail(ErrorCode::bad_file, "it is not a PNG file");
    return decode_png(file, &text);
  });
}

}  // namespace argand::io
