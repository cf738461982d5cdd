#include "io/raster/tiff_writer.hpp"

#include <algorithm>

#include "io/raster/tiff_session.hpp"

namespace argand::io {
namespace {

constexpr Index strip_bytes = 1 << 18;

/// More than the tags of a page take, with the places of its strips.
constexpr Index page_overhead = 512;

void describe_page(const TiffSession& tiff, const Dataset& samples, Index strip_rows) {
  const auto set = [&](std::uint32_t tag, Index value) {
    tiff.check(TIFFSetField(tiff.get(), tag, static_cast<std::uint32_t>(value)) != 0);
  };
  const Index channels = samples.shape()[3];
  const bool is_rgb = channels == 3 || channels == 4;
  const bool is_float = samples.number().kind == Number::Kind::floating;
  set(TIFFTAG_IMAGELENGTH, samples.shape()[1]);
  set(TIFFTAG_IMAGEWIDTH, samples.shape()[2]);
  set(TIFFTAG_SAMPLESPERPIXEL, channels);
  set(TIFFTAG_BITSPERSAMPLE, Index{8} * samples.number().bytes);
  set(TIFFTAG_SAMPLEFORMAT, is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  set(TIFFTAG_PHOTOMETRIC, is_rgb ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  set(TIFFTAG_ROWSPERSTRIP, strip_rows);
  const std::vector<std::uint16_t> extras(channels - (is_rgb ? 3 : 1), channels <= 4 && !is_float
                                                                           ? EXTRASAMPLE_UNASSALPHA
                                                                           : EXTRASAMPLE_UNSPECIFIED);
  if (!extras.empty())
    tiff.check(
        TIFFSetField(tiff.get(), TIFFTAG_EXTRASAMPLES, static_cast<int>(extras.size()), extras.data()) != 0);
}

}  // namespace

void write_tiff(const FileToWrite& target, const Dataset& samples) {
  const Bytes bytes = samples.span<std::uint8_t>();
  const Index pages = samples.shape()[0];
  const Index rows = samples.shape()[1];
  const Index row_bytes = std::ssize(bytes) / (pages * rows);
  const Index strip_rows = std::clamp<Index>(strip_bytes / row_bytes, 1, rows);
  const Index size = std::ssize(bytes) + std::ssize(bytes) / 1024 + pages * page_overhead;
  std::vector<std::uint8_t> file;
  file.reserve(size);
  {
    const TiffSession tiff(file, size > UINT32_MAX);
    for (Index page = 0; page < pages; ++page) {
      describe_page(tiff, samples, strip_rows);
      for (Index row = 0; row < rows; row += strip_rows) {
        // libtiff changes the samples only to swap their bytes, and the file has the machine's order.
        void* strip = const_cast<std::uint8_t*>(&bytes[(page * rows + row) * row_bytes]);
        tiff.check(TIFFWriteEncodedStrip(tiff.get(), row / strip_rows, strip,
                                         std::min(strip_rows, rows - row) * row_bytes) >= 0);
      }
      tiff.check(TIFFWriteDirectory(tiff.get()) != 0);
    }
  }
  target.file.write(file);
}

}  // namespace argand::io
