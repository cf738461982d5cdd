#include "fft/cpu/plan/planner.hpp"

#include <bit>
#include <limits>

#include "fft/cpu/methods/cosine_lines.hpp"
#include "fft/cpu/methods/direct_line.hpp"
#include "fft/cpu/methods/four_step_line.hpp"
#include "fft/cpu/methods/halfcomplex_lines.hpp"
#include "fft/cpu/methods/matrix_transform.hpp"
#include "fft/cpu/methods/prime_lines.hpp"
#include "fft/cpu/methods/short_line.hpp"
#include "fft/cpu/plan/tuning.hpp"
#include "fft/factors.hpp"

namespace argand::fft::cpu {
namespace {

/// Longer sums lose accuracy.
constexpr Index longest_by_definition = 63;

/// Narrow kernels win only where wide ones waste most of their lanes.
constexpr Index longest_on_narrow_kernels = 2048;

/// Rader's tables hold 32-bit indices.
constexpr Index longest_rader = Index{1} << 31;

bool suits_matrix(Kind kind, Index length) {
  if (kind == Kind::complex || length < 2) return false;
  return length < tuning::matrix_length;
}

/// It reaches further where the fast algorithm has more to do.
bool suits_half_matrix(Kind kind, Index length) {
  if (kind == Kind::complex || kind == Kind::dct4 || kind == Kind::dst4) return false;
  if (length <= Kernels<float>::longest_short_product) return false;
  if (!is_smooth(logical_length(kind, length), max_butterfly_radix))
    return length <= HalfProduct<float>::longest;
  return length <
         (kind == Kind::real && length % 2 == 0 ? tuning::matrix_length : tuning::half_matrix_length);
}

/// A prime would be one looped butterfly, which gains nothing over half the matrix.
bool suits_halfcomplex(Kind kind, Index length, Index row_bytes) {
  const bool folds = kind == Kind::dct2 || kind == Kind::dct3 || kind == Kind::dst2 || kind == Kind::dst3;
  if (!folds && kind != Kind::real) return false;
  const bool has_fast_line = !folds && length % 4 == 0;
  return length > Kernels<float>::longest_short_product &&
         length * row_bytes <= (has_fast_line ? tuning::even_halfcomplex_bytes : tuning::halfcomplex_bytes) &&
         is_smooth(length, max_loop_radix) && !is_prime(length);
}

}  // namespace

template <class Real>
Planner<Real>::Planner(std::int64_t targets) : kernels_(targets) {
  for (const Kernels<Real>* set : kernels_.all())
    sets_.push_back({&set->passes, set, CostModel(set->passes)});
  if (const Passes<Real>* split = kernels_.split()) sets_.push_back({split, nullptr, CostModel(*split)});
}

/// The cost is infinite if a prime factor is too large.
template <class Real>
auto Planner<Real>::choose_by_factors(Index length) -> Choice {
  Choice best{Method::butterfly, 0, 0, std::numeric_limits<double>::infinity()};
  if (!is_smooth(length, max_loop_radix)) return best;
  const std::vector<Index> factors = divisors(length);
  const bool fits_cache = length * static_cast<Index>(sizeof(std::complex<Real>)) <= tuning::direct_bytes;
  for (std::size_t set = 0; set < sets_.size(); ++set) {
    const Kernels<Real>* kernels = sets_[set].kernels;
    CostModel& costs = sets_[set].costs;
    const int lanes = sets_[set].passes->lanes;
    if (lanes < kernels_.widest().lanes && length > longest_on_narrow_kernels && std::isfinite(best.cost))
      continue;
    const auto consider = [&](Method method, Index parameter, double cost) {
      if (cost < best.cost) best = {method, set, parameter, cost};
    };
    if (lanes == 1 && length <= max_butterfly_radix) {
      consider(Method::butterfly, 0, costs.butterfly(static_cast<int>(length)));
    }
    for (const Codelet& codelet : sets_[set].passes->codelets) {
      if (codelet.length == length)
        consider(Method::codelet, &codelet - sets_[set].passes->codelets, costs.codelet(codelet));
    }
    if (kernels != nullptr && length % 2 != 0 && length / 2 >= lanes && length <= longest_by_definition) {
      consider(Method::by_definition, 0, costs.by_definition(length));
    }
    const Index least = std::max(lanes, 2);
    for (const Index factor : factors) {
      if (fits_cache && factor >= least && factor <= max_butterfly_radix && length / factor >= least) {
        consider(Method::direct, factor, costs.direct(static_cast<int>(factor), length / factor));
      }
    }
    // The two divisors below the square root: panels of very unequal heights would outgrow the cache.
    const auto middle = static_cast<Index>(factors.size() - 1) / 2;
    for (Index i = middle; i >= 0 && i + 2 > middle && factors[i] >= least; --i) {
      if (i < middle && factors[middle] > 1.5 * factors[i]) break;
      consider(Method::four_step, factors[i], costs.four_step(factors[i], length / factors[i]));
    }
  }
  return best;
}

template <class Real>
Index Planner<Real>::fastest_length(Index least) {
  const auto power_of_two = static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(least)));
  Index best = power_of_two;
  double lowest = choose_by_factors(best).cost;
  for (const Index length : seven_smooth_between(least, std::min(power_of_two - 1, least + least / 4 + 4))) {
    if (length > 256 && length % 16 != 0) continue;  // Such lengths never win, and they are the most.
    if (const double cost = choose_by_factors(length).cost; cost < lowest) {
      best = length;
      lowest = cost;
    }
  }
  return best;
}

