#include "parsers.hpp"

#include <cmath>
#include <cstdlib>
#include <map>

#include "io/array/npy.hpp"
#include "io/image/packed.hpp"
#include "io/parsing.hpp"
#include "io/scene/palette_file.hpp"
#include "io/scene/scene.hpp"
#include "io/table/table.hpp"

namespace argand::test {
namespace {

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(promise);
}

void parse_npy(Bytes input) {
  const io::Dataset data = io::decode_npy(input);
  const Bytes elements = data.span<std::uint8_t>();
  require(elements.size() <= input.size(), "an array is no larger than its file");
  const std::string file =
      io::npy_header(data.shape(), data.number(), data.is_complex()).append(io::as_text(elements));
  require(io::decode_npy(io::as_bytes(file)).converted<double>(true).shape() == data.shape(),
          "an array can be written again");
}

void parse_table(Bytes input) {
  const io::Dataset grid = io::decode_table(input, {.allows_gaps = true});
  require(element_count(grid.shape()) > 0, "a table has numbers");
  const io::Dataset series = io::decode_table(input, {.time_column = io::TimeColumn::guessed});
  require(series.shape()[0] == grid.shape()[0], "a time column changes no rows");
  require(series.rate >= 0 && std::isfinite(series.rate), "a rate is a positive number");
  require(std::ranges::all_of(series.span<double>(), [](double value) { return std::isfinite(value); }),
          "a series has no gaps");
}

/// The text chunk of a packed picture.
void parse_packing(Bytes input) {
  io::Dataset picture = io::Dataset::of<std::uint8_t>({2, 6, 4});
  std::ranges::fill(picture.span<std::uint8_t>(), 0);
  const io::Dataset values =
      io::unpack(picture, {{"argand:pack", std::string(io::as_text(input))}}, {}).values;
  require(element_count(values.shape()) <= 12, "each value has a texel");
}

/// A scene may name a palette's file. Without separators and escapes, the name stays inside this folder.
void parse_scene(Bytes input) {
  std::string text(io::as_text(input));
  std::erase_if(text, [](char letter) { return letter == '/' || letter == '\\'; });
  io::encode_scene(io::decode_scene(io::as_bytes(text), "no such folder"));
}

void parse_palette(Bytes input) {
  if (io::has_text_at(input, 0, "#") && input.size() < 10) {
    require(io::parse_color(io::as_text(input)) <= 0xffffff, "a colour has three bytes");
  } else {
    io::decode_map(input);
  }
}

void parse_number(Bytes input) {
  const fractal::Point point(io::as_text(input));
  require(!std::isnan(point.real().to_double()), "a number is not NaN");
  require(fractal::Point(point.text()).text() == point.text(), "a number's own text gives it back");
}

}  // namespace

bool parse(std::string_view parser, Bytes input) {
  static const std::map<std::string_view, void (*)(Bytes)> parsers{
      {"npy", parse_npy},     {"table", parse_table},     {"packing", parse_packing},
      {"scene", parse_scene}, {"palette", parse_palette}, {"number", parse_number}};
  try {
    parsers.at(parser)(input);
    return true;
  } catch (const Error&) {
    return false;
  }
}

}  // namespace argand::test

/// For libFuzzer, which tools/fuzz tells the parser.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const parser = std::getenv("ARGAND_FUZZ_PARSER");
  argand::test::parse(parser != nullptr ? parser : "table", {data, size});
  return 0;
}
