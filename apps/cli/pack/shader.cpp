// argand shader: a format's codec as source text.
#include "pack/shader.hpp"

#include "cli/shell/common.hpp"
#include "cli/shell/console.hpp"
#include "pack/layout.hpp"

namespace argand::cli {
namespace {

void run(const Arguments& arguments) {
  const pack::Format format = format_with_range(arguments, *arguments.text("FORMAT"));
  const std::size_t target =
      arguments.choice("--target", {pack::target_names.begin(), pack::target_names.end()}).value_or(0);
  const std::string source = pack::shader_source(format, static_cast<pack::Target>(target));
  if (pack::Layout::of(format).is_linear() && !arguments.has("--range")) {
    note(arguments, "this is for the range 0 to 1; give --range for the one that 'argand pack' printed");
  }
  Json json = describe_format(format);
  json.add("target", std::string(pack::target_names[target]))
      .add("stem", pack::identifier(format))
      .add("source", source);
  print(arguments.has("--json") ? json.text() : source);
}

}  // namespace

Command shader_command() {
  return {"shader",
          "Print functions that encode, decode and sample a format",
          {{"FORMAT", "", "One that 'argand formats' lists", Option::Count::required},
           {"--target", "T", "glsl-es100 (default), glsl-es300, glsl-330 or js"},
           range_option("Of linear16 and linear24 (default: 0,1)")},
          run};
}

}  // namespace argand::cli
