#include "io/png.hpp"

#include <png.h>

#include <array>
#include <csetjmp>
#include <exception>

#include "io/parsing.hpp"

namespace argand::io {
namespace {

/// Deflate cannot shrink data further than this.
constexpr double best_compression = 1032;

/// Most of the time to write a picture is zlib's. Its default of 6 is much slower for a slightly smaller
/// file.
constexpr int compression_level = 3;

/// libpng's state for one file. libpng reports an error by a long jump, which `run` turns into an exception.
class Session {
 public:
  explicit Session(Bytes source)
      : png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, ignore_warning)), unread_(source) {
    start();
    png_set_read_fn(png_, this, on_read);
  }

  explicit Session(OutputFile& target)
      : png_(png_create_write_struct(PNG_LIBPNG_VER_STRING, this, on_error, ignore_warning)),
        target_(&target) {
    start();
    png_set_write_fn(png_, this, on_write, [](png_structp) {});
  }

  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() { destroy(); }

  /// `calls` must own nothing that needs a destructor.
  template <class Calls>
  void run(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) std::rethrow_exception(failure_);
    calls(png_, info_);
  }

 private:
  void start() {
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) {
      destroy();
      fail(ErrorCode::out_of_memory, "libpng could not start");
    }
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  }

  void destroy() {
    if (target_ != nullptr) {
      png_destroy_write_struct(&png_, &info_);
    } else {
      png_destroy_read_struct(&png_, &info_, nullptr);
    }
  }

  /// Runs the body of a callback. An exception may not pass through libpng, so it is kept for `run`.
  template <class Body>
  static void callback(png_structp png, const Body& body) {
    Session& session = *static_cast<Session*>(png_get_error_ptr(png));
    try {
      body(session);
      return;
    } catch (...) {
      session.failure_ = std::current_exception();
    }
    png_longjmp(png, 1);
  }

  static void on_error(png_structp png, const char* message) {
    callback(png, [&](const Session& session) {
      if (session.target_ != nullptr) fail(ErrorCode::io, "libpng failed: {}", message);
      fail(ErrorCode::bad_file, "the PNG file is damaged ({})", message);
    });
  }

  static void on_read(png_structp png, png_bytep data, std::size_t size) {
    callback(png, [&](Session& session) {
      if (size > session.unread_.size()) fail_cut_off();
      std::copy_n(session.unread_.begin(), size, data);
      session.unread_ = session.unread_.subspan(size);
    });
  }

  static void on_write(png_structp png, png_bytep data, std::size_t size) {
    callback(png, [&](const Session& session) { session.target_->write({data, size}); });
  }

  /// Warnings are about chunks that do not change the samples.
  static void ignore_warning(png_structp, const char*) {}

  png_structp png_;
  png_infop info_ = nullptr;
  Bytes unread_;
  OutputFile* target_ = nullptr;
  std::exception_ptr failure_;
};

void use_native_byte_order(png_structp png) {
  if constexpr (std::endian::native == std::endian::little) png_set_swap(png);
}

}  // namespace

bool is_png(Bytes file) { return has_text_at(file, 0, "\x89PNG"); }

Dataset decode_png(Bytes file, PngText* text) {
  Session session(file);
  Index rows = 0;
  Index columns = 0;
  double stored_bytes = 0;
  session.run([&](png_structp png, png_infop info) {
    png_read_info(png, info);
    rows = png_get_image_height(png, info);
    columns = png_get_image_width(png, info);
    stored_bytes = static_cast<double>(rows) * static_cast<double>(png_get_rowbytes(png, info));
  });
  if (stored_bytes > best_compression * static_cast<double>(file.size())) {
    fail(ErrorCode::bad_file, "the file is cut off or damaged: its {} bytes cannot hold {}x{} pixels",
         file.size(), columns, rows);
  }

  int passes = 0;
  int channels = 0;
  int bits = 0;
  session.run([&](png_structp png, png_infop info) {
    png_set_expand(png);
    use_native_byte_order(png);
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    channels = png_get_channels(png, info);
    bits = png_get_bit_depth(png, info);
  });
  Dataset picture(picture_shape(rows, columns, channels), {Number::Kind::unsigned_integer, bits / 8});
  picture.medium = Medium::picture;
  picture.full_scale = (1 << bits) - 1;

  png_textp chunks = nullptr;
  int chunk_count = 0;
  session.run([&](png_structp png, png_infop info) {
    const std::span<std::uint8_t> bytes = picture.span<std::uint8_t>();
    for (int pass = 0; pass < passes; ++pass) {
      for (Index row = 0; row < rows; ++row) png_read_row(png, &bytes[bytes.size() / rows * row], nullptr);
    }
    png_read_end(png, info);
    png_get_text(png, info, &chunks, &chunk_count);
  });
  for (int i = 0; text != nullptr && i < chunk_count; ++i) text->emplace(chunks[i].key, chunks[i].text);
  return picture;
}

void write_png(OutputFile& file, const Dataset& picture, const PngText& text) {
  constexpr std::array colour_types{PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA, PNG_COLOR_TYPE_RGB,
                                    PNG_COLOR_TYPE_RGB_ALPHA};
  const int colour_type = colour_types.at(channels_of_picture(picture.shape()) - 1);
  const Index rows = picture.shape()[0];
  const Index columns = picture.shape()[1];
  if (std::max(rows, columns) > PNG_UINT_31_MAX)
    fail(ErrorCode::unsupported, "the sides of a PNG are below 2^31");

  Session(file).run([&](png_structp png, png_infop info) {
    png_set_IHDR(png, info, columns, rows, 8 * picture.number().bytes, colour_type, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_compression_level(png, compression_level);
    for (const auto& [keyword, value] : text) {
      png_text chunk{};
      chunk.compression = PNG_TEXT_COMPRESSION_NONE;
      chunk.key = const_cast<char*>(keyword.c_str());
      chunk.text = const_cast<char*>(value.c_str());
      png_set_text(png, info, &chunk, 1);
    }
    png_write_info(png, info);
    use_native_byte_order(png);
    const Bytes bytes = picture.span<std::uint8_t>();
    for (Index row = 0; row < rows; ++row) png_write_row(png, &bytes[bytes.size() / rows * row]);
    png_write_end(png, nullptr);
  });
}

}  // namespace argand::io
