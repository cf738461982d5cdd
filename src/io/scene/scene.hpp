// A fractal with all that it takes to draw it again, and the settings by which files and the command describe
// it.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "argand/fractal.hpp"
#include "base/file.hpp"

namespace argand::io {

struct SceneFile {
  fractal::Scene scene{};
  fractal::Palette palette{};
  /// Empty if the palette is not one of the named ones.
  std::string palette_name = fractal::Palette::names().front();
  fractal::ColorOptions colors{};
  /// With no frames, it is a still picture.
  fractal::Motion motion{.frames = 0};

  /// What a survey found for this very view. It holds where the scene has no value of its own, so that a
  /// picture keeps its colours at every size.
  struct Fitted {
    std::optional<std::int64_t> iterations;
    std::optional<fractal::Levels> levels;
  } fitted{};

  /// Where the paths in it start.
  std::filesystem::path folder{};
  /// The settings of another program's file that have no effect.
  std::vector<std::string> ignored{};
};

struct Setting {
  enum class Concern { view, sampling, color, motion };

  /// Its key in a scene file. The command's option has hyphens for the underscores.
  std::string_view key;
  /// What a help text calls the value; empty for one that is true or false.
  std::string_view value;
  std::string_view help;
  Concern concern;
  /// Throws `Error` for a value of the wrong form.
  void (*apply)(SceneFile& file, std::string_view text);
};

/// In the order in which they must be applied.
std::span<const Setting> settings();

/// Applies the setting with that key. Messages call it `name`.
void apply_setting(SceneFile& file, std::string_view key, std::string_view text, std::string_view name);

/// As a scene file spells it.
std::string_view name_of(fractal::Shading shading);

/// The keyword of the text chunk in which a PNG keeps its scene.
inline constexpr std::string_view scene_keyword = "argand:scene";

/// As a scene file, in ASCII.
std::string encode_scene(const SceneFile& file);

/// Reads a scene file, a PNG that holds one, or a location of Kalles Fraktaler or Fraktaler 3, by its
/// content.
SceneFile decode_scene(Bytes file, const std::filesystem::path& folder = {});

/// True for a picture, of any format, that holds no scene.
bool is_plain_picture(Bytes file);

}  // namespace argand::io
