// How each dialect of GLSL spells things. What stands around a kernel depends on the shader stage.
#pragma once

#include <string>
#include <string_view>

#include "kernel/print/c_family.hpp"
#include "kernel/print/dialect.hpp"

namespace argand::kernel {

class Glsl : public CFamily {
 public:
  explicit Glsl(Dialect dialect) : dialect_(dialect) {}

  /// The version, and the precision of everything.
  [[nodiscard]] std::string_view preamble() const;
  /// The functions that `quotient` and `remainder` call.
  [[nodiscard]] std::string_view helpers() const;

  [[nodiscard]] std::string_view type(Type type) const override;
  [[nodiscard]] std::string integer(Index value) const override;
  [[nodiscard]] std::string real(double value, Type of) const override;
  [[nodiscard]] std::string pair(Type of, std::string_view real, std::string_view imag) const override;
  [[nodiscard]] std::string convert(Type to, std::string_view value) const override;
  [[nodiscard]] std::string quotient(std::string_view dividend, Index divisor) const override;
  [[nodiscard]] std::string remainder(std::string_view dividend, Index divisor) const override;
  [[nodiscard]] Library library(Type of_operands) const override;
  [[nodiscard]] const Spellings& spellings(const StorageType& storage) const override { return storage.glsl; }
  [[nodiscard]] std::string barrier() const override { return "memoryBarrierShared(); barrier();"; }

 private:
  Dialect dialect_;
};

}  // namespace argand::kernel
