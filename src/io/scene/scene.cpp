#include "io/scene/scene.hpp"

#include "base/text.hpp"
#include "io/encoding.hpp"
#include "io/image/png.hpp"
#include "io/input.hpp"
#include "io/parsing.hpp"
#include "io/scene/locations.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

constexpr std::string_view version_key = "argand_scene";
constexpr std::string_view version = "1";
/// Room for a path of dozens of points with the most digits.
constexpr std::size_t max_text_bytes = 1 << 24;

SceneFile decode_own(Entries entries, const std::filesystem::path& folder) {
  SceneFile file{.folder = folder};
  const std::string set = lowercase(entries.take("set").value_or(""));
  const bool has_constant = entries.has_key_starting("constant");
  if (set != "julia" && set != "mandelbrot" && !(set.empty() && has_constant)) {
    fail(ErrorCode::bad_file, R"(it needs the line set = "julia" or set = "mandelbrot")");
  }
  if (set == "mandelbrot") {
    if (has_constant) fail(ErrorCode::bad_file, "the Mandelbrot set has no constant");
    file.scene.formula = fractal::mandelbrot();
  }
  for (const Setting& setting : settings()) {
    const std::string_view separator = setting.key == "path" ? ";" : setting.key == "size" ? "x" : ",";
    if (const std::optional<std::string> text = entries.take(setting.key, separator)) {
      apply_setting(file, setting.key, *text, setting.key);
    }
  }
  SceneFile fitted;
  for (const std::string_view key : {"iterations", "levels"}) {
    const std::string name = fmt::format("fitted.{}", key);
    if (const std::optional<std::string> text = entries.take(name)) apply_setting(fitted, key, *text, name);
  }
  file.fitted = {fitted.scene.iterations, fitted.colors.levels};
  if (!entries.rest().empty())
    fail(ErrorCode::bad_file, "there is no setting {}", quote(entries.rest().front().key));
  return file;
}

SceneFile decode_text_scene(std::string_view text, const std::filesystem::path& folder) {
  if (std::optional<SceneFile> location = decode_kalles_fraktaler(text)) return *std::move(location);
  Entries entries = parse_toml(text);
  const std::optional<std::string> stated = entries.take(version_key);
  if (stated == version) return decode_own(std::move(entries), folder);
  if (stated) {
    fail(ErrorCode::unsupported, "the scene has the version {}, and this argand reads version {}",
         quote(*stated), version);
  }
  if (std::optional<SceneFile> location = decode_fraktaler3(entries)) return *std::move(location);
  fail(ErrorCode::bad_file, "it is no .kfr or .f3.toml location, and a scene starts with the line {} = {}",
       version_key, version);
}

}  // namespace

std::string encode_scene(const SceneFile& file) {
  // Every text in it comes from a checked number or a fixed list, so none needs escaping.
  std::string text = fmt::format("{} = {}\n", version_key, version);
  const auto add = [&](std::string_view key, const auto& value) {
    text += fmt::format("{} = {}\n", key, value);
  };
  const auto quoted = [](std::string_view value) { return fmt::format("\"{}\"", value); };
  const auto color = [](std::uint32_t value) { return fmt::format("\"#{:06x}\"", value); };
  const auto pair = [](const fractal::Levels& levels) {
    return fmt::format("[{}, {}]", levels.low, levels.high);
  };
  const auto list = [](const auto& items, const auto& spell) {
    std::vector<std::string> spelled;
    for (const auto& item : items) spelled.push_back(spell(item));
    return fmt::format("[{}]", join_texts(spelled, ", "));
  };

  const fractal::Scene& scene = file.scene;
  add("set", quoted(scene.formula.constant ? "julia" : "mandelbrot"));
  if (scene.formula.constant) add("constant", quoted(scene.formula.constant->text()));
  add("formula", quoted(fractal::detail::name_of(scene.formula.family)));
  add("power", scene.formula.power);
  if (scene.center) add("center", quoted(scene.center->text()));
  if (scene.radius) add("radius", quoted(scene.radius->text()));
  add("flip", scene.flip);
  add("size", quoted(fmt::format("{}x{}", scene.width, scene.height)));
  add("supersample", scene.supersample);
  if (scene.iterations) add("iterations", *scene.iterations);
  add("escape_radius", scene.escape_radius);

  add("palette", file.palette_name.empty() ? list(file.palette.colors(), color) : quoted(file.palette_name));
  add("inside", color(file.palette.inside()));
  add("shading", quoted(name_of(file.colors.shading)));
  if (file.colors.levels) add("levels", pair(*file.colors.levels));
  add("palette_density", file.colors.density);
  add("palette_offset", file.colors.offset);

  const fractal::Motion& motion = file.motion;
  if (motion.frames > 0) add("frames", motion.frames);
  if (motion.from_radius) add("from_radius", quoted(motion.from_radius->text()));
  if (!motion.path.empty())
    add("path", list(motion.path, [&](const fractal::Point& point) { return quoted(point.text()); }));
  if (motion.circle) add("circle", quoted(motion.circle->text()));

  if (file.fitted.iterations) add("fitted.iterations", *file.fitted.iterations);
  if (file.fitted.levels) add("fitted.levels", pair(*file.fitted.levels));
  return text;
}

SceneFile decode_scene(Bytes file, const std::filesystem::path& folder) {
  if (is_png(file)) {
    const std::optional<std::string> text = find_png_text(file, std::string(scene_keyword));
    if (!text)
      fail(ErrorCode::bad_file,
           "the picture holds no scene; those that argand draws do, unless an editor drops it");
    return decode_text_scene(*text, folder);
  }
  if (!is_text(file) || file.size() > max_text_bytes) {
    fail(ErrorCode::bad_file, "it is not a scene, a PNG that holds one, or a .kfr or .f3.toml location");
  }
  return decode_text_scene(decode_text(file), folder);
}

bool is_plain_picture(Bytes file) {
  if (is_png(file)) return !find_png_text(file, std::string(scene_keyword));
  const FileFormat* format = recognise({file, "", {}});
  return format != nullptr && (format->kind == FileKind::picture || format->kind == FileKind::raster);
}

}  // namespace argand::io
