#include "fft/cpu/columns.hpp"

#include <fmt/format.h>

#include "base/thread_pool.hpp"
#include "fft/cpu/tuning.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

int kernel_index(int radix) { return radix <= max_butterfly_radix ? radix : 0; }

template <class Real>
AlignedArray<std::complex<Real>> loop_matrix(int radix) {
  if (radix <= max_butterfly_radix) return {};
  std::vector<std::complex<Real>> roots(radix);
  for (int k = 0; k < radix; ++k) roots[k] = static_cast<std::complex<Real>>(unit_root(-k, radix));
  const int half = radix / 2;
  AlignedArray<std::complex<Real>> matrix(round_up(half, loop_radix_group) * half);
  std::complex<Real>* entry = matrix.data();
  for (int group = 1; group <= half; group += loop_radix_group) {
    for (int j = 1; j <= half; ++j) {
      for (int k = group; k < group + loop_radix_group; ++k) *entry++ = roots[j * k % radix];
    }
  }
  return matrix;
}

}  // namespace

template <class Real>
Columns<Real>::Columns(const Kernels<Real>& kernels, const Radices& radices)
    : kernels_(kernels), opening_kernel_(kernels.opening_pass[kernel_index(radices.front())]), order_{0} {
  for (const int radix : radices) length_ *= radix;
  const Roots<Real> roots(radices.size() > 1 ? length_ : 1);
  Index span = 1;
  for (const int radix : radices) {
    const Index blocks = length_ / span / radix;
    AlignedArray<Complex> twiddles(passes_.empty() ? 0 : span * (radix - 1));
    if (!passes_.empty()) {
      for (Index k = 0; k < span; ++k) {
        for (int r = 1; r < radix; ++r) twiddles[k * (radix - 1) + r - 1] = roots[k * r * blocks];
      }
      std::vector<std::uint32_t> longer(order_.size() * radix);  // This pass's digit is the lowest of a row.
      for (std::size_t j = 0; j < order_.size(); ++j) {
        for (int r = 0; r < radix; ++r)
          longer[j * radix + r] = static_cast<std::uint32_t>(order_[j] + r * span);
      }
      order_ = std::move(longer);
    }
    passes_.push_back({radix, span, blocks, kernels.twiddle_pass[kernel_index(radix)], std::move(twiddles),
                       loop_matrix<Real>(radix)});
    span *= radix;
  }
}

template <class Real>
std::vector<std::uint32_t> Columns<Real>::positions() const {
  std::vector<std::uint32_t> all;
  all.reserve(length_);
  for (int leg = 0; leg < passes_.front().radix; ++leg) {
    for (const std::uint32_t first : order_) all.push_back(first + leg);
  }
  return all;
}

template <class Real>
Panels Columns<Real>::panels(Index columns) const {
  return {columns, tuning::panel_bytes(length_) / static_cast<Index>(sizeof(Complex)), kernels_.lanes};
}

template <class Real>
Index Columns<Real>::scratch_bytes(Index panel_width) const {
  return Work::scratch_for<Complex>(length_ * round_up(panel_width, kernels_.lanes));
}

template <class Real>
std::string Columns<Real>::describe_radices() const {
  Radices radices;
  for (const Pass& pass : passes_) radices.push_back(pass.radix);
  return fmt::format("{}", fmt::join(radices, "*"));
}

template <class Real>
std::string Columns<Real>::describe() const {
  return fmt::format("radices {} ({})", describe_radices(), kernels_.name);
}

template <class Real>
auto Columns<Real>::buffer_in(const Work& work, Index width) const -> Rows {
  const Index padded = (width + kernels_.lanes - 1) & -kernels_.lanes;
  return {reinterpret_cast<Complex*>(work.scratch), padded, padded};
}

template <class Real>
void Columns<Real>::gather(const Complex* input, Index stride, Index width, const Rows& target,
                           const Work& work) const {
  const Pass& pass = passes_.front();
  const Index step = work.inverse() ? -stride : stride;
  const bool prefetch = pass.blocks > tuning::prefetched_rows && stride != width;
  opening_kernel_({.input = work.inverse() ? input + length_ * stride : input,
                   .first_input = input,
                   .input_step = step,
                   .input_leg = step * pass.blocks,
                   .output = target.data,
                   .output_stride = target.stride,
                   .order = order_.data(),
                   .butterflies = pass.blocks,
                   .input_width = width,
                   .output_width = target.width,
                   .scale = static_cast<Real>(work.scale),
                   .prefetch = prefetch ? tuning::prefetched_rows * step : 0,
                   .radix = pass.radix,
                   .matrix = pass.matrix.data()});
}

