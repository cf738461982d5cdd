// A subcommand is a list of options and a function. Only main.cpp knows how a command line is parsed.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/shape.hpp"

namespace argand::cli {

struct Option {
  enum class Count { optional, required, one_or_more };

  /// "--output", or "IN" for a positional argument.
  std::string name;
  /// What the help calls the value; empty for a flag or a positional argument.
  std::string value;
  std::string help;
  Count count = Count::optional;
};

/// Throws the `Error` that ends the program with the status for wrong usage.
template <class... Parts>
[[noreturn]] void wrong_usage(fmt::format_string<Parts...> format, Parts&&... parts) {
  fail(ErrorCode::invalid_argument, format, std::forward<Parts>(parts)...);
}

/// What was given for a subcommand's options. A value of the wrong form is wrong usage.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  explicit Arguments(Values values) : values_(std::move(values)) {}

  [[nodiscard]] bool has(std::string_view name) const { return values_.contains(name); }
  [[nodiscard]] std::vector<std::string> list(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  [[nodiscard]] std::optional<double> real(std::string_view name) const;
  [[nodiscard]] std::optional<int> integer(std::string_view name, int lowest) const;
  [[nodiscard]] std::optional<Shape> integers(std::string_view name, char separator = ',') const;

  /// The value's place among `choices`.
  [[nodiscard]] std::optional<std::size_t> choice(std::string_view name,
                                                  const std::vector<std::string_view>& choices) const;

 private:
  Values values_;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Option> options;
  void (*run)(const Arguments& arguments);
  /// Whether it has `--json` and `--quiet`.
  bool reports = true;
};

Command bench_command();
Command bits_command();
Command convolve_command();
Command devices_command();
Command doctor_command();
Command export_command();
Command fft_command();
Command filter_command();
Command formats_command();
Command info_command();
Command julia_command();
Command mandelbrot_command();
Command pack_command();
Command render_command();
Command shader_command();
Command spectrogram_command();
Command spectrum_command();
Command tour_command();
Command unpack_command();
Command view_command();

}  // namespace argand::cli
