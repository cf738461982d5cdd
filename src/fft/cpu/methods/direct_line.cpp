#include "fft/cpu/methods/direct_line.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/thread_pool.hpp"
#include "fft/cpu/plan/planner.hpp"
#include "fft/factors.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

/// Up to here a line's first twiddles are one table. Beyond, two small ones cost less than its cache misses
/// and its making.
Index full_twiddle_bytes(const Caches& caches) {
  return std::min<Index>(caches.second_level_bytes / 4, 128 << 10);
}

/// Up to here a line counts as near the core, so that aligned scratch is quicker than a misaligned output.
Index near_bytes(const Caches& caches) { return 2 * caches.second_level_bytes; }

/// Cycles for each vector, for working in padded rows and copying out of them.
constexpr double unpadding_cost = 0.3;

/// Cycles that each row pays in each pass for loops and twiddles.
constexpr double row_cost = 14;

/// Each pass works on blocks about this much shorter than the next one's.
constexpr Index usual_radix = 8;

/// What a lone column pass costs more than an opening one, for each vector.
constexpr double lone_pass_cost = 0.6;

/// For each vector. A packet that is part of a cache line has it fetched again for each of the others.
double crowding_of(const Planner& planner, PassSet& set, int first_radix, Index rest) {
  const Caches& caches = planner.profile().caches;
  Index leg_bytes = first_radix * planner.complex_bytes();
  if (leg_bytes * rest % (8 * caches.aliasing_bytes) != 0) return 0;
  double cost = caches.crowding_cost(first_radix, rest * planner.complex_bytes()) / 2;
  for (const int radix : set.cheapest_radices(rest)) {
    cost += caches.crowding_cost(radix, leg_bytes);
    leg_bytes *= radix;
  }
  return set.lanes() * planner.complex_bytes() < cache_line_bytes ? 2 * cost : cost;
}

double direct_cost(const Planner& planner, PassSet& set, int first_radix, Index rest) {
  const Profile& profile = planner.profile();
  const PassSet::Series later = set.cheapest_series(rest);
  const auto padding = static_cast<double>(round_up(first_radix, set.lanes()) - first_radix);
  const double first_pass = first_radix * set.transposing(first_radix) + (set.lanes() > 4 ? padding : 0);

  const Index bytes = first_radix * rest * planner.complex_bytes();
  double trips = profile.trip(bytes, bytes <= full_twiddle_bytes(profile.caches) ? 3 * bytes : 2 * bytes);
  for (Index block = 2 * bytes; block > profile.caches.first_level_bytes; block /= usual_radix)
    trips += profile.trip(bytes, block);
  if (std::isinf(later.cost)) return later.cost;
  const double extras = crowding_of(planner, set, first_radix, rest) +
                        (later.count == 1 ? lone_pass_cost : 0) + (padding > 0 ? unpadding_cost : 0);
  const double rows = row_cost * later.count / static_cast<double>(first_radix * planner.complex_bytes());
  return set.vectors(rest) * first_pass + trips +
         set.vectors(first_radix) * static_cast<double>(rest) * (later.cost + rows + extras) +
         (2 + 1.5 * later.count) * call_cost;
}

/// The parameter is the first radix. Both it and the rest must fill a packet.
void offer_direct_line(Planner& planner, const Request& request, Candidates& candidates) {
  const Index length = request.length;
  if (request.kind != Kind::complex ||
      length * planner.complex_bytes() > planner.profile().caches.last_level_bytes ||
      !is_smooth(length, max_loop_radix))
    return;
  const bool is_long = length * planner.complex_bytes() > 4 * full_twiddle_bytes(planner.profile().caches);
  for (PassSet& set : planner.pass_sets()) {
    if (set.is_too_narrow_for(length)) continue;
    const int least = std::max(set.lanes(), 2);
    for (int radix = least; radix <= max_butterfly_radix && radix * least <= length; ++radix) {
      if (length % radix != 0 || !set.can_transpose(radix) || (is_long && !can_factor(radix, set.lanes())))
        continue;
      candidates.push_back({direct_cost(planner, set, radix, length / radix), &set, radix});
    }
  }
}

template <class Real>
Transforms build_direct_line(Planner& planner, const Request& request, const Candidate& candidate) {
  const auto radix = static_cast<int>(candidate.parameter);
  return {std::make_unique<DirectLine<Real>>(candidate.set->passes<Real>(), planner.profile().caches, radix,
                                             candidate.set->cheapest_radices(request.length / radix))};
}

/// The roots w^(jk) of the first `kept` lanes of each packet, in both directions. A spare packet follows,
/// because kernels read a little past the end.
template <class Real>
std::array<AlignedArray<std::complex<Real>>, 2> packet_roots(const Roots<Real>& roots, int radix, Index count,
                                                             int lanes, int kept) {
  using Table = AlignedArray<std::complex<Real>>;
  const Index size = (divide_up(count, lanes) * (radix - 1) + 1) * kept;
  std::array tables{Table(size), Table(size)};
  std::complex<Real>* entry = tables[0].data();
  for (Index next = 0; next < count; next += lanes) {
    const Index first = std::min(next, count - lanes);
    for (int k = 1; k < radix; ++k) {
      for (Index j = first; j < first + kept; ++j) *entry++ = roots[j * k];
    }
  }
  std::fill_n(entry, kept, 0);
  for (Index i = 0; i < size; ++i) tables[1][i] = std::conj(tables[0][i]);
  return tables;
}

}  // namespace

extern const Method direct_line_method{Scope::line, offer_direct_line, build_direct_line<float>,
                                       build_direct_line<double>};

