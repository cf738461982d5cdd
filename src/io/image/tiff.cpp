// TIFF, through libtiff.
#include <tiffio.h>

#include <array>
#include <cstdio>
#include <memory>

#include "base/layout.hpp"
#include "base/text.hpp"
#include "io/format.hpp"
#include "io/parsing.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

/// Tags that libtiff passes on without knowing them.
constexpr std::uint32_t geotiff_keys_tag = 34735;
constexpr std::uint32_t gdal_no_data_tag = 42113;

/// libtiff's state for a file in memory.
class TiffSession {
 public:
  explicit TiffSession(Bytes file) : file_(file) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), ignore_warning, nullptr);
    tiff_.reset(TIFFClientOpenExt(
        "", "r", this, on_read, [](void*, void*, tmsize_t) -> tmsize_t { return -1; }, on_seek,
        [](void*) { return 0; }, [](void* self) -> toff_t { return of(self).file_.size(); }, nullptr, nullptr,
        options.get()));
    check(tiff_ != nullptr);
  }

  TiffSession(const TiffSession&) = delete;
  TiffSession& operator=(const TiffSession&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }
  [[nodiscard]] std::size_t file_size() const { return file_.size(); }

  void check(bool succeeded) const {
    if (!succeeded) fail(ErrorCode::bad_file, "the TIFF file is cut off or damaged ({})", complaint_.data());
  }

  /// Goes to the next picture, if there is one.
  bool advance() {
    if (TIFFLastDirectory(get()) != 0) return false;
    check(TIFFReadDirectory(get()) != 0);
    return true;
  }

  /// `T` is the type that libtiff has for the tag.
  template <class T>
  [[nodiscard]] T field(std::uint32_t tag, T absent = 0) const {
    TIFFGetField(get(), tag, &absent);
    return absent;
  }

  /// The bytes or characters of a tag that libtiff does not know.
  [[nodiscard]] std::optional<std::string_view> foreign_field(std::uint32_t tag) const {
    const TIFFField* kind = TIFFFindField(get(), tag, TIFF_ANY);
    std::uint32_t count = 0;
    const char* data = nullptr;
    if (kind == nullptr) return std::nullopt;
    if (TIFFFieldPassCount(kind) == 0) {  // Later versions know GDAL's text.
      if (TIFFFieldDataType(kind) != TIFF_ASCII || TIFFGetField(get(), tag, &data) == 0) return std::nullopt;
      return data;
    }
    if (TIFFGetField(get(), tag, &count, &data) == 0) return std::nullopt;
    return std::string_view(data, count);
  }

 private:
  static TiffSession& of(void* self) { return *static_cast<TiffSession*>(self); }

  static int on_error(TIFF*, void* self, const char*, const char* format, va_list arguments) {
    std::vsnprintf(of(self).complaint_.data(), of(self).complaint_.size(), format, arguments);
    return 1;
  }

  /// Warnings are about tags that do not change the samples.
  static int ignore_warning(TIFF*, void*, const char*, const char*, va_list) { return 1; }

  static tmsize_t on_read(void* self, void* target, tmsize_t size) {
    TiffSession& session = of(self);
    const Bytes rest = session.file_.subspan(std::min<toff_t>(session.position_, session.file_.size()));
    const tmsize_t count = std::min(size, std::ssize(rest));
    std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(target));
    session.position_ += count;
    return count;
  }

  static toff_t on_seek(void* self, toff_t offset, int from) {
    TiffSession& session = of(self);
    const toff_t start = from == SEEK_SET ? 0 : from == SEEK_CUR ? session.position_ : session.file_.size();
    return session.position_ = start + offset;
  }

  Bytes file_;
  toff_t position_ = 0;
  std::array<char, 200> complaint_{"no reason given"};
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

/// What a page holds.
struct Samples {
  Shape shape;
  Number number;
  bool complex;
  /// Whether libtiff must work out the colours: from a palette, inks, YCbCr, or greys of few bits.
  bool is_coded;
};