template <class Real>
inline void Columns<Real>::run_pass(const Job& job, std::size_t number, Index row, Index blocks,
                                    Index butterflies) const {
  const Pass& pass = passes_[number];
  const Rows& target = pass.blocks == 1 ? job.output : job.buffer;
  const Complex* input = job.buffer.data + row * job.buffer.stride;
  Complex* output = target.data + row * target.stride;
  if (number == 0) {
    return opening_kernel_({input, input, pass.radix * job.buffer.stride, job.buffer.stride, output,
                            target.stride, nullptr, blocks, job.buffer.width, target.width, job.scale, 0,
                            pass.radix, pass.matrix.data()});
  }
  const Index first_butterfly = butterflies == pass.span ? 0 : row % pass.span;
  pass.kernel({input, job.buffer.stride, output, target.stride, target.width, pass.span, butterflies, blocks,
               pass.twiddles.data() + first_butterfly * (pass.radix - 1), pass.radix, pass.matrix.data()});
}

template <class Real>
void Columns<Real>::run_block(const Job& job, std::size_t last_pass, Index row) const {
  const Pass& last = passes_[last_pass];
  const Index bytes = last.span * last.radix * job.buffer.stride * static_cast<Index>(sizeof(Complex));
  if (bytes > tuning::block_bytes && last_pass > job.first_pass) {
    for (int r = 0; r < last.radix; ++r) run_block(job, last_pass - 1, row + r * last.span);
    return run_pass(job, last_pass, row, 1, last.span);
  }
  for (std::size_t number = job.first_pass; number <= last_pass; ++number) {
    const Pass& pass = passes_[number];
    run_pass(job, number, row, last.blocks == 1 ? pass.blocks : pass.blocks / last.blocks, pass.span);
  }
}

template <class Real>
void Columns<Real>::run_on_ordered(const Rows& buffer, const Rows& output, Real scale, int threads) const {
  const Job job{buffer, output, 0, scale};
  std::size_t split = passes_.size() - 1;
  if (threads == 1) return run_block(job, split, 0);

  // Threads take whole blocks while there are enough, and then shares of each block's butterflies.
  const Index tasks = tuning::tasks_per_thread * threads;
  while (split > 0 && passes_[split].blocks < tasks) --split;
  parallel_for(passes_[split].blocks, threads, [&](Index block, int) {
    run_block(job, split, block * passes_[split].span * passes_[split].radix);
  });
  for (std::size_t number = split + 1; number < passes_.size(); ++number) {
    const Pass& pass = passes_[number];
    const Panels shares{pass.span, divide_up(pass.span, tasks)};
    parallel_for(pass.blocks * shares.count(), threads, [&](Index task, int) {
      const Index share = task % shares.count();
      const Index row = task / shares.count() * pass.span * pass.radix + share * shares.width;
      run_pass(job, number, row, 1, shares.width_of(share));
    });
  }
}

template <class Real>
void Columns<Real>::transform(const Complex* input, Index stride, Index width, const Rows& output,
                              const Work& work) const {
  if (passes_.size() == 1) return gather(input, stride, width, output, work);
  const Rows buffer = buffer_in(work, width);
  gather(input, stride, width, buffer, work);
  run_block({buffer, output, 1, 1}, passes_.size() - 1, 0);
}

template <class Real>
auto Columns<Real>::run_into_buffer(const Complex* input, Index stride, Index width, const Work& work) const
    -> Rows {
  const Rows buffer = buffer_in(work, width);
  transform(input, stride, width, buffer, work);
  return buffer;
}

template <class Real>
void Columns<Real>::run(const Batch& columns, const Work& work) const {
  const auto* input = static_cast<const Complex*>(columns.input);
  const Rows output{static_cast<Complex*>(columns.output), columns.output_stride, columns.count};
  const bool stream = work.beyond_cache && input != output.data && passes_.size() > 1 &&
                      are_whole_cache_lines(output.data, output.stride, output.width);
  // A lone pass in place would read the overlap of its last two packets after it has written it.
  const bool rereads = passes_.size() == 1 && input == output.data && output.width % kernels_.lanes != 0;
  if (!stream && !rereads) return transform(input, columns.input_stride, output.width, output, work);

  const Rows result = run_into_buffer(input, columns.input_stride, output.width, work);
  if (stream) return kernels_.stream_rows(result.data, output.data, output.stride, length_, output.width);
  kernels_.opening_pass[1]({result.data, result.data, result.stride, 0, output.data, output.stride, nullptr,
                            length_, result.width, output.width, 1, 0, 1, nullptr});
}

template class Columns<float>;
template class Columns<double>;

}  // namespace argand::fft::cpu
