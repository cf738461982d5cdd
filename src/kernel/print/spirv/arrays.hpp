// How a SPIR-V shader declares, loads and stores one of its arrays, whatever the storage type.
#pragma once

#include <array>

#include "kernel/print/spirv/module.hpp"
#include "kernel/print/spirv/shader.hpp"

namespace argand::kernel::spirv {

/// The parts of an element, in the storage's `number` type. A real one has only the first.
using Parts = std::array<Id, 2>;

class DeclaredArray {
 public:
  /// Throws `Error` for a storage type that it does not know.
  DeclaredArray(Module& module, const Kernel& kernel, Space space, std::size_t number,
                const SpirvTarget& target);

  [[nodiscard]] Parts load(Id index) const;
  void store(Id index, const Parts& parts) const;

 private:
  /// What it is an array of.
  enum class Form {
    elements,
    texels,
    /// f32 pairs, each in a 64-bit integer.
    long_words,
    /// Narrow numbers: several in a word of 32 bits, or each in one of 16.
    words,
    short_words,
  };

  [[nodiscard]] Id pointer(Id index) const;
  [[nodiscard]] Parts taken_apart(Id element) const;
  [[nodiscard]] Parts load_narrow(Id index) const;
  void store_narrow(Id index, const Parts& parts) const;

  Module& module_;
  const Binding& binding_;
  Space space_;
  Form form_ = Form::elements;
  Id number_;
  /// The type of what `form_` names.
  Id unit_ = 0;
  Id array_ = 0;
};

}  // namespace argand::kernel::spirv