Samples samples_of(const TiffSession& tiff) {
  const int bits = tiff.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE, 1);
  const int format = tiff.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
  const int colours = tiff.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
  const int compression = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE);
  const bool complex = format == SAMPLEFORMAT_COMPLEXIEEEFP;
  const bool is_float = complex || format == SAMPLEFORMAT_IEEEFP;
  const int part_bits = complex ? bits / 2 : bits;

  const Index rows = tiff.field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  const Index columns = tiff.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH);
  const Index channels = tiff.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL, 1);

  const bool is_grey = colours == PHOTOMETRIC_MINISWHITE || colours == PHOTOMETRIC_MINISBLACK;
  if (std::array<char, 1024> reason{};
      format == SAMPLEFORMAT_UINT && bits <= 8 && colours != PHOTOMETRIC_RGB &&
      (bits < 8 || colours != PHOTOMETRIC_MINISBLACK) && TIFFRGBAImageOK(tiff.get(), reason.data()) != 0) {
    return {picture_shape(rows, columns, is_grey ? 1 : 3), number_of<std::uint8_t>, false, true};
  }
  if (format == SAMPLEFORMAT_COMPLEXINT || !is_power_of_two(bits) || part_bits < (is_float ? 16 : 8) ||
      part_bits > 64) {
    fail(ErrorCode::unsupported,
         "its samples have {} bits in TIFF's sample format {}; save it with 8, 16, 32 or 64", bits, format);
  }
  if (colours != PHOTOMETRIC_MINISBLACK && colours != PHOTOMETRIC_RGB &&
      !(is_float && colours == PHOTOMETRIC_MINISWHITE)) {
    fail(ErrorCode::unsupported,
         "its colours are neither grey nor RGB (TIFF's photometric interpretation {})", colours);
  }
  if (TIFFIsCODECConfigured(compression) == 0) {
    fail(ErrorCode::unsupported,
         "libtiff cannot undo its compression (number {}); save it with Deflate or LZW", compression);
  }
  if (tiff.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH, 1) != 1) {
    fail(ErrorCode::unsupported, "it is a volume in one page; save it as a stack of pages");
  }
  using enum Number::Kind;
  const Number::Kind kind = is_float                     ? floating
                            : format == SAMPLEFORMAT_INT ? signed_integer
                                                         : unsigned_integer;
  return {picture_shape(rows, columns, channels), {kind, part_bits / 8}, complex, false};
}

/// Refuses, before anything is allocated, a page whose strips or tiles are not all in the file.
void check_blocks(const TiffSession& tiff, const Samples& samples) {
  const std::uint32_t blocks =
      TIFFIsTiled(tiff.get()) != 0 ? TIFFNumberOfTiles(tiff.get()) : TIFFNumberOfStrips(tiff.get());
  for (std::uint32_t block = 0; block < blocks; ++block) {
    const std::uint64_t offset = TIFFGetStrileOffset(tiff.get(), block);
    const std::uint64_t bytes = TIFFGetStrileByteCount(tiff.get(), block);
    if (bytes == 0)
      fail(ErrorCode::unsupported, "it is sparse or unfinished: block {} of its pixels is missing", block);
    if (offset > tiff.file_size() || bytes > tiff.file_size() - offset) fail_cut_off();
  }
  element_count(samples.shape);
  const bool is_plain = tiff.field<std::uint16_t>(TIFFTAG_COMPRESSION, COMPRESSION_NONE) == COMPRESSION_NONE;
  const Index least_bytes = samples.is_coded ? samples.shape[0] * samples.shape[1] / 8
                                             : element_count(samples.shape) * samples.number.bytes;
  if (is_plain && least_bytes > static_cast<Index>(tiff.file_size())) fail_cut_off();
}

int orientation_of(const TiffSession& tiff) {
  return tiff.field<std::uint16_t>(TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
}

/// Asked for the file's own orientation, libtiff leaves the pixels as they are stored.
Dataset read_colours(const TiffSession& tiff, const Shape& shape) {
  Dataset rgba = Dataset::of<std::uint8_t>({shape[0], shape[1], 4});
  tiff.check(TIFFReadRGBAImageOriented(tiff.get(), shape[1], shape[0], rgba.span<std::uint32_t>().data(),
                                       orientation_of(tiff), 1) != 0);
  return rgba.gathered(shape, shape.size() == 2 ? Strides{4 * shape[1], 4} : Strides{4 * shape[1], 4, 1});
}

/// A strip is a tile as wide as the picture. Each holds all channels, or only one.
Dataset read_samples(const TiffSession& tiff, const Samples& samples) {
  Dataset page(samples.shape, samples.number, samples.complex);
  const bool tiled = TIFFIsTiled(tiff.get()) != 0;
  const Index rows = samples.shape[0];
  const Index columns = samples.shape[1];
  const Index channels = channels_of_picture(samples.shape);
  const Index planes =
      tiff.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? channels : 1;
  const Index height =
      tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILELENGTH)
            : std::min<Index>(rows, tiff.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP, UINT32_MAX));
  const Index width = tiled ? tiff.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : columns;
  tiff.check(height > 0 && width > 0);

  Dataset block({height, width, channels / planes}, samples.number, samples.complex);
  const std::span bytes = block.span<std::uint8_t>();
  const auto read_block = tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
  std::uint32_t number = 0;
  for (Index plane = 0; plane < planes; ++plane) {
    for (Index top = 0; top < rows; top += height) {
      for (Index left = 0; left < columns; left += width) {
        const Shape part{std::min(height, rows - top), std::min(width, columns - left), channels / planes};
        const tmsize_t count = read_block(tiff.get(), number++, bytes.data(), std::ssize(bytes));
        tiff.check(count >= std::ssize(bytes) / height * part[0]);
        const Index first = (top * columns + left) * channels + plane;
        copy_strided(part, page.element_bytes(), bytes.data(), row_major_strides(block.shape()),
                     &page.span<std::uint8_t>()[first * page.element_bytes()],
                     {columns * channels, channels, 1});
      }
    }
  }
  return page;
}

