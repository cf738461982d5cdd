#include "fft/cpu/methods/split_line.hpp"

#include <fmt/core.h>

#include <limits>
#include <map>

#include "base/thread_pool.hpp"

namespace argand::fft::cpu {
namespace {

/// A pass whose whole table would be larger is factored.
bool is_factored(const Caches& caches, Index joined_bytes) {
  return joined_bytes > caches.second_level_bytes / 4;
}

/// The cheapest passes from each span to the whole line.
class SplitSearch {
 public:
  struct Rest {
    double cost;
    int radix;
  };

  SplitSearch(const Planner& planner, const JoiningCosts& costs, Index length)
      : profile_(planner.profile()),
        costs_(costs),
        complex_bytes_(planner.complex_bytes()),
        length_(length) {}

  Rest from(Index span) {
    if (span == length_) return {0, 1};
    if (const auto found = known_.find(span); found != known_.end()) return found->second;
    Rest best{std::numeric_limits<double>::infinity(), 0};
    const Index rest = length_ / span;
    for (int radix = max_butterfly_radix; radix >= 2; --radix) {
      if (rest % radix != 0) continue;
      const Index bytes = span * radix * complex_bytes_;
      const bool factored = is_factored(profile_.caches, bytes);
      const double cost = costs_.vectors(length_) * costs_.joining(radix, span, factored) + call_cost +
                          profile_.trip(length_ * complex_bytes_, bytes) +
                          (factored ? 0 : profile_.trip(length_ * complex_bytes_, 2 * bytes)) +
                          from(span * radix).cost;
      if (cost < best.cost * (1 - 1e-9)) best = {cost, radix};
    }
    return known_[span] = best;
  }

