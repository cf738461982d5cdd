#include "fft/cpu/methods/four_step_line.hpp"

#include <fmt/core.h>

#include "base/thread_pool.hpp"
#include "fft/cpu/plan/tuning.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {

template <class Real>
FourStepLine<Real>::FourStepLine(const Passes<Real>& kernels, const Radices& first, const Radices& second,
                                 bool frugal)
    : FourStepLine(kernels, Columns<Real>(kernels, first), Columns<Real>(kernels, second), frugal) {}

template <class Real>
FourStepLine<Real>::FourStepLine(const Passes<Real>& kernels, Columns<Real> first, Columns<Real> second,
                                 bool frugal)
    : ComplexLine<Real>(first.length() * second.length()),
      kernels_(kernels),
      streams_(!frugal && Work::scratch_for<Complex>(this->length()) >= tuning::stream_bytes),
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
  return fmt::format("four-step, radices {} then {} ({})", first_.describe_radices(),
                     second_.describe_radices(), kernels_.name);
}

template class FourStepLine<float>;
template class FourStepLine<double>;

}  // namespace argand::fft::cpu
