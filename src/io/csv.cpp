#include "io/csv.hpp"

#include <fmt/core.h>

#include <iterator>
#include <string>

namespace argand::io {

void write_csv(const Dataset& data, const std::function<void(std::string_view)>& sink) {
  constexpr std::size_t piece_bytes = 1 << 16;
  const bool is_grid = data.shape().size() == 2;
  const std::size_t width = is_grid ? data.shape()[1] : data.is_complex() ? 2 : 1;
  std::string text = is_grid ? "" : data.is_complex() ? "real,imag\n" : "value\n";
  with_reals(data, [&](auto numbers) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      fmt::format_to(std::back_inserter(text), "{}{}", numbers[i], (i + 1) % width == 0 ? '\n' : ',');
      if (text.size() < piece_bytes) continue;
      sink(text);
      text.clear();
    }
  });
  sink(text);
}

}  // namespace argand::io