Dataset read_page(const TiffSession& tiff, const Samples& samples) {
  check_blocks(tiff, samples);
  return turn_upright(samples.is_coded ? read_colours(tiff, samples.shape) : read_samples(tiff, samples),
                      orientation_of(tiff));
}

Dataset stacked(std::vector<Dataset> pages) {
  if (pages.size() == 1) return std::move(pages[0]);
  Shape shape{std::ssize(pages)};
  for (const Index length : pages[0].shape()) shape.push_back(length);
  Dataset stack(shape, pages[0].number(), pages[0].is_complex());
  auto target = stack.span<std::uint8_t>().begin();
  for (const Dataset& page : pages) target = std::ranges::copy(page.span<std::uint8_t>(), target).out;
  return stack;
}

std::optional<double> no_data_of(const TiffSession& tiff) {
  const std::optional<std::string_view> tag = tiff.foreign_field(gdal_no_data_tag);
  if (!tag) return std::nullopt;
  const std::string_view text = tag->substr(0, tag->find('\0'));
  const std::optional<double> marker = parse_real(text);
  if (!marker) fail(ErrorCode::bad_file, "its no-data marker, {}, is not a number", quote(text));
  return marker;
}

bool is_tiff(Bytes file) {
  using namespace std::string_view_literals;
  return std::ranges::any_of(std::array{"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv},
                             [&](std::string_view magic) { return has_text_at(file, 0, magic); });
}

/// The stored samples, turned upright: (rows, columns[, channels]), with a first axis for the pages if there
/// are several. Overviews are passed over. Unsigned samples of 8 and 16 bits are a picture's, with a full
/// scale, unless the file is a GeoTIFF; all others are measurements. GDAL's no-data marker is reported.
Dataset decode_tiff(Bytes file) {
  TiffSession tiff(file);
  const std::optional<double> no_data = no_data_of(tiff);
  const bool is_map = no_data || tiff.foreign_field(geotiff_keys_tag);
  std::vector<Dataset> pages;
  do {
    const auto role = tiff.field<std::uint32_t>(TIFFTAG_SUBFILETYPE);
    if ((role & FILETYPE_REDUCEDIMAGE) != 0) continue;
    if ((role & FILETYPE_MASK) != 0) {
      fail(ErrorCode::unsupported,
           "it marks no data with a mask; save it with a no-data value or NaN instead");
    }
    const Dataset& page = pages.emplace_back(read_page(tiff, samples_of(tiff)));
    if (page.shape() != pages[0].shape() || page.number() != pages[0].number() ||
        page.is_complex() != pages[0].is_complex()) {
      fail(ErrorCode::unsupported, "page {} differs from the first in size or type; save one page alone",
           pages.size());
    }
  } while (tiff.advance());
  if (pages.empty()) fail(ErrorCode::bad_file, "it holds only overviews of a picture");

  const Medium medium = pages.size() == 1 ? Medium::picture : Medium::array;
  Dataset data = stacked(std::move(pages));
  data.medium = medium;
  data.no_data = no_data;
  if (!is_map && data.number().kind == Number::Kind::unsigned_integer && data.number().bytes <= 2) {
    data.full_scale = (1 << 8 * data.number().bytes) - 1;
  }
  return data;
}

}  // namespace

extern constinit const FileFormat tiff_format{
    .name = "TIFF",
    .kind = FileKind::picture,
    .recognises = [](const FileToRead& file) { return is_tiff(file.bytes); },
    .read = [](const FileToRead& file) { return decode_tiff(file.bytes); },
};

}  // namespace argand::io
