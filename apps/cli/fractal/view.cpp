// argand view: hands over to the viewer, a program of its own, so that the command needs no window system.

#include "base/os/process.hpp"
#include "cli/shell/output.hpp"

namespace argand::cli {
namespace {

constexpr Option<Text> viewed_file_option{{"FILE", "", "A scene or a picture (default: the Mandelbrot set)"}};
constexpr Flag picture_option{"--picture", "Show the spectrum even of a PNG that holds a scene"};

void run_view(const Arguments& arguments) {
  const std::optional<std::string> file = arguments[viewed_file_option];
  if (arguments[picture_option] && !file)
    wrong_usage("{} needs a {}", picture_option.name, viewed_file_option.name);
  if (file == "-") wrong_usage("the viewer needs a file, and cannot read standard input");
  const std::optional<std::string> viewer = os::sibling_program("argand-view");
  if (!viewer) {
    fail(ErrorCode::unsupported,
         "this argand was built without the viewer; build it with -DARGAND_BUILD_VIEWER=ON, or run ./dev run "
         "view");
  }
  os::become_program(*viewer, {file.value_or(""), arguments[picture_option] ? "picture" : "any",
                               arguments[optional_output_option].value_or("")});
}

}  // namespace

Command view_command() {
  return {.name = "view",
          .summary = "Explore a fractal, or paint a filter on a picture's spectrum, in a window",
          .parameters = {viewed_file_option,
                         worded(optional_output_option, "Save to STEM-1.png, STEM-1.toml and so on", "STEM"),
                         picture_option},
          .run = run_view,
          .reports = false};
}

}  // namespace argand::cli
