// An array as a rule that gives any one of its elements, which is all that a fragment shader can compute.
//
// A formula may be made of others, and their work then fuses into one shader. Drawing a formula keeps its
// values in a texture, and ends the shader there.
#pragma once

#include <complex>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/shape.hpp"
#include "fft/gpu/raster/complex.hpp"
#include "kernel/builder.hpp"

namespace argand::fft::raster {

class Fragment;

/// One index for each axis.
using Place = std::vector<kernel::Integer>;

enum class Numbers { real, complex };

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

using Table = std::vector<std::complex<float>>;

/// Where formulas start: a table if it has `fill`, the result of a draw if it has `drawn`, or else the input.
struct Texture {
  Shape shape;
  Numbers numbers;
  /// Tables with one name are one table.
  std::string name{};
  std::function<Table()> fill{};
  std::shared_ptr<const Formula> drawn{};
};

/// The formula that reads a texture.
Formula contents_of(Texture texture);

/// `fill` is called once, and only for a program that the device can hold.
inline Formula table(std::string name, const Shape& shape, std::function<Table()> fill) {
  return contents_of({shape, Numbers::complex, std::move(name), std::move(fill)});
}

/// A formula with the same values, which reads them from the result of a draw.
Formula draw(const Formula& formula);

/// The shader of one draw, as it is recorded.
class Fragment {
 public:
  explicit Fragment(const Formula& formula);

  Complex read(const std::shared_ptr<const Texture>& texture, const Place& place);
  kernel::Real parameter(const std::string& name) { return builder_.parameter(name); }

  [[nodiscard]] const kernel::Kernel& kernel() const { return kernel_; }
  /// The kernel's inputs.
  [[nodiscard]] const std::vector<std::shared_ptr<const Texture>>& sources() const { return sources_; }
  /// The elements that one fragment reads.
  [[nodiscard]] Index reads() const { return reads_; }

 private:
  kernel::Builder builder_;
  std::vector<std::shared_ptr<const Texture>> sources_;
  std::vector<kernel::Memory<float>> inputs_;
  Index reads_ = 0;
  kernel::Kernel kernel_;
};

}  // namespace argand::fft::raster
