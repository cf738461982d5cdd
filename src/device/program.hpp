// The whole of one computation on a GPU, as plain data. It is made from a problem and `Limits` alone, so it
// can be printed and tested without the device.
#pragma once

#include <span>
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
  /// What the elements are to the computation.
  ElementType type;
  Shape shape;
  std::vector<std::byte> contents{};
  /// How their numbers lie in memory.
  const kernel::StorageType* storage = &storage_of(type);
  /// Whether its last axis, of 2 or 4, lies along the channels of a texel. Only exported plans have such
  /// slots.
  bool ends_in_channels = false;

  /// A table of `float`, `double` or `std::complex` of them.
  template <class T>
  static Slot table(std::string name, const std::vector<T>& values) {
    const auto* bytes = reinterpret_cast<const std::byte*>(values.data());
    return {Role::table,
            std::move(name),
            detail::element_type_of<T>(),
            {std::ssize(values)},
            {bytes, bytes + values.size() * sizeof(T)}};
  }

  /// A table of values that are rounded to a storage type.
  static Slot table(std::string name, std::span<const double> values, const kernel::StorageType& storage);
  static Slot table(std::string name, std::span<const std::complex<double>> values,
                    const kernel::StorageType& storage);

  /// The whole of it. A compute kernel may also bind a part, or take the bytes for another type.
  [[nodiscard]] kernel::Binding binding() const {
    return {name, is_complex(type), element_count(shape), storage, role == Role::table};
  }
};

/// One run of a kernel. Slots are named by their places in `Program::slots`.
struct Launch {
  kernel::Kernel kernel;
  std::vector<int> inputs;
  std::vector<int> outputs;
  /// Where the bindings of a compute kernel start in their slots, in bytes: the inputs, then the outputs.
  /// Empty means all zero.
  std::vector<Index> offsets{};

  [[nodiscard]] Index offset(std::size_t binding) const { return offsets.empty() ? 0 : offsets[binding]; }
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

/// How the slot lies in a texture. Throws `Error`, naming the limit, unless it `fits_texture`.
kernel::Grid texture_grid(const Limits& limits, const Slot& slot);
bool fits_texture(const Limits& limits, const Slot& slot);

/// The text of one launch, for the textures that `texture_grid` gives its slots.
std::string fragment_shader(const Program& program, const Launch& launch, const Limits& limits);

}  // namespace argand::device
