#include "io/image/png.hpp"

#include <png.h>

#include <csetjmp>
#include <exception>

#include "io/image/pixel_encoder.hpp"
#include "io/parsing.hpp"

namespace argand::io {
namespace {

/// Deflate cannot shrink data further than this.
constexpr double best_compression = 1032;

/// So many of argand's own text chunks are read. It writes one.
constexpr int most_text_chunks = 8;

/// libpng's state for one file. libpng reports an error by a long jump, which `run` turns into an exception.
class PngSession {
 public:
  explicit PngSession(Bytes source)
      : png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, ignore_warning)),
        unread_(source),
        next_chunk_(source.subspan(std::min<std::size_t>(source.size(), 8))) {
    info_ = png_create_info_struct(png_);
    if (info_ == nullptr) {
      png_destroy_read_struct(&png_, nullptr, nullptr);
      fail(ErrorCode::out_of_memory, "libpng could not start");
    }
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_read_fn(png_, this, on_read);
  }

  PngSession(const PngSession&) = delete;
  PngSession& operator=(const PngSession&) = delete;
  ~PngSession() { png_destroy_read_struct(&png_, &info_, nullptr); }

  /// `calls` must own nothing that needs a destructor.
  template <class Calls>
  void run(const Calls& calls) {
    if (setjmp(png_jmpbuf(png_)) != 0) std::rethrow_exception(failure_);
    calls(png_, info_);
  }

  /// Of an animated file.
  Index frames = 1;

 private:
  /// Runs the body of a callback. An exception may not pass through libpng, so it is kept for `run`.
  template <class Body>
  static void callback(png_structp png, const Body& body) {
    PngSession& session = *static_cast<PngSession*>(png_get_error_ptr(png));
    try {
      body(session);
      return;
    } catch (...) {
      session.failure_ = std::current_exception();
    }
    png_longjmp(png, 1);
  }

  static void on_error(png_structp png, const char* message) {
    callback(png,
             [&](const PngSession&) { fail(ErrorCode::bad_file, "the PNG file is damaged ({})", message); });
  }

  static void on_read(png_structp png, png_bytep data, std::size_t size) {
    callback(png, [&](PngSession& session) {
      if (session.unread_.size() == session.next_chunk_.size()) session.enter_chunk();
      if (size > session.unread_.size()) fail_cut_off();
      std::copy_n(session.unread_.begin(), size, data);
      session.unread_ = session.unread_.subspan(size);
    });
  }

  /// Passes over other programs' texts, which libpng would unpack and keep, however many they are.
  void enter_chunk() {
    for (;; unread_ = next_chunk_) {
      constexpr std::size_t framing_bytes = 12;
      const std::size_t bytes = unsigned_at(unread_, 0, 4, std::endian::big) + framing_bytes;
      next_chunk_ = unread_.subspan(std::min(bytes, unread_.size()));
      const auto is = [&](std::string_view type) { return has_text_at(unread_, 4, type); };
      // libpng would first make room for all that the chunk claims to hold.
      if (bytes > unread_.size() && !is("IDAT")) fail_cut_off();
      if (is("acTL")) frames = static_cast<Index>(unsigned_at(unread_, 8, 4, std::endian::big));
      if (!is("tEXt") && !is("zTXt") && !is("iTXt") && !is("iCCP")) return;
      if (has_text_at(unread_, 8, "argand") && text_chunks_++ < most_text_chunks) return;
    }
  }

  /// Warnings are about chunks that do not change the samples.
  static void ignore_warning(png_structp, const char*) {}

  png_structp png_;
  png_infop info_ = nullptr;
  Bytes unread_;
  Bytes next_chunk_;
  int text_chunks_ = 0;
  std::exception_ptr failure_;
};

/// Reads up to the samples. Returns the rows and columns, which the file is large enough to hold.
std::pair<Index, Index> read_header(PngSession& session, Bytes file) {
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
  return {rows, columns};
}

/// The text chunks that have been read so far.
Annotations text_of(PngSession& session) {
  png_textp chunks = nullptr;
  int count = 0;
  session.run([&](png_structp png, png_infop info) { png_get_text(png, info, &chunks, &count); });
  Annotations text;
  for (int i = 0; i < count; ++i) text.emplace(chunks[i].key, chunks[i].text);
  return text;
}

}  // namespace

bool is_png(Bytes file) { return has_text_at(file, 0, "\x89PNG"); }

Dataset decode_png(Bytes file, Annotations* text) {
  PngSession session(file);
  const std::pair<Index, Index> size = read_header(session, file);
  const Index rows = size.first;
  int passes = 0;
  int channels = 0;
  int bits = 0;
  session.run([&](png_structp png, png_infop info) {
    png_set_expand(png);
    if constexpr (std::endian::native == std::endian::little) png_set_swap(png);
    passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    channels = png_get_channels(png, info);
    bits = png_get_bit_depth(png, info);
  });
  Dataset picture(picture_shape(rows, size.second, channels), {Number::Kind::unsigned_integer, bits / 8});
  picture.medium = Medium::picture;
  picture.full_scale = (1 << bits) - 1;

  session.run([&](png_structp png, png_infop info) {
    const std::span<std::uint8_t> bytes = picture.span<std::uint8_t>();
    for (int pass = 0; pass < passes; ++pass) {
      for (Index row = 0; row < rows; ++row) png_read_row(png, &bytes[bytes.size() / rows * row], nullptr);
    }
    png_read_end(png, info);
  });
  if (session.frames > 1)
    picture.remarks.push_back(
        fmt::format("it is an animation of {} frames, and only its still picture is read", session.frames));
  if (text != nullptr) *text = text_of(session);
  return picture;
}

std::optional<std::string> find_png_text(Bytes file, const std::string& keyword) {
  PngSession session(file);
  const Index rows = read_header(session, file).first;
  if (!text_of(session).contains(keyword)) {  // Some editors move text behind the samples.
    session.run([&](png_structp png, png_infop info) {
      for (Index row = rows * png_set_interlace_handling(png); row > 0; --row)
        png_read_row(png, nullptr, nullptr);
      png_read_end(png, info);
    });
  }
  const Annotations text = text_of(session);
  return text.contains(keyword) ? std::optional(text.at(keyword)) : std::nullopt;
}

constinit const FileFormat png_format{
    .name = "PNG",
    .kind = FileKind::picture,
    .extensions = {".png"},
    .recognises = [](const FileToRead& file) { return is_png(file.bytes); },
    .read =
        [](const FileToRead& file) {
          Annotations text;
          Dataset picture = decode_png(file.bytes, &text);
          picture.annotations = std::move(text);
          return picture;
        },
    .encoder = pixel_encoder,
    .holds = [](const Shape& shape,
                bool) { return shape.size() == 2 || (shape.size() == 3 && shape[2] <= 4); },
    .shape_rule = "a PNG has rows, columns and up to 4 channels",
    .bit_depths = {8, 16},
    .usual_bit_depth = 8,
    .write_rows = write_png,
    .is_whole =
        [](Bytes file, int bit_depth) {
          constexpr std::size_t bit_depth_offset = 24;
          return file.size() > bit_depth_offset && file[bit_depth_offset] == bit_depth &&
                 as_text(file).ends_with("IEND\xae\x42\x60\x82");
        },
};

}  // namespace argand::io
