// The GPU planner, for planner.js. It sets the options of an order one by one, asks for the plan, and takes
// its files.
#include <map>

#include "boundary.hpp"
#include "exported/plan.hpp"
#include "fft/names.hpp"

namespace argand::web {
namespace {

/// Absent options are empty.
std::map<std::string, std::string> texts;
std::map<std::string, std::vector<double>> lists;
exported::Files files;

Shape shape_of(const std::string& name) {
  return Shape(std::vector<Index>(lists[name].begin(), lists[name].end()));
}

bool is_set(const std::string& name) { return texts[name] == "true"; }

/// Real or complex, by how many values there are for the shape.
std::optional<exported::Numbers> numbers_of(const std::string& name) {
  if (!lists.contains(name + ".shape")) return std::nullopt;
  const std::vector<double>& values = lists[name + ".values"];
  const Shape shape = shape_of(name + ".shape");
  const Index count = element_count(shape);
  if (std::ssize(values) != count && std::ssize(values) != 2 * count) {
    fail(ErrorCode::invalid_argument, "the {} of shape {} takes {} real or {} interleaved numbers, not {}",
         name, to_string(shape), count, 2 * count, values.size());
  }
  exported::Numbers numbers{shape, std::ssize(values) != count};
  for (Index i = 0; i < count; ++i)
    numbers.values.push_back(numbers.is_complex ? std::complex(values[2 * i], values[2 * i + 1]) : values[i]);
  return numbers;
}

std::optional<device::ElementType> narrow_number(const std::string& name) {
  if (texts[name].empty() || texts[name] == "f32") return std::nullopt;
  return named(fft::narrow_number_names, texts[name], name);
}

exported::Order order_of_options() {
  return {
      .options = {.transform = {shape_of("shape"), shape_of("axes"),
                                named(fft::kind_names, texts["kind"], "kind"),
                                named(fft::norm_names, texts["norm"], "norm")},
                  .inverse = is_set("inverse"),
                  .before = {shape_of("before.shape"), shape_of("before.strides"), shape_of("before.frames")},
                  .after = {.shift = is_set("after.shift"),
                            .first = shape_of("after.first"),
                            .shape = shape_of("after.shape"),
                            .measure = named(fft::measure_names, texts["after.measure"], "measure")}},
      .factor_before = numbers_of("before.factor"),
      .factor_after = numbers_of("after.factor"),
      .input_number = narrow_number("before.type"),
      .output_number = narrow_number("after.type"),
      .has_real_input = is_set("before.real"),
      .is_rgba = is_set("rgba"),
      .kernel = numbers_of("kernel"),
      .mode = named(fft::mode_names, texts["mode"], "mode"),
      .correlate = is_set("correlate")};
}

}  // namespace

ARGAND_FOR_JAVASCRIPT(setText) bool set_text(const char* name, const char* text) {
  return guarded([&] {
    texts[name] = text;
    return true;
  });
}

ARGAND_FOR_JAVASCRIPT(setList) bool set_list(const char* name, const double* list) {
  return guarded([&] {
    lists[name].assign(list + 1, list + 1 + static_cast<std::size_t>(list[0]));
    return true;
  });
}

/// `max_texture_size` is 0 for a target that does not draw.
ARGAND_FOR_JAVASCRIPT(plan) bool plan(const char* target, int max_texture_size) {
  return guarded([&] {
    exported::Plan made =
        make_plan(named(exported::targets, target, "target"), exported::Job(order_of_options()),
                  max_texture_size > 0 ? std::optional<Index>(max_texture_size) : std::nullopt);
    files = std::move(made.list.files);
    files[exported::plan_file] = made.description.text();
    return true;
  });
}

/// Of a file that the plan names.
ARGAND_FOR_JAVASCRIPT(fileStart) const char* file_start(const char* name) {
  return files.find(name)->second.data();
}
ARGAND_FOR_JAVASCRIPT(fileSize) std::size_t file_size(const char* name) {
  return files.find(name)->second.size();
}

}  // namespace argand::web
