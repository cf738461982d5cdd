#include "argand/fractal.hpp"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include "argand/detail/fractal_fields.hpp"
#include "argand/detail/fractal_workload.hpp"
#include "conversions.hpp"

namespace argand::python {
namespace {

using namespace fractal;
using Text = std::optional<std::string>;

Scene make_scene(const Text& constant, std::string_view family, int power, const Text& center,
                 const Text& radius, std::int64_t width, std::int64_t height,
                 std::optional<std::int64_t> iterations, double escape_radius, int supersample, bool flip) {
  Scene scene{
      .formula = {.family = named<Family>(family, "family", fractal::detail::family_names), .power = power},
      .width = width,
      .height = height,
      .iterations = iterations,
      .escape_radius = escape_radius,
      .supersample = supersample,
      .flip = flip};
  if (constant) scene.formula.constant = Point(*constant);
  if (center) scene.center = Point(*center);
  if (radius) scene.radius = Decimal(*radius);
  return scene;
}

/// The library calls back on the caller's thread, which is where Python handles signals such as Ctrl-C.
Field render_interruptibly(const Device& device, const Scene& scene, std::string_view content,
                           std::string_view precision, nb::handle progress) {
  const auto report = [progress](const Progress& state) {
    const nb::gil_scoped_acquire acquire;
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (!progress.is_none() && state.stage == Progress::Stage::samples) progress(state.share);
    return true;
  };
  return render(device, scene,
                {named<Content>(content, "content", {"counts", "smooth", "distance"}),
                 named<Precision>(precision, "precision", {"auto", "f32", "f64"}), report});
}

/// A read-only NumPy array of the owner's memory.
template <class T>
auto lend(std::span<const T> values) {
  return nb::ndarray<nb::numpy, const T>(values.data(), {values.size()});
}

template <class T>
using Samples = nb::ndarray<const T, nb::c_contig, nb::device::cpu>;

Field restore_field(const Scene& scene, std::pair<double, double> levels, const Samples<std::int32_t>& counts,
                    const Samples<float>& smooth, const Samples<float>& distance,
                    const Samples<float>& direction) {
  const auto all = [](const auto& array) { return std::span(array.data(), array.size()); };
  return fractal::detail::restored_field(scene, {levels.first, levels.second}, all(counts), all(smooth),
                                         all(distance), all(direction));
}

}  // namespace

void bind_fractal(nb::module_& module) {
  const auto plain = nb::arg();
  const auto optional = nb::arg().none();
  const auto lends = nb::rv_policy::reference_internal;

  nb::class_<Scene>(module, "Scene")
      .def(nb::new_(&make_scene), optional, plain, plain, optional, optional, plain, plain, optional, plain,
           plain, plain)
      .def("workload", [](const Scene& scene) {
        const Workload work = fractal::detail::workload_of(scene);
        return std::tuple(work.operations, work.bytes, work.is_f64);
      });

  nb::class_<Field>(module, "Field")
      .def("shape", [](const Field& field) { return to_integers(field.shape()); })
      .def(nb::new_(&restore_field))
      .def("levels",
           [](const Field& field) {
             const auto [low, middle] = field.levels();
             return std::pair<double, double>(low, middle);
           })
      .def("choices",
           [](const Field& field) {
             const Scene& scene = field.scene();
             return std::tuple(scene.center->text(), scene.radius->text(), *scene.iterations);
           })
      .def(
          "counts", [](const Field& field) { return lend(field.counts()); }, lends)
      .def(
          "smooth", [](const Field& field) { return lend(field.smooth()); }, lends)
      .def(
          "distance", [](const Field& field) { return lend(field.distance()); }, lends)
      .def(
          "direction", [](const Field& field) { return lend(field.direction()); }, lends);
  module.def("render", &render_interruptibly, plain, plain, plain, plain, optional, WithoutGil());

  nb::class_<Palette>(module, "Palette")
      .def(nb::new_([](std::string_view name) { return Palette::named(name); }))
      .def(nb::new_([](const std::vector<std::uint32_t>& colors, std::uint32_t inside) {
        return Palette(colors, inside);
      }))
      .def_static("names", &Palette::names);

  nb::class_<Picture>(module, "Picture")
      .def(
          "rgb16", [](const Picture& picture) { return lend(picture.rgb16()); }, lends);
  module.def(
      "colorize",
      [](const Field& field, const Palette& palette, std::string_view shading,
         std::optional<std::pair<double, double>> levels, double density, double offset, int threads) {
        ColorOptions options{.shading = named<Shading>(shading, "shading", {"flat", "distance", "slope"}),
                             .density = density,
                             .offset = offset,
                             .threads = threads};
        if (levels) options.levels = Levels{levels->first, levels->second};
        return colorize(field, palette, options);
      },
      plain, plain, plain, optional, plain, plain, plain, WithoutGil());
}

}  // namespace argand::python
