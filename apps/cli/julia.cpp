// argand julia: a Julia set as a picture or as escape counts.
#include <fmt/format.h>

#include "common.hpp"
#include "console.hpp"
#include "fractal_data.hpp"

namespace argand::cli {
namespace {

using io::FileType;

/// An option's value as a `Point` or a `Decimal`.
template <class Number>
std::optional<Number> exact(const Arguments& arguments, std::string_view option) try {
  if (!arguments.has(option)) return std::nullopt;
  return Number(*arguments.text(option));
} catch (const Error& error) {
  fail(error.code(), "{}: {}", option, error.what());
}

fractal::Scene make_scene(const Arguments& arguments, bool for_picture) {
  fractal::Scene scene;
  if (const auto constant = exact<fractal::Point>(arguments, "--constant"))
    scene.formula = fractal::julia(*constant);
  scene.center = exact<fractal::Point>(arguments, "--center").value_or(scene.center);
  scene.radius = exact<fractal::Decimal>(arguments, "--radius");
  if (const std::optional<Shape> size = arguments.integers("--size", 'x')) {
    if (size->size() != 2) wrong_usage("--size takes a width and a height, as in 1920x1080");
    scene.width = (*size)[0];
    scene.height = (*size)[1];
  }
  scene.iterations = arguments.integer("--iterations", 1).value_or(scene.iterations);
  scene.escape_radius = arguments.real("--escape-radius").value_or(scene.escape_radius);
  scene.supersample = arguments.integer("--supersample", 1).value_or(for_picture ? scene.supersample : 1);
  return scene;
}

void run(const Arguments& arguments) {
  io::Output output = open_output(arguments, {FileType::png, FileType::jpeg, FileType::npy});
  const bool for_picture = output.medium() == io::Medium::picture;
  if (for_picture && arguments.has("--field")) wrong_usage("--field is for .npy output");
  const bool smooth = arguments.choice("--field", {"counts", "smooth"}) == 1U;
  const fractal::Palette palette =
      arguments.has("--palette") ? fractal::Palette::named(*arguments.text("--palette")) : fractal::Palette();
  const fractal::Scene wanted = make_scene(arguments, for_picture);
  const Device device = open_device(arguments);

  Stopwatch stopwatch;
  const fractal::Field field = fractal::render(device, wanted);
  const double seconds = stopwatch.lap();
  if (for_picture) {
    output.write(to_dataset(fractal::colorize(field, palette, {.threads = thread_limit(arguments)})));
  } else {
    output.write(smooth ? to_dataset(field.smooth(), field.shape())
                        : to_dataset(field.counts(), field.shape()));
  }

  const fractal::Scene& scene = field.scene();
  const std::string constant = scene.formula.constant().text();
  Json json;
  json.add("device", device.name()).add("constant", constant).add("center", scene.center.text());
  json.add("radius", scene.radius->text()).add("width", scene.width).add("height", scene.height);
  json.add("iterations", scene.iterations).add("seconds", seconds).add("output", output.path());
  summarize(arguments, json,
            fmt::format("{}: Julia set of {}, {}x{}, radius {}, on {} in {}", output.path(), constant,
                        scene.width, scene.height, scene.radius->text(), device.name(), duration(seconds)));
}

}  // namespace

Command julia_command() {
  const fractal::Scene usual;
  return {"julia",
          "Draw a Julia set",
          {output_option("A .png or .jpg picture, or .npy for the field"),
           {"--constant", "RE+IMi",
            fmt::format("The c of z^2 + c (default: {})", usual.formula.constant().text())},
           {"--center", "RE+IMi", "The middle of the picture (default: 0)"},
           {"--radius", "R", "Half the picture's height (default: enough to show the whole set)"},
           {"--size", "WxH", fmt::format("In pixels (default: {}x{})", usual.width, usual.height)},
           {"--iterations", "N", fmt::format("The most steps for a point (default: {})", usual.iterations)},
           {"--escape-radius", "R",
            fmt::format("A point has escaped once |z| > R (default: {})", usual.escape_radius)},
           {"--palette", "NAME",
            fmt::format("{} (default: the first)", fmt::join(fractal::Palette::names(), ", "))},
           {"--supersample", "N",
            fmt::format("N x N samples a pixel (default: {}, and 1 for .npy)", usual.supersample)},
           {"--field", "counts|smooth", "What a .npy output holds (default: counts)"},
           bit_depth_option("Of a PNG: 8 (default) or 16"),
           device_option(),
           threads_option()},
          run};
}

}  // namespace argand::cli