 private:
  const Profile& profile_;
  const JoiningCosts& costs_;
  Index complex_bytes_;
  Index length_;
  std::map<Index, Rest> known_;
};

/// The parameter is the entering radix.
void offer_split_line(Planner& planner, const Request& request, Candidates& candidates) {
  if (request.kind != Kind::complex) return;
  for (const int radix : {16, 8}) {
    candidates.push_back(
        {.cost = cheapest_split_series(planner, request.length, radix).cost, .parameter = radix});
  }
}

template <class Real>
Transforms build_split_line(Planner& planner, const Request& request, const Candidate& candidate) {
  const SplitSeries series =
      cheapest_split_series(planner, request.length, static_cast<int>(candidate.parameter));
  return {std::make_unique<SplitLine<Real>>(*planner.kernels<Real>().lines(), planner.profile().caches,
                                            series.radices)};
}

}  // namespace

extern const Method split_line_method{Scope::line, offer_split_line, build_split_line<float>,
                                      build_split_line<double>};

SplitSeries cheapest_split_series(const Planner& planner, Index length, int entering_radix) {
  const Profile& profile = planner.profile();
  const Index bytes = length * planner.complex_bytes();
  SplitSeries series{std::numeric_limits<double>::infinity(), {}};
  if (length % 8 != 0 || bytes > profile.caches.last_level_bytes) return series;
  const JoiningCosts costs(planner);
  if (!costs.suits(length) || std::isinf(costs.entering(entering_radix, length))) return series;
  SplitSearch search(planner, costs, length);
  const double scattering = 1 + static_cast<double>(cache_line_bytes) /
                                    static_cast<double>(entering_radix * planner.complex_bytes());
  series.cost = costs.vectors(length) * costs.entering(entering_radix, length) + call_cost +
                scattering * profile.trip(bytes, 2 * bytes) + search.from(entering_radix).cost;
  series.cost *= profile.splitting[static_cast<std::size_t>(planner.precision())];
  if (std::isinf(series.cost)) return series;
  series.radices = {entering_radix};
  for (Index span = entering_radix; span < length; span *= series.radices.back())
    series.radices.push_back(search.from(span).radix);
  return series;
}

template <class Real>
SplitLine<Real>::SplitLine(const LineKernels<Real>& kernels, const Caches& caches, const Radices& radices)
    : ComplexLine<Real>(product_of(radices)),
      kernels_(kernels),
      radix_(radices[0]),
      columns_(this->length() / radix_),
      own_prefetch_(this->length() * Index{sizeof(Complex)} > caches.second_level_bytes ? 4 * cache_line_bytes
                                                                                        : 0),
      delay_(delay_packets(kernels, radix_)) {
  order_[0] = digit_reversal(radices);
  for (std::uint32_t& position : order_[0]) position *= sizeof(Complex);
  order_[1] = order_[0];
  std::reverse(order_[1].begin() + 1, order_[1].end());

  const Roots<Real> roots(this->length());
  Index span = radix_;
  for (auto radix = radices.begin() + 1; radix != radices.end(); span *= *radix++) {
    const bool factored = is_factored(caches, span * *radix * Index{sizeof(Complex)});
    passes_.emplace_back(kernels, roots, this->length(), *radix, span,
                         factored ? run_within(span / kernels.lanes) : 0);
  }
  schedule(passes_.size() - 1, 0, caches.first_level_bytes / 2 / Index{sizeof(Complex)});
  last_ = calls_.back().pass;
  calls_.pop_back();
  for (const bool closes : {false, true}) last_kernel_[closes] = passes_.back().kernel(closes);
}

template <class Real>
void SplitLine<Real>::schedule(std::size_t last_pass, Index offset, Index block_points) {
  const Joining<Real>& last = passes_[last_pass];
  const bool descends = last_pass > 1 && last.length() > block_points;
  for (int r = 0; descends && r < last.radix(); ++r)
    schedule(last_pass - 1, offset + r * last.span(), block_points);
  for (std::size_t number = descends ? last_pass : 0; number <= last_pass; ++number) {
    const Joining<Real>& pass = passes_[number];
    calls_.push_back(
        {pass.kernel(false), pass.of_bins(0, pass.span(), last.length() / pass.length()), offset});
  }
}

template <class Real>
Index SplitLine<Real>::scratch_bytes(Direction /*direction*/, bool /*in_place*/, int /*threads*/) const {
  return Work::scratch_for<Complex>(this->length());
}

template <class Real>
ARGAND_INLINE void SplitLine<Real>::enter(const Complex* input, Complex* rows, Index first, Index count,
                                          const Work& work) const {
  const bool inverse = work.inverse();
  const Complex* first_leg = input + (inverse ? this->length() - columns_ : 0) + first;
  const bool has_next = work.next_input != nullptr && own_prefetch_ == 0;
  kernels_.entering[radix_]({.leg = inverse ? -columns_ : columns_,
                             .columns = count,
                             .order = order_[inverse].data() + first,
                             .scale = static_cast<Real>(work.scale),
                             .prefetch = has_next ? bytes_between(first_leg, work.next_input) : own_prefetch_,
                             .coming = has_next ? Coming::line : Coming::legs_and_output},
                            first_leg, rows);
  if (inverse && first == 0) kernels_.multiply(rows, delay_.data(), radix_);
}

template <class Real>
template <bool Closes>
ARGAND_INLINE auto SplitLine<Real>::run(const Complex* input, Complex* output, const Work& work) const
    -> Complex* {
  Complex* rows =
      input != output && starts_cache_line(output) ? output : reinterpret_cast<Complex*>(work.scratch);
  if (work.threads > 1) {
    run_shared(input, rows, Closes ? output : nullptr, work);
    return rows;
  }
  enter(input, rows, 0, columns_, work);
  const bool factored = last_.coarse != nullptr;
  for (const Call& call : calls_) {
    Complex* block = rows + call.offset;
    call.kernel(call.pass, block, block, call.pass.coarse != nullptr ? block : nullptr);
  }
  last_kernel_[Closes](last_, rows, Closes ? output : rows,
                       factored && work.next_output == nullptr ? rows : work.next_output);
  return rows;
}

/// Without an output, the result stays split.
template <class Real>
void SplitLine<Real>::run_shared(const Complex* input, Complex* rows, Complex* output,
                                 const Work& work) const {
  const Index tasks = tasks_per_thread * work.threads;
  const Panels columns{columns_, round_up(divide_up(columns_, tasks), kernels_.lanes), kernels_.lanes};
  parallel_for(columns.count(), work.threads, [&](Index share, int) {
    enter(input, rows, share * columns.width, columns.width_of(share), work);
  });

  // Each leg of the last pass has as many calls, unless a call covers them all.
  const Joining<Real>& last = passes_.back();
  const Index parts = !calls_.empty() && calls_.back().offset > 0 ? last.radix() : 1;
  const Index calls_each = std::ssize(calls_) / parts;
  parallel_for(parts, work.threads, [&](Index part, int) {
    for (const Call& call : std::span(calls_).subspan(part * calls_each, calls_each)) {
      Complex* block = rows + call.offset;
      call.kernel(call.pass, block, block, call.pass.coarse != nullptr ? block : nullptr);
    }
  });

  const Index unit = (last.is_factored() ? last_.run : 1) * kernels_.lanes;
  const Panels bins{last.span(), round_up(divide_up(last.span(), tasks), unit)};
  parallel_for(bins.count(), work.threads, [&](Index share, int) {
    const Index first = share * bins.width;
    last_kernel_[output != nullptr](last.of_bins(first, bins.width_of(share), 1), rows + first,
                                    (output != nullptr ? output : rows) + first,
                                    last.is_factored() ? rows + first : nullptr);
  });
}

template <class Real>
void SplitLine<Real>::transform(const Complex* input, Complex* output, const Work& work) const {
  run<true>(input, output, work);
}

template <class Real>
auto SplitLine<Real>::transform_to_packets(const Complex* input, Complex* output, const Work& work) const
    -> const Complex* {
  return run<false>(input, output, work);
}

template <class Real>
std::string SplitLine<Real>::describe() const {
  Radices radices{radix_};
  for (const Joining<Real>& pass : passes_) radices.push_back(pass.radix());
  return fmt::format("radices {} ({})", describe_product(radices), kernels_.name);
}

template class SplitLine<float>;
template class SplitLine<double>;

}  // namespace argand::fft::cpu
