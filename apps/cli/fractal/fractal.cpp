// argand julia, mandelbrot and render. They differ only in the scene that their options start from.

#include <variant>

#include "base/text.hpp"
#include "cli/fractal/jobs.hpp"
#include "cli/shell/console.hpp"
#include "cli/shell/device.hpp"
#include "cli/shell/precision.hpp"
#include "cli/shell/stopwatch.hpp"
#include "fractal/colour/picture.hpp"
#include "fractal/scene/job.hpp"
#include "io/array/npy.hpp"
#include "io/parsing.hpp"

namespace argand::cli {
namespace {

using Concern = io::Setting::Concern;
using io::FileKind;

constexpr Required<Text> scene_option{
    {"SCENE", "", "A .toml scene, a PNG that argand drew, a .kfr or .f3.toml location, or a .npy field"}};

/// The option for a setting of scene files. The table of settings declares it, and checks its value.
class SettingOption {
 public:
  explicit SettingOption(const io::Setting& setting) : setting_(setting), name_(name_for(setting.key)) {}

  static std::string name_for(std::string_view key) {
    std::string name = fmt::format("--{}", key);
    std::replace(name.begin(), name.end(), '_', '-');
    return name;
  }

  /// It lasts as long as this object.
  [[nodiscard]] Option<Text> declaration() const { return {{name_, setting_.value, setting_.help}}; }

  void apply(const Arguments& arguments, io::SceneFile& file) const {
    if (const std::optional<std::string> text = arguments[declaration()])
      io::apply_setting(file, setting_.key, setting_.value.empty() ? "true" : *text, name_);
  }

