// argand-view, which `argand view` starts with: FILE (or nothing), "picture" or "any", and the stem of saved
// files' names (or nothing).
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "base/error.hpp"
#include "base/text.hpp"
#include "io/input.hpp"
#include "pages.hpp"

namespace argand::viewer {
namespace {

constexpr int usual_width = 1280;
constexpr int usual_height = 800;

io::Dataset read_picture(const std::string& path) {
  const io::Dataset stored = io::read(path);
  const Shape& shape = stored.shape();
  if (stored.medium != io::Medium::picture || shape.size() > 3 || io::channels_of_picture(shape) > 4)
    fail(ErrorCode::bad_file, "'{}' is not a picture of one page and up to four channels", path);
  io::Dataset picture = stored.converted<float>(false);
  if (!std::ranges::all_of(picture.span<float>(), [](float value) { return std::isfinite(value); }))
    fail(ErrorCode::bad_file, "'{}' has samples that are not finite, so it has no spectrum", path);
  return picture;
}

/// Nothing if it is a picture without a scene.
std::optional<io::SceneFile> read_scene(const std::string& path) try {
  const InputFile file(path);
  const Bytes bytes = file.bytes();
  if (io::is_plain_picture(bytes)) return std::nullopt;
  io::SceneFile scene = io::decode_scene(bytes, path_named(path).parent_path());
  zoomed(scene.scene, 0, 0, 1);  // Refuses a scene that makes no sense.
  return scene;
} catch (const Error& error) {
  fail(ErrorCode::bad_file, "cannot read '{}': {}", path, error.what());
}

void run(const std::string& path, bool is_picture, std::string stem) {
  std::optional<io::SceneFile> scene = io::SceneFile{.scene = {.formula = fractal::mandelbrot()}};
  if (!path.empty()) scene = is_picture ? std::nullopt : read_scene(path);
  std::optional<io::Dataset> picture;
  if (!scene) picture = read_picture(path);
  const std::filesystem::path name = path_named(path).filename();
  if (stem.empty()) stem = scene ? "fractal" : utf8_of(name.stem()) + "-filtered";

  Window window(usual_width, usual_height);
  const std::unique_ptr<Page> page =
      scene ? explorer(window.borrow_context(), std::move(*scene), stem)
            : filter_view(window.borrow_context(), std::move(*picture), utf8_of(name), stem);
  window.run(*page);
}

}  // namespace
}  // namespace argand::viewer

int main(int argc, char** argv) try {
  if (argc != 4) {
    std::fputs("argand-view: start the viewer with 'argand view'\n", stderr);
    return 2;
  }
  argand::exit_cleanly_on_interrupt();
  argand::viewer::run(argv[1], std::string_view(argv[2]) == "picture", argv[3]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "argand: %s\n", error.what());
  return 1;
}
