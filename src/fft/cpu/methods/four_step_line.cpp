#include "fft/cpu/methods/four_step_line.hpp"

#include <fmt/core.h>

#include "base/thread_pool.hpp"
#include "fft/cpu/plan/planner.hpp"
#include "fft/factors.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

/// Both steps read one array and write another.
constexpr double trips = 4;

/// Cycles for each vector: the step itself, and what the columns lose to their strides.
constexpr double twiddled_transpose_cost = 10;

double four_step_cost(const Planner& planner, PassSet& set, Index height, Index width) {
  const Profile& profile = planner.profile();
  const Index bytes = height * width * planner.complex_bytes();
  const double middle =
      set.vectors(width) * static_cast<double>(round_up(height, set.lanes())) * twiddled_transpose_cost;
  return columns_cost(set, height, width) + middle + 6 * call_cost + columns_cost(set, width, height) +
         trips * profile.trip(bytes, 2 * bytes);
}

/// The parameter is the height: the largest divisor up to the square root, or the next if that is close.
/// Panels of very unequal heights would outgrow the cache.
void offer_four_step_line(Planner& planner, const Request& request, Candidates& candidates) {
  const Index length = request.length;
  if (request.kind != Kind::complex || !is_smooth(length, max_loop_radix)) return;
  const std::vector<Index> heights = divisors(length);
  const Index middle = (std::ssize(heights) - 1) / 2;
  const Index lowest = middle > 0 && 2 * heights[middle] <= 3 * heights[middle - 1] ? middle - 1 : middle;
  for (PassSet& set : planner.pass_sets()) {
    if (set.is_too_narrow_for(length)) continue;
    for (Index i = middle; i >= lowest && heights[i] >= std::max(set.lanes(), 2); --i)
      candidates.push_back({four_step_cost(planner, set, heights[i], length / heights[i]), &set, heights[i]});
  }
}

template <class Real>
Transforms build_four_step_line(Planner& planner, const Request& request, const Candidate& candidate) {
  PassSet& set = *candidate.set;
  const Index height = candidate.parameter;
  return {std::make_unique<FourStepLine<Real>>(
      set.passes<Real>(), planner.profile().caches, set.cheapest_radices(height),
      set.cheapest_radices(request.length / height), request.is_frugal)};
}

}  // namespace

extern const Method four_step_line_method{Scope::line, offer_four_step_line, build_four_step_line<float>,
                                          build_four_step_line<double>};

template <class Real>
FourStepLine<Real>::FourStepLine(const Passes<Real>& kernels, const Caches& caches, const Radices& first,
                                 const Radices& second, bool frugal)
    : FourStepLine(kernels, Columns<Real>(kernels, caches, first), Columns<Real>(kernels, caches, second),
                   caches.stream_bytes, frugal) {}

template <class Real>
FourStepLine<Real>::FourStepLine(const Passes<Real>& kernels, Columns<Real> first, Columns<Real> second,
                                 Index stream_bytes, bool frugal)
    : ComplexLine<Real>(first.length() * second.length()),
      kernels_(kernels),
      streams_(!frugal && Work::scratch_for<Complex>(this->length()) >= stream_bytes),
      first_(std::move(first)),
      second_(std::move(second)),
      first_panels_(first_.panels(second_.length())),
      second_panels_(second_.panels(first_.length())),
      buffer_bytes_(std::max(first_.scratch_bytes(first_panels_.widest()),
                             second_.scratch_bytes(second_panels_.widest()))),
      padded_stride_(spread_stride(first_.length(), sizeof(Complex))),
      fine_(first_.length() * first_panels_.widest()),
      coarse_(first_.length() * first_panels_.count()) {
  const Roots<Real> roots(this->length());
  const Index height = first_.length();
  const Index widest = first_panels_.widest();
  for (Index k = 0; k < height; ++k) {
    for (Index j = 0; j < widest; ++j) fine_[k * widest + j] = roots[j * k];
  }
  for (Index panel = 0; panel < first_panels_.count(); ++panel) {
    for (Index k = 0; k < height; ++k) coarse_[panel * height + k] = roots[panel * first_panels_.width * k];
  }
}

template <class Real>
Index FourStepLine<Real>::scratch_bytes(Direction /*direction*/, bool in_place, int threads) const {
  return threads * buffer_bytes_ +
         (in_place || streams_ ? Work::scratch_for<Complex>(second_.length() * padded_stride_) : 0);
}

template <class Real>
void FourStepLine<Real>::transform(const Complex* input, Complex* output, const Work& work) const {
  const Index height = first_.length();
  const Index width = second_.length();
  Work rest = work;
  const bool detour = input == output || streams_;
  Complex* middle = detour ? rest.take<Complex>(width * padded_stride_) : output;
  const Index middle_stride = detour ? padded_stride_ : height;
  const auto work_of = [&](int worker, double scale, const Complex* next_panel) {
    return Work{work.direction, scale, rest.scratch + worker * buffer_bytes_, 1, streams_, next_panel};
  };

  const bool stream = streams_ && are_whole_cache_lines(middle, middle_stride, height);
  parallel_for(first_panels_.count(), work.threads, [&](Index panel, int worker) {
    const Index column = panel * first_panels_.width;
    const Index columns = first_panels_.width_of(panel);
    const auto sums = first_.run_into_buffer(input + column, width, columns,
                                             work_of(worker, work.scale, input + column + columns));
    kernels_.twiddled_transpose({.input = sums.data,
                                 .rows = height,
                                 .width = columns,
                                 .output = middle + column * middle_stride,
                                 .output_stride = middle_stride,
                                 .fine = fine_.data(),
                                 .fine_stride = first_panels_.widest(),
                                 .coarse = coarse_.data() + panel * height,
                                 .conjugate = work.inverse(),
                                 .stream = stream});
  });
  parallel_for(second_panels_.count(), work.threads, [&](Index panel, int worker) {
    const Index column = panel * second_panels_.width;
    const Index columns = second_panels_.width_of(panel);
    second_.run({middle + column, middle_stride, output + column, height, columns},
                work_of(worker, 1, middle + column + columns));
  });
}

template <class Real>
std::string FourStepLine<Real>::describe() const {
  return fmt::format("four-step, radices {} then {} ({})", describe_product(first_.radices()),
                     describe_product(second_.radices()), kernels_.name);
}

template class FourStepLine<float>;
template class FourStepLine<double>;

}  // namespace argand::fft::cpu
