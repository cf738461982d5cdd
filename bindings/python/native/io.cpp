// argand._io. Errors are translated by argand._native, which is loaded first.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>

#include "conversions.hpp"
#include "io/input.hpp"
#include "io/output.hpp"
#include "io/sound/sound.hpp"
#include "io/values.hpp"

namespace argand::python {
namespace {

constexpr std::string_view medium_names[]{"array", "picture", "sound", "table"};

using Texts = std::vector<std::string>;

std::string path_of(const nb::bytes& path) { return {path.c_str(), path.size()}; }

io::ReadOptions read_options(const Texts& columns, const std::optional<Texts>& time_columns,
                             const std::optional<std::string>& time_unit, std::optional<double> rate,
                             const std::optional<std::string>& raw, Index channels, bool iq, bool stored,
                             const std::optional<std::string>& decimal, Index skipped_lines,
                             bool allows_gaps) {
  io::ReadOptions options{
      .table = {.columns = columns,
                .skipped_lines = skipped_lines,
                .allows_gaps = allows_gaps,
                .time_column = time_columns ? io::TimeColumn::guessed : io::TimeColumn::none,
                .time_columns = time_columns.value_or(Texts()),
                .time_unit = time_unit,
                .uneven_times = rate ? io::UnevenTimes::ignored : io::UnevenTimes::interpolated},
      .rate = rate,
      .is_iq = iq,
      .is_stored = stored};
  if (decimal) {
    options.table.decimal_mark = named<bool>(*decimal, "decimal mark", {"point", "comma"})
                                     ? io::DecimalMark::comma
                                     : io::DecimalMark::point;
  }
  if (channels < 1 || channels > io::max_sound_channels)
    throw Error(ErrorCode::invalid_argument, "channels must be from 1 to 1024");
  if (raw) {
    options.raw = io::RawFormat::parse(*raw);
    options.raw->channels = channels;
  }
  return options;
}

/// What has a full scale becomes floats, and so do complex integers, which NumPy lacks.
io::Dataset read_values(const std::string& path, const io::ReadOptions& options) {
  io::Dataset data = io::read(path, options);
  const bool is_integer = data.number().kind != io::Number::Kind::floating;
  if (data.full_scale == 1 && !(is_integer && data.is_complex())) return data;
  return data.bit_depth > 24 ? data.converted<double>(data.is_complex())
                             : data.converted<float>(data.is_complex());
}

void bind_dataset(nb::module_& module) {
  using io::Dataset;
  nb::class_<Dataset>(module, "Dataset")
      .def("storage",
           [](Dataset& data) {
             const std::span<std::uint8_t> bytes = data.span<std::uint8_t>();
             return nb::ndarray<nb::numpy, std::uint8_t>(bytes.data(), {bytes.size()}, nb::find(data));
           })
      .def_prop_ro("shape", [](const Dataset& data) { return to_integers(data.shape()); })
      .def_prop_ro("type",
                   [](const Dataset& data) { return io::type_name(data.number(), data.is_complex()); })
      .def_prop_ro("medium", [](const Dataset& data) { return medium_names[static_cast<int>(data.medium)]; })
      .def_prop_ro("format", [](const Dataset& data) { return data.format; })
      .def_prop_ro("is_stored", [](const Dataset& data) { return data.is_stored; })
      .def_prop_ro("bit_depth", [](const Dataset& data) { return data.bit_depth; })
      .def_prop_ro("axis",
                   [](const Dataset& data) { return std::tuple(data.rate, data.start, data.axis.unit); })
      .def_prop_ro("no_data", [](const Dataset& data) { return data.no_data; })
      .def_prop_ro("columns",
                   [](const Dataset& data) {
                     std::vector<std::pair<std::string, std::string>> columns;
                     for (const io::Column& column : data.columns)
                       columns.emplace_back(column.name, column.unit);
                     return columns;
                   })
      .def_prop_ro("remarks", [](const Dataset& data) { return data.remarks; });
}

io::Formats writable_formats() {
  using enum io::FileKind;
  return io::formats_of({array, table, picture, raster, sound});
}

/// `levels` are the bits of the integers that the floats were, or 0. Returns how many samples were clipped.
Index write(const nb::bytes& path, const Input& values, int levels, std::optional<double> rate,
            const Texts& columns, std::optional<int> bit_depth, bool stored, bool rescale) {
  const std::string name = path_of(path);
  const nb::gil_scoped_release release;
  io::Output output(name, writable_formats(), bit_depth, rescale);
  if (output.kind() == io::FileKind::sound && !rate)
    throw Error(ErrorCode::invalid_argument, "a sound needs a rate");
  io::Dataset data = with_type_of(
      values, [&]<class T>(T) { return io::dataset_of(view_of<const T>(values).data(), shape_of(values)); });
  data.medium = output.medium();
  data.bit_depth = levels;
  data.has_levels = levels > 0;
  data.is_stored = stored;
  data.rate = rate.value_or(0);
  if (rate) data.start = 0;
  for (const std::string& column : columns) data.columns.push_back({column});
  return output.write(data);
}

}  // namespace
}  // namespace argand::python

NB_MODULE(_io, module) {
  using namespace argand;
  using namespace argand::python;
  bind_dataset(module);
  const nb::class_<io::ReadOptions> options_type(module, "ReadOptions");
  module.def("read_options", read_options, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none(),
             nb::arg().none(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
  module.def("read", [](const nb::bytes& path, const io::ReadOptions& options) {
    const std::string name = path_of(path);
    const nb::gil_scoped_release release;
    return read_values(name, options);
  });
  module.def("write", python::write, nb::arg(), nb::arg(), nb::arg(), nb::arg().none(), nb::arg(),
             nb::arg().none(), nb::arg(), nb::arg());
  module.def("kind_of", [](const nb::bytes& path) {
    const io::FileKind kind = io::output_format(path_of(path), writable_formats()).kind;
    return kind == io::FileKind::picture  ? "picture"
           : kind == io::FileKind::raster ? "raster"
           : kind == io::FileKind::sound  ? "sound"
                                          : "numbers";
  });
}
