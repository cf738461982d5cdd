#include "cli/shell/output.hpp"

#include <cmath>

#include "cli/shell/console.hpp"
#include "cli/shell/input.hpp"

namespace argand::cli {

Parameter bit_depth_parameter(std::string_view what, std::initializer_list<io::FileKind> kinds) {
  return worded(bit_depth_option, fmt::format("{}: {}", what, io::bit_depth_choices(io::formats_of(kinds))));
}

Parameter bit_depth_parameter() {
  return bit_depth_parameter("Of a sample, which from 32 on is a float",
                             {io::FileKind::picture, io::FileKind::raster, io::FileKind::sound});
}

io::Formats data_formats() {
  using enum io::FileKind;
  return io::formats_of({array, table, picture, raster, sound});
}

io::Formats plot_formats(std::initializer_list<io::FileKind> more) {
  io::Formats formats = io::formats_of({io::FileKind::picture});
  const io::Formats drawings = io::formats_of({io::FileKind::drawing});
  formats.insert(formats.begin() + 1, drawings.begin(), drawings.end());
  for (const io::FileFormat* format : io::formats_of(more)) formats.push_back(format);
  return formats;
}

std::string endings_of(std::initializer_list<io::FileKind> kinds) {
  return io::extensions_of(io::formats_of(kinds));
}

io::Output open_output(const Arguments& arguments, const io::Formats& allowed) {
  return {arguments[output_option], allowed, arguments[bit_depth_option], arguments[rescale_option]};
}

double written_rate(const io::Output& output, double input_rate) {
  return input_rate == 0 && output.medium() == io::Medium::sound ? default_rate : input_rate;
}

void note_writing(const Arguments& arguments, const io::Output& output, double input_rate,
                  std::string_view remedy) {
  if (written_rate(output, input_rate) != input_rate) {
    note(arguments, fmt::format("the input has no sample rate, so the output has {} Hz; {} sets it",
                                default_rate, rate_option.name));
  } else if (output.medium() == io::Medium::sound && input_rate != std::round(input_rate)) {
    note(arguments, fmt::format("a sound's rate is a whole number, so {} Hz became {}", input_rate,
                                std::round(input_rate)));
  }
  if (const auto& span = output.rescaled_span()) {
    note(arguments,
         fmt::format("the result is rescaled: {:.6g} to {:.6g} fill the range", span->first, span->second));
  }
  const io::SampleTally& tally = output.tally();
  if (tally.clipped == 0) return;
  note(arguments, fmt::format("{} of {} samples lay outside {}..{} and were clipped (they span {:.4g} to "
                              "{:.4g}); {}{}{} fits them in",
                              tally.clipped, tally.count, tally.floor, tally.ceiling, tally.lowest,
                              tally.highest, remedy, remedy.empty() ? "" : ", and ", rescale_option.name));
}

}  // namespace argand::cli
