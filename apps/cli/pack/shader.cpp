// argand shader: a format's codec as source text.
#include "pack/shader.hpp"

#include "cli/pack/format_options.hpp"
#include "cli/shell/console.hpp"
#include "io/image/packed.hpp"
#include "io/input.hpp"
#include "pack/layout.hpp"

namespace argand::cli {
namespace {

constexpr Required<Text> shader_format_option{
    {"FORMAT", "", "One that 'argand formats' lists, or a .png file that 'argand pack' wrote"}};
constexpr Option<Text> stem_option{
    {"--name", "NAME", "What the functions' names start with (default: the format's name)"}};
constexpr Defaulted<Choice<pack::Target>> shader_target_option{
    {"--target", "T", "{choices}"}, pack::Target::glsl_es100, {pack::target_names}};

/// No format's name has a point or a slash.
bool names_a_file(std::string_view word) {
  return word == "-" || word.find_first_of("./") != std::string_view::npos;
}

io::PackedArray packing_of_picture(const Arguments& arguments, const std::string& path) {
  if (arguments.has(range_option))
    wrong_usage("a packed picture has its own range; leave out {}", range_option.name);
  const io::Input input(path);
  const std::optional<io::PackedArray> array = io::packing_of(input.header().annotations);
  if (!array)
    fail(ErrorCode::bad_file, "{} does not say how it was packed; name its format in its place",
         input.name());
  return *array;
}

void run_shader(const Arguments& arguments) {
  const std::string subject = arguments[shader_format_option];
  std::optional<io::PackedArray> picture;
  if (names_a_file(subject)) picture = packing_of_picture(arguments, subject);
  const pack::Format format = picture ? picture->format : format_with_range(arguments, subject);
  const pack::Target target = arguments[shader_target_option];
  const pack::ShaderOptions options{arguments[stem_option].value_or(pack::identifier(format)),
                                    picture ? picture->texels_in_pixel() : 1};
  if (options.stem.empty()) wrong_usage("{} needs a name", stem_option.name);
  const std::string source = pack::shader_source(format, target, options);
  if (!picture && pack::Layout::of(format).takes_range() && !arguments.has(range_option)) {
    note(arguments,
         fmt::format("this is for the range {}; give {}, or the packed picture in place of the format",
                     pack::describe_range(format), range_option.name));
  }
  if (!pack::has_sampler(pack::Layout::of(format), options.texels_in_pixel))
    note(arguments,
         fmt::format("there is no sampler, since each pixel is {} texels", options.texels_in_pixel));
  Json json = describe_format(format);
  json.add("target", name_in(pack::target_names, target)).add("stem", options.stem).add("source", source);
  print(arguments[json_option] ? json.text() : source);
}

}  // namespace

Command shader_command() {
  return {"shader",
          "Print functions that encode, decode and sample a format",
          {shader_format_option, shader_target_option, range_option, stem_option},
          run_shader};
}

}  // namespace argand::cli
