#include "io/scene/locations.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "fractal/scene/number.hpp"
#include "io/table/lines.hpp"

namespace argand::io {
namespace {

/// Moves one program's entries into a scene.
class Importer {
 public:
  Importer(Entries& entries, double escape_radius) : entries_(entries) {
    file.scene.formula = fractal::mandelbrot();
    file.scene.escape_radius = escape_radius;
  }

  void carry(std::string_view theirs, std::string_view ours) {
    if (const std::optional<std::string> text = entries_.take(theirs))
      apply_setting(file, ours, *text, theirs);
  }

  /// In both programs the picture is 4 / zoom high.
  void carry_view(std::string_view real, std::string_view imag, std::string_view zoom) {
    file.scene.center = fractal::Point(decimal(real, "0"), decimal(imag, "0"));
    const fractal::Decimal magnification = decimal(zoom, "1");
    if (!fractal::is_positive(magnification)) fail(ErrorCode::bad_file, "{} must be above zero", zoom);
    file.scene.radius = fractal::quotient(2, magnification);
  }

  /// They count in 64 bits, and people set the limit generously.
  void carry_iterations(std::string_view key) {
    constexpr int highest = std::numeric_limits<int>::max();
    const std::optional<std::string> text = entries_.take(key);
    if (!text) return;
    const bool too_many = parse_real(*text) > highest;
    apply_setting(file, "iterations", too_many ? std::to_string(highest) : *text, key);
    if (too_many) file.ignored.push_back(fmt::format("{} past {}", key, highest));
  }

  bool is_set(std::string_view key) {
    const std::string text = entries_.take(key).value_or("0");
    return text != "false" && parse_real(text) != 0;
  }

  /// Settings that would have moved the picture come first, with their values.
  SceneFile finish(std::initializer_list<std::string_view> transforms) {
    for (const std::string_view key : transforms) {
      const std::string text = entries_.take(key).value_or("0");
      if (text != "false" && parse_real(text) != 0) file.ignored.push_back(fmt::format("{} = {}", key, text));
    }
    for (const Entry& entry : entries_.rest()) file.ignored.push_back(entry.key);
    return file;
  }

  SceneFile file;

 private:
  fractal::Decimal decimal(std::string_view key, std::string_view usual) try {
    return entries_.take(key).value_or(std::string(usual));
  } catch (const Error& error) {
    fail(error.code(), "{}: {}", key, error.what());
  }

  Entries& entries_;
};

[[noreturn]] void fail_foreign_formula(std::string_view cause) {
  fail(ErrorCode::unsupported, "its formula is not the Mandelbrot set or the Burning Ship ({})", cause);
}

}  // namespace

std::optional<SceneFile> decode_kalles_fraktaler(std::string_view text) {
  Entries entries;
  for (const std::string_view line : split_lines(text)) {
    const std::size_t colon = line.find(':');
    const std::string_view key = trim(line.substr(0, colon));
    const auto is_in_key = [](unsigned char letter) { return std::isalnum(letter) != 0; };
    if (colon == std::string_view::npos || key.empty() || !std::ranges::all_of(key, is_in_key)) continue;
    entries.add({std::string(key), {std::string(trim(line.substr(colon + 1)))}});
  }
  const auto has = [&](std::string_view key) { return Entries(entries).take(key).has_value(); };
  if (!has("Re") && !has("Im")) return std::nullopt;
  for (const std::string_view key : {"Re", "Im", "Zoom"}) {
    if (!has(key)) fail(ErrorCode::bad_file, "the location has no {} line", key);
  }

  Importer importer(entries, 10'000);
  importer.carry_view("Re", "Im", "Zoom");
  importer.carry_iterations("Iterations");
  importer.carry("Power", "power");
  importer.file.scene.flip = !importer.is_set("ImagPointsUp");
  const std::string type = entries.take("FractalType").value_or("0");
  if (type != "0" && type != "1") fail_foreign_formula("FractalType is " + quote(type));
  if (type == "1") importer.file.scene.formula.family = fractal::Family::burning_ship;
  if (importer.is_set("UseHybridFormula")) fail_foreign_formula("UseHybridFormula is set");
  return importer.finish({"RotateAngle", "Rotate", "StretchAmount", "SeedR", "SeedI", "ExponentialMap"});
}

std::optional<SceneFile> decode_fraktaler3(Entries entries) {
  const bool is_signed = entries.take("program").value_or("").starts_with("fraktaler");
  if (!is_signed && !entries.has_key_starting("location.")) return std::nullopt;
  entries.take("version");

  Importer importer(entries, 625);
  fractal::Scene& scene = importer.file.scene;
  importer.carry_view("location.real", "location.imag", "location.zoom");
  scene.iterations = 1024;  // Its files leave out what has the default value.
  importer.carry_iterations("bailout.iterations");
  importer.carry("bailout.escape_radius", "escape_radius");
  scene.flip = importer.is_set("transform.reflect");
  if (entries.has_key_starting("image.width") || entries.has_key_starting("image.height")) {
    const std::string width = entries.take("image.width").value_or("1024");
    apply_setting(importer.file, "size", width + "x" + entries.take("image.height").value_or("576"), "image");
  }

  importer.carry("formula.0.power", "power");
  bool folds = importer.is_set("formula.0.abs_x");
  if (folds != importer.is_set("formula.0.abs_y") || importer.is_set("formula.0.neg_x") ||
      importer.is_set("formula.0.neg_y")) {
    fail_foreign_formula("see abs_x, abs_y, neg_x and neg_y");
  }
  if (const std::optional<std::string> opcodes = entries.take("formula.0.opcodes")) {
    folds = *opcodes == "absx absy sqr add";
    if (!folds && *opcodes != "sqr add") fail_foreign_formula("its opcodes are " + quote(*opcodes));
  }
  if (entries.has_key_starting("formula")) fail_foreign_formula("it is a hybrid, or of an early version");
  if (folds) scene.formula.family = fractal::Family::burning_ship;
  return importer.finish({"transform.rotate", "transform.stretch_amount", "transform.exponential_map"});
}

}  // namespace argand::io