template <class Real>
std::array<AlignedArray<std::complex<Real>>, 2> transposing_twiddles(int lanes, const Roots<Real>& roots,
                                                                     int radix, Index count) {
  return packet_roots(roots, radix, count, lanes, lanes);
}

template <class Real>
DirectLine<Real>::DirectLine(const Passes<Real>& kernels, const Caches& caches, int first_radix,
                             const Radices& rest)
    : DirectLine(kernels, caches, first_radix, Columns<Real>(kernels, caches, rest)) {}

template <class Real>
DirectLine<Real>::DirectLine(const Passes<Real>& kernels, const Caches& caches, int first_radix,
                             Columns<Real> columns)
    : ComplexLine<Real>(first_radix * columns.length()),
      kernels_(kernels),
      radix_(first_radix),
      stride_(round_up(first_radix, kernels.lanes)),
      realigns_(Work::scratch_for<Complex>(this->length()) <= near_bytes(caches)),
      columns_(std::move(columns)),
      group_(stride_ == radix_ && !columns_.has_one_pass()
                 ? caches.lines_in_group(Work::scratch_for<Complex>(this->length()))
                 : 1) {
  const Roots<Real> roots(this->length());
  const bool in_full = Work::scratch_for<Complex>(this->length()) <= full_twiddle_bytes(caches) ||
                       !can_factor(radix_, kernels.lanes);
  twiddles_ = transposing_twiddles(kernels.lanes, roots, radix_, in_full ? columns_.length() : kernels.lanes);
  for (auto& table : twiddles_) to_inner_layout(kernels, table.data(), table.size());
  if (!in_full) coarse_ = packet_roots(roots, radix_, columns_.length(), kernels.lanes, 1);
  order_[0] = columns_.positions();
  for (std::uint32_t& position : order_[0]) position *= stride_ * sizeof(Complex);
  order_[1] = order_[0];
  std::reverse(order_[1].begin() + 1, order_[1].end());
}

template <class Real>
Index DirectLine<Real>::scratch_bytes(Direction /*direction*/, bool in_place, int threads) const {
  const bool detours = in_place || realigns_ || stride_ != radix_;
  return threads * columns_.loop_bytes() +
         (detours ? Work::scratch_for<Complex>(stride_ * columns_.length()) : 0);
}

template <class Real>
ARGAND_INLINE TransposingPass<Real> DirectLine<Real>::first_pass(const Complex* input, Complex* rows,
                                                                 const Work& work) const {
  const int way = work.inverse() ? 1 : 0;
  return {.input = input,
          .length = columns_.length(),
          .output = rows,
          .order = order_[way].data(),
          .begin = 0,
          .end = columns_.length(),
          .inverse = work.inverse(),
          .scale = static_cast<Real>(work.scale),
          .twiddles = twiddles_[way].data(),
          .coarse = coarse_[way].data(),
          .prefetch = work.next_input != nullptr ? bytes_between(input, work.next_input) : 0};
}

template <class Real>
void DirectLine<Real>::run(const Batch& lines, const Work& work) const {
  const Index length = this->length();
  if (group_ == 1 || lines.input == lines.output || lines.output_stride != length ||
      !starts_cache_line(lines.output))
    return LineTransform::run(lines, work);
  for_each_group<Complex, Complex>(lines, group_, work,
                                   [&](const Complex* input, Complex* output, Index count, const Work& own) {
                                     TransposingPass<Real> pass = first_pass(input, output, own);
                                     for (Index line = 0; line < count; ++line) {
                                       pass.input = input + line * lines.input_stride;
                                       pass.output = output + line * length;
                                       kernels_.transposing[radix_](pass);
                                     }
                                     columns_.run_on_stack({output, stride_, stride_}, count, own);
                                   });
}

template <class Real>
void DirectLine<Real>::transform(const Complex* input, Complex* output, const Work& work) const {
  const std::size_t vector_bytes = kernels_.vector_bytes > 0 ? kernels_.vector_bytes : sizeof(Complex);
  const bool misaligned = (reinterpret_cast<std::uintptr_t>(output) & (vector_bytes - 1)) != 0;
  const bool detour = input == output || stride_ != radix_ || (realigns_ && misaligned);
  Complex* rows =
      detour ? reinterpret_cast<Complex*>(work.scratch + work.threads * columns_.loop_bytes()) : output;
  const TransposingPass<Real> whole = first_pass(input, rows, work);
  if (work.threads == 1 || whole.coarse == nullptr) {
    kernels_.transposing[radix_](whole);
  } else {
    const Index tasks = tasks_per_thread * work.threads;
    const Panels shares{whole.length, round_up(divide_up(whole.length, tasks), kernels_.lanes),
                        kernels_.lanes};
    parallel_for(shares.count(), work.threads, [&](Index share, int) {
      TransposingPass<Real> part = whole;
      part.begin = share * shares.width;
      part.end = part.begin + shares.width_of(share);
      part.coarse += part.begin / kernels_.lanes * (radix_ - 1);
      kernels_.transposing[radix_](part);
    });
  }
  columns_.run_on_ordered({rows, stride_, stride_}, {output, radix_, radix_}, work);
}

template <class Real>
std::string DirectLine<Real>::describe() const {
  return fmt::format("radices {}*{} ({})", radix_, describe_product(columns_.radices()), kernels_.name);
}

template std::array<AlignedArray<std::complex<float>>, 2> transposing_twiddles(int, const Roots<float>&, int,
                                                                               Index);
template std::array<AlignedArray<std::complex<double>>, 2> transposing_twiddles(int, const Roots<double>&,
                                                                                int, Index);
template class DirectLine<float>;
template class DirectLine<double>;

}  // namespace argand::fft::cpu
