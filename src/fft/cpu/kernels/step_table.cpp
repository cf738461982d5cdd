// The loops of fused steps, for one instruction set and precision. See table.cpp. Unlike the other kernels,
// these are left to the compiler's vectoriser, so they have no branches, and know their steps when they can.
#include <type_traits>
#include <utility>

#include "base/halves.hpp"
#include "fft/cpu/step_kernels.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {
namespace {

using Real = ARGAND_REAL;
constexpr bool is_f32 = std::is_same_v<Real, float>;

struct Half {
  std::uint16_t bits;
};
struct UpperHalf {
  std::uint16_t bits;
};

template <class From>
Real widened(From number) {
  if constexpr (std::is_same_v<From, Half>) {
    return from_f16(number.bits);
  } else if constexpr (std::is_same_v<From, UpperHalf>) {
    return from_bf16(number.bits);
  } else {
    return static_cast<Real>(number);
  }
}

template <class To>
void put(To& place, Real number) {
  if constexpr (std::is_same_v<To, Half>) {
    place.bits = to_f16(static_cast<float>(number));
  } else if constexpr (std::is_same_v<To, UpperHalf>) {
    place.bits = to_bf16(static_cast<float>(number));
  } else {
    place = static_cast<To>(number);
  }
}

template <Index Value>
struct Known {
  [[gnu::always_inline]] constexpr operator Index() const { return Value; }
};

/// Stands for the step of a factor that is left out.
struct NoFactor {};

template <class Step>
Real factor_at(const Real* factors, Index i, Step step) {
  if constexpr (std::is_same_v<Step, NoFactor>) {
    return 1;
  } else {
    return factors[i * step];
  }
}

/// Calls `row(from, by, to, from_step, by_step, to_step)` for each row. An element of `from` has `Parts`
/// numbers.
template <class From, class To, Index Parts, class Row>
[[gnu::always_inline]] inline void for_each_row(const Sheet& from, const Sheet& by, const Sheet& to,
                                                Index rows, const Row& row) {
  const auto with = [=](auto from_step, auto by_step, auto to_step) {
    for (Index i = 0; i < rows; ++i) {
      row(static_cast<const From*>(from.data) + i * from.row, static_cast<const Real*>(by.data) + i * by.row,
          static_cast<To*>(to.data) + i * to.row, from_step, by_step, to_step);
    }
  };
  const bool has_gaps = from.step != Parts || to.step != 1;
  if (by.data == nullptr) {
    has_gaps ? with(from.step, NoFactor{}, to.step) : with(Known<Parts>{}, NoFactor{}, Known<1>{});
  } else if (has_gaps || (by.step != 0 && by.step != Parts)) {
    with(from.step, by.step, to.step);
  } else {
    by.step == 0 ? with(Known<Parts>{}, Known<0>{}, Known<1>{})
                 : with(Known<Parts>{}, Known<Parts>{}, Known<1>{});
  }
}

template <class From, class To>
void convert(const Sheet& from, const Sheet& by, const Sheet& to, Index rows, Index length) {
  for_each_row<From, To, 1>(from, by, to, rows,
                            [=](const From* __restrict x, const Real* __restrict factors, To* __restrict y,
                                auto x_step, auto by_step, auto y_step) {
#pragma GCC unroll 2
                              for (Index i = 0; i < length; ++i)
                                put(y[i * y_step], widened(x[i * x_step]) * factor_at(factors, i, by_step));
                            });
}

#if defined(__AVX512F__)
constexpr int vector_bytes = 64;
#elif defined(__AVX2__)
constexpr int vector_bytes = 32;
#else
constexpr int vector_bytes = 16;
#endif
constexpr int vector_lanes = vector_bytes / sizeof(Real);
using Vector [[gnu::vector_size(vector_bytes)]] = Real;

[[gnu::always_inline]] inline Vector vector_at(const Real* numbers) {
  Vector vector;
  __builtin_memcpy(&vector, numbers, sizeof vector);
  return vector;
}

/// The numbers in eight bytes.
constexpr int half_block = 8 / sizeof(Real);

/// The first of the two neighbours that a lane sums, if no shuffle leaves its block of 16 bytes.
constexpr int first_of_pair(int lane) {
  return lane / (2 * half_block) * 2 * half_block + lane / half_block % 2 * vector_lanes +
         lane % half_block * 2;
}

/// The lane that has then summed this pair.
constexpr int lane_of_pair(int pair) {
  return pair % (vector_lanes / 2) / half_block * 2 * half_block + pair / (vector_lanes / 2) * half_block +
         pair % half_block;
}

/// The sums of neighbours in two vectors. The vectoriser would take twice the shuffles.
template <int... Lane>
[[gnu::always_inline]] inline Vector sums_of_pairs(Vector low, Vector high,
                                                   std::integer_sequence<int, Lane...> /*lanes*/) {
  const Vector sums = __builtin_shufflevector(low, high, first_of_pair(Lane)...) +
                      __builtin_shufflevector(low, high, (first_of_pair(Lane) + 1)...);
  return __builtin_shufflevector(sums, sums, lane_of_pair(Lane)...);
}

/// For at least a vector of complex numbers.
template <class ByStep>
[[gnu::always_inline]] inline void power_of_pairs(const Real* x, const Real* factors, Real* y, Index length,
                                                  ByStep /*step*/) {
  const auto squares = [=](Index at) {
    Vector parts = vector_at(x + at);
    if constexpr (std::is_same_v<ByStep, Known<2>>) parts *= vector_at(factors + at);
    if constexpr (std::is_same_v<ByStep, Known<0>>) parts *= *factors;
    return parts * parts;
  };
  const auto store_from = [=](Index i) {
    const Vector powers = sums_of_pairs(squares(2 * i), squares(2 * i + vector_lanes),
                                        std::make_integer_sequence<int, vector_lanes>());
    __builtin_memcpy(y + i, &powers, sizeof powers);
  };
  const Index last = length - vector_lanes;
#pragma GCC unroll 2
  for (Index i = 0; i < last; i += vector_lanes) store_from(i);
  store_from(last);
}

struct Power {
  static Real of(Real power) { return power; }
};

struct Magnitude {
  static Real of(Real power) {
    if constexpr (is_f32) {
      return __builtin_sqrtf(static_cast<float>(power));
    } else {
      return static_cast<Real>(__builtin_sqrt(power));
    }
  }
};

/// With power = m·2^e and m between √½ and √2, ln m = 2·(s + s³/3 + s⁵/5 + ...), where s = (m - 1)/(m + 1).
struct Decibels {
  using Bits = std::conditional_t<is_f32, std::uint32_t, std::uint64_t>;
  static constexpr int fraction_bits = is_f32 ? 23 : 52;
  static constexpr int terms = is_f32 ? 5 : 11;
  static constexpr Real least = is_f32 ? 0x1p-126 : 0x1p-1022;
  /// Its last place is 1, so an integer can be written into its fraction.
  static constexpr auto whole = static_cast<Real>(Bits{1} << fraction_bits);

