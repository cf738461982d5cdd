// The iteration z ← z² + c, over any number type: SIMD vectors on the CPU, symbolic values on a GPU.
//
// On the CPU nothing here is fused or reordered, so every instruction set gives the same counts. Shader
// compilers may do both. The sums are in the order that Mesa's would give them, so it agrees with the CPU.
//
// This file has no guard and no namespace. Each engine includes it inside a namespace of its own, which is
// how Highway gets one copy for each instruction set.

template <class Number>
struct Orbit {
  Number real;
  Number imag;

  [[gnu::always_inline]] void step(const Orbit& constant) {
    const Number product = real * imag;
    real = (real * real + constant.real) - imag * imag;
    imag = (product + constant.imag) + product;
  }

  /// |z|².
  [[nodiscard, gnu::always_inline]] Number norm() const { return real * real + imag * imag; }
};