 private:
  const io::Setting& setting_;
  std::string name_;
};

void apply_options(const Arguments& arguments, io::SceneFile& file) {
  file.folder.clear();
  for (const io::Setting& setting : io::settings()) SettingOption(setting).apply(arguments, file);
  fractal::check_colors(file.colors);
}

void refuse_settings(const Arguments& arguments, bool (*is_refused)(const io::Setting&),
                     std::string_view why) {
  for (const io::Setting& setting : io::settings()) {
    if (is_refused(setting)) arguments.refuse({SettingOption(setting).declaration()}, why);
  }
}

fractal::Precision fractal_precision(const Arguments& arguments) {
  const std::optional<fft::Precision> wanted = arguments[precision_option];
  if (!wanted) return fractal::Precision::automatic;
  switch (*wanted) {
    case fft::Precision::f32:
      return fractal::Precision::f32;
    case fft::Precision::f64:
      return fractal::Precision::f64;
  }
  __builtin_unreachable();
}

std::string_view task_of(fractal::Progress::Stage stage) {
  switch (stage) {
    case fractal::Progress::Stage::survey:
      return "surveying";
    case fractal::Progress::Stage::reference:
      return "exact orbit";
    case fractal::Progress::Stage::samples:
      return "drawing";
  }
  __builtin_unreachable();
}

/// Long numbers are cut short.
std::string brief(const std::string& number) {
  constexpr std::size_t longest = 40;
  return number.size() <= longest ? number
                                  : number.substr(0, longest / 2) + "..." + number.substr(number.size() - 10);
}

void report_still(const Arguments& arguments, const Device& device, const fractal::Renderer& renderer,
                  double seconds) {
  const fractal::Scene& scene = renderer.scene();
  const fractal::Formula& formula = scene.formula;
  const std::string path = arguments[output_option];
  Json json;
  json.add("device", device.name()).add("set", std::string(formula.constant ? "julia" : "mandelbrot"));
  if (formula.constant) json.add("constant", formula.constant->text());
  const std::string family(fractal::detail::name_of(formula.family));
  json.add("formula", family).add("power", Index{formula.power});
  json.add("center", scene.center->text()).add("radius", scene.radius->text());
  json.add("width", scene.width).add("height", scene.height).add("iterations", *scene.iterations);
  json.add("arithmetic", renderer.arithmetic()).add("seconds", seconds).add("output", path);
  std::string set = formula.constant ? "Julia set of " + brief(formula.constant->text()) : "Mandelbrot set";
  if (formula.family != fractal::Family::standard) set += " (" + family + ")";
  summarize(arguments, json,
            fmt::format("{}: {}, {}x{}, radius {}, {} iterations, {} on {} in {}", path, set, scene.width,
                        scene.height, brief(scene.radius->text()), *scene.iterations, renderer.arithmetic(),
                        device.name(), duration(seconds)));
}

void draw_still(const Arguments& arguments, const io::SceneFile& file, const OutputFormat& format,
                fractal::Precision precision) {
  NamedFile output(arguments[output_option]);
  const Device device = open_device(arguments, workload_of(file));
  Stopwatch stopwatch;
  io::Drawing drawing = start_drawing(device, file, format, precision, [&](const fractal::Progress& now) {
    show_progress(arguments, task_of(now.stage), now.share);
    return true;
  });
  save_drawing(drawing, format, output);
  report_still(arguments, device, drawing.renderer(), stopwatch.lap());
}

void save_scene(const Arguments& arguments, const io::SceneFile& file) {
  const std::string path = arguments[output_option];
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
  if (format.type.kind != FileKind::array)
    arguments.refuse({field_option}, fmt::format("is for {} files", endings_of({FileKind::array})));
  if (format.type.kind != FileKind::video)
    arguments.refuse({fps_option}, fmt::format("is for a {} video", endings_of({FileKind::video})));
  const fractal::Precision precision = fractal_precision(arguments);

  if (file.motion.frames == 0) {
    const std::string why = "needs " + SettingOption::name_for("frames");
    arguments.refuse({part_option}, why);
    refuse_settings(
        arguments, [](const io::Setting& setting) { return setting.concern == Concern::motion; }, why);
    if (format.type.kind == FileKind::video) wrong_usage("a video {}", why);
  }
  if (format.type.kind == FileKind::scene) return save_scene(arguments, file);
  (file.motion.frames > 0 ? animate : draw_still)(arguments, file, format, precision);
}

std::variant<io::SceneFile, io::Dataset> read_source(const std::string& path) try {
  const InputFile input(path);
  if (input.bytes().empty()) fail(ErrorCode::bad_file, "the file is empty");
  if (io::is_npy(input.bytes())) return io::decode_npy(input.bytes());
  return io::decode_scene(input.bytes(), path_named(path).parent_path());
} catch (const Error& error) {
  // A wrong value is the file's fault here, and not the command line's.
  fail(error.code() == ErrorCode::invalid_argument ? ErrorCode::bad_file : error.code(),
       "cannot read '{}': {}", path, error.what());
}

void run_render(const Arguments& arguments) {
  const std::string path = arguments[scene_option];
  auto source = read_source(path);
  if (io::SceneFile* file = std::get_if<io::SceneFile>(&source)) {
    if (!file->ignored.empty()) {
      note(arguments, fmt::format("ignored in '{}': {}", path, joined(file->ignored, ", ")));
    }
    return run_scene(arguments, std::move(*file));
  }
  constexpr std::string_view why = "is for scenes; a field can only be coloured";
  refuse_settings(
      arguments,
      [](const io::Setting& setting) {
        return setting.concern != Concern::color && setting.key != "supersample";
      },
      why);
  arguments.refuse({part_option, fps_option, precision_option}, why);
  io::SceneFile colors{.scene = {.supersample = 1}};
  apply_options(arguments, colors);
  recolor(arguments, std::get<io::Dataset>(source), colors, OutputFormat(arguments));
}

Parameters fractal_parameters(bool has_constant) {
  Parameters parameters{
      worded(output_option, fmt::format("A {} picture, a {} field, a {} scene, or a {} video (- for a pipe)",
                                        endings_of({FileKind::picture}), endings_of({FileKind::array}),
                                        endings_of({FileKind::scene}), endings_of({FileKind::video})))};
  for (const io::Setting& setting : io::settings()) {
    if (!has_constant && (setting.key == "constant" || setting.key == "path" || setting.key == "circle"))
      continue;
    parameters.push_back(SettingOption(setting).declaration());
  }
  return parameters + Parameters{part_option,
                                 fps_option,
                                 field_option,
                                 bit_depth_parameter("Of a picture, by default 8", {io::FileKind::picture}),
                                 worded(precision_option, "Default: f32 while it looks the same"),
                                 device_parameter(),
                                 threads_option};
}

}  // namespace

Command julia_command() {
  return {"julia", "Draw a Julia set", fractal_parameters(true),
          [](const Arguments& arguments) { run_scene(arguments, {}); }};
}

Command mandelbrot_command() {
  return {"mandelbrot", "Draw the Mandelbrot set", fractal_parameters(false), [](const Arguments& arguments) {
            run_scene(arguments, {.scene = {.formula = fractal::mandelbrot()}});
          }};
}

Command render_command() {
  return {"render", "Draw a fractal from a file; options replace its settings",
          Parameters{scene_option} + fractal_parameters(true), run_render};
}

}  // namespace argand::cli