template <class Real>
auto Planner<Real>::choose(Index length) -> Choice {
  Choice best = choose_by_factors(length);
  if (is_smooth(length, max_butterfly_radix)) return best;
  const CostModel& costs = sets_.front().costs;
  if (length < longest_rader && is_smooth(length - 1, max_loop_radix) && is_prime(length)) {
    const double cost = costs.rader(length) + 2 * choose_by_factors(length - 1).cost;
    if (cost < best.cost) best = {Method::rader, 0, length - 1, cost};
  }
  const Index padded = fastest_length(2 * length - 2);
  const double cost = costs.bluestein(length, padded) + 2 * choose_by_factors(padded).cost;
  return cost < best.cost ? Choice{Method::bluestein, 0, padded, cost} : best;
}

template <class Real>
std::unique_ptr<ComplexLine<Real>> Planner<Real>::build(Index length, const Choice& choice) {
  const Passes<Real>& passes = *sets_[choice.set].passes;
  const Kernels<Real>* kernels = sets_[choice.set].kernels;
  CostModel& costs = sets_[choice.set].costs;
  const Index parameter = choice.parameter;
  switch (choice.method) {
    case Method::butterfly:
      return std::make_unique<ButterflyLine<Real>>(passes, static_cast<int>(length));
    case Method::codelet:
      return std::make_unique<ShortLine<Real>>(passes, passes.codelets[parameter]);
    case Method::by_definition:
      return std::make_unique<ShortLine<Real>>(*kernels, length);
    case Method::direct:
      return std::make_unique<DirectLine<Real>>(passes, static_cast<int>(parameter),
                                                costs.column_radices(length / parameter));
    case Method::four_step:
      return std::make_unique<FourStepLine<Real>>(passes, costs.column_radices(parameter),
                                                  costs.column_radices(length / parameter), frugal_);
    case Method::rader:
      return std::make_unique<RaderLine<Real>>(*kernels, build(parameter, choose_by_factors(parameter)));
    default:
      return std::make_unique<BluesteinLine<Real>>(*kernels, length,
                                                   build(parameter, choose_by_factors(parameter)));
  }
}

template <class Real>
std::unique_ptr<ComplexLine<Real>> Planner<Real>::complex_line(Index length) {
  return build(length, choose(length));
}

template <class Real>
std::unique_ptr<ColumnTransform> Planner<Real>::complex_columns(Index length) {
  constexpr Index typical_width = 16;
  Set& best = *std::min_element(sets_.begin(), sets_.end(), [&](Set& a, Set& b) {
    return a.costs.columns(length, typical_width) < b.costs.columns(length, typical_width);
  });
  return std::make_unique<Columns<Real>>(*best.passes, best.costs.column_radices(length));
}

template <class Real>
RealLine<Real> Planner<Real>::real_line(Index length) {
  return {kernels_.widest(), length, complex_line(RealLine<Real>::inner_length(length))};
}

template <class Real>
std::unique_ptr<LineTransform> Planner<Real>::line(Kind kind, Norm norm, Index length) {
  const Kernels<Real>& kernels = kernels_.widest();
  if (suits_half_matrix(kind, length))
    return std::make_unique<HalfMatrixLine<Real>>(kernels_, kind, norm, length);
  if (suits_matrix(kind, length)) return std::make_unique<MatrixLine<Real>>(kernels_, kind, norm, length);
  switch (kind) {
    case Kind::complex:
      return complex_line(length);
    case Kind::real:
      return std::make_unique<RealLine<Real>>(real_line(length));
    case Kind::dct1:
    case Kind::dst1:
      return std::make_unique<MirroredLine<Real>>(kernels, kind, norm, length,
                                                  real_line(logical_length(kind, length)));
    case Kind::dct4:
    case Kind::dst4:
      return std::make_unique<QuarterShiftedLine<Real>>(kernels, kind, length,
                                                        complex_line(RealLine<Real>::inner_length(length)));
    default:
      return std::make_unique<FoldedLine<Real>>(kernels, kind, norm, length, real_line(length));
  }
}

template <class Real>
AxisPlan Planner<Real>::plan_axis(Kind kind, Norm norm, Index length, bool is_batched) {
  const Kernels<Real>& kernels = kernels_.widest();
  frugal_ = kind != Kind::complex && kind != Kind::real;
  AxisPlan plan;
  plan.line = line(kind, norm, length);
  plan.transpose[0] = kind == Kind::complex ? kernels.transpose_complex : kernels.transpose_real;
  plan.transpose[1] = kind == Kind::real ? kernels.transpose_complex : plan.transpose[0];
  if (!is_batched) return plan;
  const HalfcomplexKernels<Real>* halfcomplex = kernels_.halfcomplex();
  if (halfcomplex != nullptr && suits_halfcomplex(kind, length, halfcomplex->lanes * Index{sizeof(Real)})) {
    auto abreast = std::make_unique<HalfcomplexLines<Real>>(*halfcomplex, kind, norm, length);
    if (kind != Kind::real) plan.columns = std::make_unique<HalfcomplexColumns<Real>>(*abreast);
    plan.abreast = std::move(abreast);
    plan.abreast_gain = length % 2 != 0 ? tuning::odd_abreast_gain : tuning::even_abreast_gain;
  } else if (kind != Kind::real && suits_matrix(kind, length)) {
    plan.columns = std::make_unique<MatrixColumns<Real>>(kernels, kind, norm, length);
  }
  if (kind == Kind::complex && length <= tuning::longest_columns && is_smooth(length, max_loop_radix)) {
    plan.columns = complex_columns(length);
    const Method method = choose(length).method;
    plan.prefers_columns = method == Method::direct
                               ? length * Index{sizeof(std::complex<Real>)} <= tuning::turned_direct_bytes
                               : method != Method::codelet && length <= tuning::turned_complex_length;
  }
  return plan;
}

template class Planner<float>;
template class Planner<double>;

}  // namespace argand::fft::cpu
