#include "device/program.hpp"

#include <fmt/core.h>

namespace argand::device {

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

std::string fragment_shader(const Program& program, const Launch& launch, const Limits& limits) {
  const auto grid_of = [&](int slot) {
    return texture_grid(limits, program.slots[slot].type, program.slots[slot].shape);
  };
  std::vector<kernel::Grid> inputs;
  for (const int input : launch.inputs) inputs.push_back(grid_of(input));
  return print_fragment_shader(launch.kernel,
                               {limits.dialect, limits.packed, inputs, grid_of(launch.outputs.at(0))});
}

}  // namespace argand::device
