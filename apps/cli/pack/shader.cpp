// argand shader: a format's codec as source text.
#include "pack/shader.hpp"

#include "cli/pack/format_options.hpp"
#include "cli/shell/console.hpp"
#include "pack/layout.hpp"

namespace argand::cli {
namespace {

constexpr Required<Text> shader_format_option{{"FORMAT", "", "One that 'argand formats' lists"}};
constexpr Defaulted<Choice<pack::Target>> shader_target_option{
    {"--target", "T", "{choices}"}, pack::Target::glsl_es100, {pack::target_names}};

void run_shader(const Arguments& arguments) {
  const pack::Format format = format_with_range(arguments, arguments[shader_format_option]);
  const pack::Target target = arguments[shader_target_option];
  const std::string source = pack::shader_source(format, target);
  if (pack::Layout::of(format).is_linear() && !arguments.has(range_option)) {
    note(arguments,
         fmt::format("this is for the range 0 to 1; give {} for the one that 'argand pack' printed",
                     range_option.name));
  }
  Json json = describe_format(format);
  json.add("target", name_in(pack::target_names, target))
      .add("stem", pack::identifier(format))
      .add("source", source);
  print(arguments[json_option] ? json.text() : source);
}

}  // namespace

Command shader_command() {
  return {"shader",
          "Print functions that encode, decode and sample a format",
          {shader_format_option, shader_target_option, range_option},
          run_shader};
}

}  // namespace argand::cli
