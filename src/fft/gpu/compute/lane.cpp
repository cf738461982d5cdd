#include "fft/gpu/compute/lane.hpp"

namespace argand::fft::compute {
namespace {

Complex scaled(const Complex& value, const Double& real_factor, const Double& imag_factor) {
  return {value.real * real_factor, value.imag.is(0) ? value.imag : value.imag * imag_factor};
}

}  // namespace

Complex Strand::load(const Integer& n) const {
  return scaled(memory[start + n * stride], real_factor, imag_factor);
}

Complex Strand::load_padded(const Integer& n) const {
  return scaled(memory.load_if(n < length, start + n * stride), real_factor, imag_factor);
}

Complex Strand::load_pair(const Integer& n) const {
  if (in_pairs) return Complex(memory[start + n]) * real_factor;
  return {load(2 * n).real, load(2 * n + 1).real};
}

void Strand::store(const Integer& k, const Complex& value) const {
  memory.store(start + k * stride, scaled(value, real_factor, imag_factor));
}

void Strand::store_pair(const Integer& k, const Complex& value) const {
  if (in_pairs) return memory.store(start + k, value * real_factor);
  store(2 * k, {value.real, 0});
  store(2 * k + 1, {value.imag, 0});
}

void Lane::store_cropped(const Integer& k, const Complex& value) const {
  builder.branch(k < target.length, [&] { target.store(k, value); });
}

}  // namespace argand::fft::compute
