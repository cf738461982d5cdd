// argand julia, mandelbrot and render. They differ only in the scene that their options start from.
#include <fmt/format.h>

#include "cli/fractal/jobs.hpp"
#include "cli/shell/common.hpp"
#include "cli/shell/console.hpp"
#include "fractal/colour/picture.hpp"
#include "fractal/scene/job.hpp"
#include "io/array/npy.hpp"
#include "io/parsing.hpp"

namespace argand::cli {
namespace {

using Concern = io::Setting::Concern;
using io::FileKind;

std::string option_name(const io::Setting& setting) {
  std::string name = fmt::format("--{}", setting.key);
  std::ranges::replace(name, '_', '-');
  return name;
}

void apply_options(const Arguments& arguments, io::SceneFile& file) {
  file.folder.clear();
  for (const io::Setting& setting : io::settings()) {
    const std::string name = option_name(setting);
    if (!arguments.has(name)) continue;
    io::apply_setting(file, setting.key, setting.value.empty() ? "true" : *arguments.text(name), name);
  }
  fractal::check_colors(file.colors);
}

void refuse_if_given(const Arguments& arguments, std::initializer_list<std::string_view> names,
                     std::string_view why) {
  for (const std::string_view name : names) {
    if (arguments.has(name)) wrong_usage("{} {}", name, why);
  }
}

/// Long numbers are cut short.
std::string brief(const std::string& number) {
  constexpr std::size_t longest = 40;
  return number.size() <= longest ? number
                                  : number.substr(0, longest / 2) + "..." + number.substr(number.size() - 10);
}

void report(const Arguments& arguments, const Device& device, const fractal::Renderer& renderer,
            double seconds) {
  const fractal::Scene& scene = renderer.scene();
  const fractal::Formula& formula = scene.formula;
  const std::string path = *arguments.text("--output");
  Json json;
  json.add("device", device.name()).add("set", std::string(formula.constant ? "julia" : "mandelbrot"));
  if (formula.constant) json.add("constant", formula.constant->text());
  const std::string family(fractal::detail::name_of(formula.family));
  json.add("formula", family).add("power", Index{formula.power});
  json.add("center", scene.center->text()).add("radius", scene.radius->text());
  json.add("width", scene.width).add("height", scene.height).add("iterations", *scene.iterations);
  json.add("arithmetic", std::string(renderer.arithmetic())).add("seconds", seconds).add("output", path);
  std::string set = formula.constant ? "Julia set of " + brief(formula.constant->text()) : "Mandelbrot set";
  if (formula.family != fractal::Family::standard) set += " (" + family + ")";
  summarize(arguments, json,
            fmt::format("{}: {}, {}x{}, radius {}, {} iterations, {} on {} in {}", path, set, scene.width,
                        scene.height, brief(scene.radius->text()), *scene.iterations, renderer.arithmetic(),
                        device.name(), duration(seconds)));
}

void draw_still(const Arguments& arguments, const io::SceneFile& file, const OutputFormat& format,
                fractal::Precision precision) {
  NamedFile output(*arguments.text("--output"));
  const Device device = open_device(arguments, workload_of(file));
  Stopwatch stopwatch;
  Drawing drawing(device, file, format, precision, [&](const fractal::Progress& now) {
    constexpr std::string_view tasks[] = {"surveying", "exact orbit", "drawing"};
    show_progress(arguments, tasks[static_cast<int>(now.stage)], now.share);
    return true;
  });
  drawing.save(output);
  report(arguments, device, drawing.renderer(), stopwatch.lap());
}

void save_scene(const Arguments& arguments, const io::SceneFile& file) {
  const std::string path = *arguments.text("--output");
  NamedFile output(path);
  output.write([&](OutputFile& out) { out.write(io::as_bytes(io::encode_scene(file))); });
  output.commit();
  summarize(arguments, Json().add("output", path), fmt::format("{}: a scene for 'argand render'", path));
}

void run_scene(const Arguments& arguments, io::SceneFile file) {
  const OutputFormat format(arguments);
  if (format.type.kind == FileKind::array) file.scene.supersample = 1;
  apply_options(arguments, file);
  fractal::framed(file.scene);
  format.check_size(file.scene);
  if (format.type.kind != FileKind::array) refuse_if_given(arguments, {"--field"}, "is for .npy files");
  if (format.type.kind != FileKind::video) refuse_if_given(arguments, {"--fps"}, "is for a .y4m video");
  const std::optional<std::size_t> wanted = arguments.choice("--precision", {"f32", "f64"});
  const auto precision =
      wanted ? static_cast<fractal::Precision>(*wanted + 1) : fractal::Precision::automatic;

  if (file.motion.frames == 0) {
    refuse_if_given(arguments, {"--part", "--from-radius", "--path", "--circle"}, "needs --frames");
    if (format.type.kind == FileKind::video) wrong_usage("a video needs --frames");
  }
  if (format.type.kind == FileKind::scene) return save_scene(arguments, file);
  (file.motion.frames > 0 ? animate : draw_still)(arguments, file, format, precision);
}

std::variant<io::SceneFile, io::Dataset> read_source(const std::string& path) try {
  const InputFile input(path);
  if (input.bytes().empty()) fail(ErrorCode::bad_file, "the file is empty");
  if (io::is_npy(input.bytes())) return io::decode_npy(input.bytes());
  return io::decode_scene(input.bytes(), std::filesystem::path(path).parent_path());
} catch (const Error& error) {
  // A wrong value is the file's fault here, and not the command line's.
  fail(error.code() == ErrorCode::invalid_argument ? ErrorCode::bad_file : error.code(),
       "cannot read '{}': {}", path, error.what());
}

void run_render(const Arguments& arguments) {
  const std::string path = *arguments.text("SCENE");
  auto source = read_source(path);
  if (io::SceneFile* file = std::get_if<io::SceneFile>(&source)) {
    if (!file->ignored.empty()) {
      note(arguments, fmt::format("ignored in '{}': {}", path, fmt::join(file->ignored, ", ")));
    }
    return run_scene(arguments, std::move(*file));
  }
  constexpr std::string_view why = "is for scenes; a field can only be coloured";
  for (const io::Setting& setting : io::settings()) {
    if (setting.concern == Concern::color || setting.key == "supersample") continue;
    refuse_if_given(arguments, {option_name(setting)}, why);
  }
  refuse_if_given(arguments, {"--part", "--fps", "--precision"}, why);
  io::SceneFile colors{.scene = {.supersample = 1}};
  apply_options(arguments, colors);
  recolor(arguments, std::get<io::Dataset>(source), colors, OutputFormat(arguments));
}

std::vector<Option> options_of(std::vector<Option> options, bool has_constant) {
  options.push_back(
      output_option("A .png or .jpg picture, a .npy field, a .toml scene, or a .y4m video (- for a pipe)"));
  for (const io::Setting& setting : io::settings()) {
    if (!has_constant && (setting.key == "constant" || setting.key == "path" || setting.key == "circle"))
      continue;
    options.push_back({option_name(setting), std::string(setting.value), std::string(setting.help)});
  }
  options.insert(options.end(),
                 {{"--part", "K/N", "Draw only every Nth frame, from the Kth on"},
                  {"--fps", "F", "Frames a second of a video (default: 30)"},
                  {"--field", "F", "What a .npy holds: counts (default), smooth, distance or all"},
                  bit_depth_option("Of a PNG: 8 (default) or 16"),
                  {"--precision", "f32|f64", "Default: f32 while it looks the same"},
                  device_option(),
                  threads_option()});
  return options;
}

}  // namespace

Command julia_command() {
  return {"julia", "Draw a Julia set", options_of({}, true),
          [](const Arguments& arguments) { run_scene(arguments, {}); }};
}

Command mandelbrot_command() {
  return {"mandelbrot", "Draw the Mandelbrot set", options_of({}, false), [](const Arguments& arguments) {
            run_scene(arguments, {.scene = {.formula = fractal::mandelbrot()}});
          }};
}

Command render_command() {
  const Option scene{"SCENE", "",
                     "A .toml scene, a PNG that argand drew, a .kfr or .f3.toml location, or a .npy field",
                     Option::Count::required};
  return {"render", "Draw a fractal from a file; options replace its settings", options_of({scene}, true),
          run_render};
}

}  // namespace argand::cli
