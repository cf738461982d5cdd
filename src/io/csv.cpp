#include "io/csv.hpp"

#include <fmt/core.h>

#include <iterator>
#include <string>

namespace argand::io {

void write_csv(const Dataset& data, const std::function<void(std::string_view)>& sink) {
  constexpr std::size_t piece_bytes = 1 << 16;
  std::string text = data.is_complex() ? "real,imag\n" : "value\n";
  const auto write_rows = [&](const auto& numbers) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      fmt::format_to(std::back_inserter(text), "{}{}", numbers[i],
                     data.is_complex() && i % 2 == 0 ? ',' : '\n');
      if (text.size() < piece_bytes) continue;
      sink(text);
      text.clear();
    }
  };
  if (data.number() == number_of<float>) {
    write_rows(data.span<float>());
  } else {
    write_rows(data.span<double>());
  }
  sink(text);
}

}  // namespace argand::io
