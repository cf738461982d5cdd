// An array as a rule that gives any one of its elements, which is all that a fragment shader can compute.
//
// A formula may be made of others, and their work then fuses into one shader. Drawing a formula keeps its
// values in a texture, and ends the shader there.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/shape.hpp"
#include "fft/gpu/algebra/edges.hpp"

namespace argand::fft::raster {

using algebra::Complex;
using algebra::Numbers;
using algebra::Place;

class Fragment;

struct Formula {
  Shape shape;
  /// The imaginary parts of a real formula are zero.
  Numbers numbers;
  std::function<Complex(Fragment&, const Place&)> at;
  /// What it does after reading its textures, for people to read.
  std::string steps{};
  /// False if a texture that it needs, however indirectly, is too large for the device.
  bool fits = true;
};

/// Where formulas start: a table if it has a `name`, the result of a draw if it has `drawn`, or else the
/// input.
struct Texture {
  Shape shape;
  Numbers numbers;
  /// Only the caller's arrays may have another.
  const kernel::StorageType* storage = &kernel::f32_storage;
  /// Tables with one name are one table.
  std::string name{};
  std::function<algebra::Values()> fill{};
  std::shared_ptr<const Formula> drawn{};
};

/// The formula that reads a texture, or frames of it.
Formula contents_of(Texture texture);
Formula frames_of(Texture texture, const Shape& shape, const Strides& strides);

/// A table seen as a row-major array of this shape.
Formula contents_of(const algebra::Table& table, const Shape& shape);

/// A formula with the same values, which reads them from the result of a draw.
Formula draw(const Formula& formula);

/// The shader of one draw, as it is recorded. It is the one place where the engine reads and writes arrays.
class Fragment final : public algebra::Context {
 public:
  /// `storage` is that of the array that it draws to.
  explicit Fragment(const Formula& formula, const kernel::StorageType* storage = &kernel::f32_storage);

  Complex read(const std::shared_ptr<const Texture>& texture, const kernel::Integer& index);
  Complex entry(const algebra::Table& table, const kernel::Integer& index) override;
  kernel::Builder& builder() override { return builder_; }

  [[nodiscard]] const kernel::Kernel& kernel() const { return kernel_; }
  /// The kernel's inputs.
  [[nodiscard]] const std::vector<std::shared_ptr<const Texture>>& sources() const { return sources_; }
  /// The elements that one fragment reads.
  [[nodiscard]] Index reads() const { return reads_; }

 private:
  kernel::Builder builder_;
  std::vector<std::shared_ptr<const Texture>> sources_;
  std::vector<kernel::Memory<double>> inputs_;
  Index reads_ = 0;
  kernel::Kernel kernel_;
};

}  // namespace argand::fft::raster
