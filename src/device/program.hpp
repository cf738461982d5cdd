// The whole of one computation on a GPU, as plain data. It is made from a problem and `Limits` alone, so it
// can be printed and tested without the device.
#pragma once

#include <string>
#include <vector>

#include "device/limits.hpp"
#include "kernel/kernel.hpp"

namespace argand::device {

/// An array that launches read or write.
struct Slot {
  enum class Role {
    argument,  ///< Given by the caller of each run, in the order of the slots.
    table,     ///< Holds `contents`, and is never written.
    scratch,
  };

  Role role;
  std::string name;
  ElementType type;
  Shape shape;
  std::vector<float> contents{};

  [[nodiscard]] kernel::Binding binding() const { return {name, is_complex(type), element_count(shape)}; }
};

/// Computes every element of one slot from others. Slots are named by their places in `Program::slots`.
struct Launch {
  kernel::Kernel kernel;
  std::vector<int> inputs;
  int output;
};

struct Program {
  std::vector<Slot> slots{};
  /// The names of the numbers given to each run. A kernel gets those whose names it uses.
  std::vector<std::string> parameters{};
  std::vector<Launch> launches{};

  /// Returns the slot's place.
  int add(Slot slot);

  /// The launches, one to a line.
  [[nodiscard]] std::string describe() const;
};

/// The text of one launch, for the textures that `texture_grid` gives its slots.
std::string fragment_shader(const Program& program, const Launch& launch, const Limits& limits);

}  // namespace argand::device
