// Reads WebP, through libwebp.
#include <webp/demux.h>

#include <memory>

#include "base/layout.hpp"
#include "io/format.hpp"
#include "io/parsing.hpp"

namespace argand::io {
namespace {

void check_webp(bool succeeded) {
  if (!succeeded) fail(ErrorCode::bad_file, "the WebP file is cut off, damaged or too large for the memory");
}

/// 8-bit RGB or RGBA. The frames of an animation add a first axis.
Dataset decode_webp(Bytes file) {
  WebPBitstreamFeatures features;
  check_webp(WebPGetFeatures(file.data(), file.size(), &features) == VP8_STATUS_OK);
  const WebPData stored{file.data(), file.size()};
  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
      WebPAnimDecoderNew(&stored, nullptr), WebPAnimDecoderDelete);
  WebPAnimInfo canvas;
  check_webp(decoder != nullptr && WebPAnimDecoderGetInfo(decoder.get(), &canvas) != 0);

  const Index frames = canvas.frame_count;
  const Shape frame{canvas.canvas_height, canvas.canvas_width, features.has_alpha != 0 ? 4 : 3};
  Dataset picture =
      Dataset::of<std::uint8_t>(frames == 1 ? frame : Shape{frames, frame[0], frame[1], frame[2]});
  for (Index i = 0; i < frames; ++i) {
    std::uint8_t* rgba = nullptr;
    int milliseconds = 0;
    check_webp(WebPAnimDecoderGetNext(decoder.get(), &rgba, &milliseconds) != 0);
    copy_strided(frame, 1, rgba, {4 * frame[1], 4, 1},
                 &picture.span<std::uint8_t>()[i * element_count(frame)], row_major_strides(frame));
  }
  constexpr int lossless = 2;
  picture.is_stack = frames > 1;
  picture.medium = picture.is_stack ? Medium::array : Medium::picture;
  picture.full_scale = 255;
  picture.is_lossy = features.format != lossless;
  return picture;
}

}  // namespace

extern constinit const FileFormat webp_format{
    .name = "WebP",
    .kind = FileKind::picture,
    .recognises =
        [](const FileToRead& file) {
          return has_text_at(file.bytes, 0, "RIFF") && has_text_at(file.bytes, 8, "WEBP");
        },
    .read = [](const FileToRead& file) { return decode_webp(file.bytes); },
};

}  // namespace argand::io