  static Bits bits_of(Real number) { return __builtin_bit_cast(Bits, number); }

  static Real of(Real power) {
    const Bits root_half = bits_of(Real(0.70710678118654752));
    const Bits raised = bits_of(power < least ? least : power) + (bits_of(1) - root_half);
    const Real mantissa = __builtin_bit_cast(Real, (raised & ((Bits{1} << fraction_bits) - 1)) + root_half);
    const Real exponent = __builtin_bit_cast(Real, raised >> fraction_bits | bits_of(whole)) -
                          (whole + static_cast<Real>(bits_of(1) >> fraction_bits));
    const Real s = (mantissa - 1) / (mantissa + 1);
    Real series = 0;
    for (int term = terms - 1; term >= 0; --term)
      series = series * (s * s) + 1 / static_cast<Real>(2 * term + 1);
    const Real decibels = exponent * Real(3.0102999566398120) + s * series * Real(8.6858896380650366);
    return power < static_cast<Real>(__builtin_inf()) ? decibels : power;
  }
};

template <class Rule, Index Parts>
void measure(const Sheet& from, const Sheet& by, const Sheet& to, Index rows, Index length) {
  for_each_row<Real, Real, Parts>(
      from, by, to, rows,
      [=](const Real* __restrict x, const Real* __restrict factors, Real* __restrict y, auto x_step,
          auto by_step, auto y_step) {
        if constexpr (std::is_same_v<decltype(x_step), Known<2>>) {
          if (length >= vector_lanes) {
            power_of_pairs(x, factors, y, length, by_step);
            for (Index i = 0; i < length && !std::is_same_v<Rule, Power>; ++i) y[i] = Rule::of(y[i]);
            return;
          }
        }
        for (Index i = 0; i < length; ++i) {
          const Real real = x[i * x_step] * factor_at(factors, i, by_step);
          const Real imag = x[i * x_step + Parts - 1] * factor_at(factors, i, by_step);
          y[i * y_step] = Rule::of(Parts == 1 ? real * real : real * real + imag * imag);
        }
      });
}

void clear(const Sheet& /*from*/, const Sheet& /*by*/, const Sheet& to, Index rows, Index length) {
  for (Index row = 0; row < rows; ++row)
    __builtin_memset(static_cast<Real*>(to.data) + row * to.row, 0, length * sizeof(Real));
}

template <Index Parts>
void multiply(const Sheet& /*from*/, const Sheet& by, const Sheet& to, Index rows, Index length) {
  const auto with = [=](auto step, auto by_step) {
    for (Index row = 0; row < rows; ++row) {
      Real* __restrict values = static_cast<Real*>(to.data) + row * to.row;
      const Real* __restrict factors = static_cast<const Real*>(by.data) + row * by.row;
      for (Index i = 0; i < length; ++i) {
        const Real real = values[i * step];
        if constexpr (Parts == 1) {
          values[i * step] = real * factors[i * by_step];
        } else {
          const Real imag = values[i * step + 1];
          values[i * step] = real * factors[i * by_step] - imag * factors[i * by_step + 1];
          values[i * step + 1] = real * factors[i * by_step + 1] + imag * factors[i * by_step];
        }
      }
    }
  };
  to.step == Parts&& by.step == Parts ? with(Known<Parts>{}, Known<Parts>{}) : with(to.step, by.step);
}

/// Short sums side by side fill SIMD registers, and lose little to rounding.
template <Index Parts>
void center(const Sheet& /*from*/, const Sheet& /*by*/, const Sheet& to, Index rows, Index length) {
  constexpr Index lanes = 16;
  constexpr Index run = 16 * lanes;
  for (Index row = 0; row < rows; ++row) {
    Real* values = static_cast<Real*>(to.data) + row * to.row;
    const Index count = length * Parts;
    double totals[Parts]{};
    Index done = 0;
    while (done + lanes <= count) {
      Real sums[lanes]{};
      for (const Index end = done + run; done < end && done + lanes <= count; done += lanes) {
        for (Index lane = 0; lane < lanes; ++lane) sums[lane] += values[done + lane];
      }
      for (Index width = lanes / 2; width >= Parts; width /= 2) {
        for (Index lane = 0; lane < width; ++lane) sums[lane] += sums[lane + width];
      }
      for (Index part = 0; part < Parts; ++part) totals[part] += sums[part];
    }
    for (; done < count; ++done) totals[done % Parts] += values[done];
    Real means[Parts];
    for (Index part = 0; part < Parts; ++part)
      means[part] = static_cast<Real>(totals[part] / static_cast<double>(length));
    for (Index i = 0; i < length; ++i) {
      for (Index part = 0; part < Parts; ++part) values[i * Parts + part] -= means[part];
    }
  }
}

template <class From>
constexpr StepKernel load = convert<From, Real>;
template <class To>
constexpr StepKernel store = convert<Real, To>;

}  // namespace

template <class T>
const StepKernels& step_kernels();

template <>
const StepKernels& step_kernels<Real>() {
  // With an array of f64, the arithmetic is f64.
  static constexpr StepKernels table{
      .load = {load<float>, load<Real>, load<Half>, load<UpperHalf>, load<std::int16_t>, load<std::uint8_t>},
      .store = {store<float>, store<Real>, store<Half>, store<UpperHalf>},
      .clear = clear,
      .weigh = multiply<1>,
      .turn = multiply<2>,
      .center = {center<1>, center<2>},
      .measure = {{measure<Power, 1>, measure<Power, 2>},
                  {measure<Magnitude, 1>, measure<Magnitude, 2>},
                  {measure<Decibels, 1>, measure<Decibels, 2>}}};
  return table;
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
