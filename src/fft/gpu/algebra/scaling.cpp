#include "fft/gpu/algebra/scaling.hpp"

namespace argand::fft::algebra {
namespace {

struct Gains {
  Double real;
  Double imag;

  Complex operator()(const Complex& value) const { return times_parts(value, real, imag); }
};

/// `gains_in` is called once for a line, not for each element.
Step amplified(const std::function<Gains(kernel::Builder&)>& gains_in) {
  const auto pull = [=](Context& context, const Source& x) {
    const Gains gains = gains_in(context.builder());
    return Source{x.length, [=](const Integer& n) { return gains(x[n]); },
                  [=](const Integer& n) { return gains(x.padded(n)); },
                  [=](const Integer& n) { return x.pair(n) * gains.real; }};
  };
  const auto push = [=](Context& context, const Sink& y) {
    const Gains gains = gains_in(context.builder());
    return Sink{[=](const Integer& k, const Complex& value, const Getter& others) {
                  y.store(k, gains(value), [&](const Integer& other) { return gains(others(other)); });
                },
                [=](const Integer& k, const Complex& pair) { y.put_pair(k, pair * gains.real); }};
  };
  return {.pull = pull, .push = push, .pairing = Pairing::keeps};
}

}  // namespace

Step conjugated() {
  return amplified([](kernel::Builder&) { return Gains{1, -1}; });
}

Step conjugated_by_sign() {
  return amplified([](kernel::Builder& builder) {
    return Gains{1, builder.parameter<double>(sign_parameter)};
  });
}

Step scaled_by(double factor) {
  return amplified([=](kernel::Builder&) { return Gains{factor, factor}; });
}

Step scaled() {
  return amplified([](kernel::Builder& builder) {
    const Double scale = builder.parameter<double>(scale_parameter);
    return Gains{scale, scale};
  });
}

Step scaled_and_conjugated_by_sign() {
  return amplified([](kernel::Builder& builder) {
    const Double sign = builder.parameter<double>(sign_parameter);
    const Double scale = builder.parameter<double>(scale_parameter);
    return Gains{scale, scale * sign};
  });
}

}  // namespace argand::fft::algebra
