#include "device/program.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace argand::device {
namespace {

/// `numbers` are the elements, or the parts of complex ones.
Slot rounded_table(std::string name, std::span<const double> numbers, bool is_complex,
                   const kernel::StorageType& storage) {
  const ElementType f32 = is_complex ? ElementType::c64 : ElementType::f32;
  const ElementType f64 = is_complex ? ElementType::c128 : ElementType::f64;
  Slot table{Slot::Role::table,
             std::move(name),
             storage.number == kernel::Type::real64 ? f64 : f32,
             {std::ssize(numbers) / (is_complex ? 2 : 1)},
             {},
             &storage};
  table.contents.resize(table.binding().bytes());
  for (Index i = 0; i < std::ssize(numbers); ++i)
    storage.write(&table.contents[i * storage.bytes], numbers[i]);
  return table;
}

/// A row of the texture for each row of pixels. Four complex channels take two texels.
kernel::Grid grid_of_pixels(const Slot& slot) {
  const Index channels = slot.shape.back();
  const Index width = slot.shape[slot.shape.size() - 2] * channels;
  return {width, element_count(slot.shape) / width, std::min<Index>(channels, is_complex(slot.type) ? 2 : 4)};
}

}  // namespace

Slot Slot::table(std::string name, std::span<const double> values, const kernel::StorageType& storage) {
  return rounded_table(std::move(name), values, false, storage);
}

Slot Slot::table(std::string name, std::span<const std::complex<double>> values,
                 const kernel::StorageType& storage) {
  return rounded_table(std::move(name), {reinterpret_cast<const double*>(values.data()), 2 * values.size()},
                       true, storage);
}

int Program::add(Slot slot) {
  slots.push_back(std::move(slot));
  return static_cast<int>(slots.size()) - 1;
}

std::string Program::describe() const {
  const auto names = [&](const std::vector<int>& places) {
    std::string list;
    for (const int place : places) list += (list.empty() ? "" : ", ") + slots[place].name;
    return list;
  };
  std::string text;
  for (const Launch& launch : launches) {
    text += fmt::format("{}{}: {} -> {}", text.empty() ? "" : "\n", launch.kernel.name, names(launch.inputs),
                        names(launch.outputs));
  }
  return text;
}

bool fits_texture(const Limits& limits, const Slot& slot) {
  if (!slot.ends_in_channels) return element_count(slot.shape) <= max_elements(limits, slot.type);
  const kernel::Grid grid = grid_of_pixels(slot);
  return std::max(grid.width / grid.elements_in_texel, grid.height) <= limits.max_texture_size;
}

kernel::Grid texture_grid(const Limits& limits, const Slot& slot) {
  if (!slot.ends_in_channels) return texture_grid(limits, slot.type, slot.shape);
  if (!fits_texture(limits, slot))
    fail(ErrorCode::unsupported, "a picture of the shape {} is too large for {}", to_string(slot.shape),
         limits.name);
  return grid_of_pixels(slot);
}

std::string fragment_shader(const Program& program, const Launch& launch, const Limits& limits) {
  const auto grid_of = [&](int slot) { return texture_grid(limits, program.slots[slot]); };
  std::vector<kernel::Grid> inputs;
  for (const int input : launch.inputs) inputs.push_back(grid_of(input));
  return print_fragment_shader(launch.kernel,
                               {limits.dialect, limits.packed, inputs, grid_of(launch.outputs.at(0))});
}

}  // namespace argand::device
