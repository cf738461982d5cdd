// argand view: hands over to the viewer, a program of its own, so that the command needs no window system.
#include "cli/shell/command.hpp"

#include "base/os/process.hpp"

namespace argand::cli {
namespace {

void run(const Arguments& arguments) {
  if (arguments.has("--picture") && !arguments.has("FILE")) wrong_usage("--picture needs a FILE");
  if (arguments.text("FILE") == "-") wrong_usage("the viewer needs a file, and cannot read standard input");
  const std::optional<std::string> viewer = os::sibling_program("argand-view");
  if (!viewer) {
    fail(ErrorCode::unsupported,
         "this argand was built without the viewer; build it with -DARGAND_BUILD_VIEWER=ON, or run ./dev run "
         "view");
  }
  os::become_program(*viewer,
                     {arguments.text("FILE").value_or(""), arguments.has("--picture") ? "picture" : "any",
                      arguments.text("--output").value_or("")});
}

}  // namespace

Command view_command() {
  return {"view",
          "Explore a fractal, or paint a filter on a picture's spectrum, in a window",
          {{"FILE", "", "A scene or a picture (default: the Mandelbrot set)"},
           {"--output", "STEM", "Save to STEM-1.png, STEM-1.toml and so on"},
           {"--picture", "", "Show the spectrum even of a PNG that holds a scene"}},
          run,
          false};
}

}  // namespace argand::cli
