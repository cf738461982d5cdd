#include "io/image/y4m.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "io/format.hpp"

namespace argand::io {

std::string y4m_header(Index width, Index height, double frames_per_second) {
  constexpr Index parts = 1000;
  const Index rate = std::llround(frames_per_second * parts);
  const Index common = std::gcd(rate, parts);
  return fmt::format("YUV4MPEG2 W{} H{} F{}:{} Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", width, height,
                     rate / common, parts / common);
}

std::string y4m_frame(const RowSource& source) {
  constexpr float red_share = 0.299F;
  constexpr float blue_share = 0.114F;
  const auto byte = [](float value) { return static_cast<char>(std::lrint(value)); };
  const Index chroma_columns = divide_up(source.columns, 2);
  struct Block {
    float blue = 0;
    float red = 0;
    float pixels = 0;
  };
  std::vector<Block> blocks(divide_up(source.rows, 2) * chroma_columns);

  std::string frame = "FRAME\n";
  frame.reserve(frame.size() + source.rows * source.columns + 2 * blocks.size());
  Bytes rgb;
  for (Index y = 0; y < source.rows; ++y, rgb = rgb.subspan(source.row_bytes())) {
    if (rgb.empty()) rgb = source.next();
    for (Index x = 0; x < source.columns; ++x) {
      const float red = rgb[3 * x];
      const float blue = rgb[3 * x + 2];
      const float luma = red_share * red + (1 - red_share - blue_share) * static_cast<float>(rgb[3 * x + 1]) +
                         blue_share * blue;
      frame += byte(16 + luma * (219.0F / 255));
      Block& block = blocks[y / 2 * chroma_columns + x / 2];
      block = {block.blue + blue - luma, block.red + red - luma, block.pixels + 1};
    }
  }
  for (const Block& block : blocks)
    frame += byte(128 + block.blue / block.pixels * (112 / (255 * (1 - blue_share))));
  for (const Block& block : blocks)
    frame += byte(128 + block.red / block.pixels * (112 / (255 * (1 - red_share))));
  return frame;
}

extern constinit const FileFormat y4m_format{
    .name = "YUV4MPEG2",
    .kind = FileKind::video,
    .extensions = {".y4m"},
    .check_size =
        [](Index rows, Index columns) {
          // A frame is whole in memory, and no codec goes past this.
          constexpr Index max_side = 16384;
          if (rows <= max_side && columns <= max_side) return;
          fail(ErrorCode::invalid_argument, "the sides of a video are at most {}; write numbered PNG frames",
               max_side);
        },
};

}  // namespace argand::io
