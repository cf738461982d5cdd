#include "fft/cpu/methods/columns.hpp"

#include <fmt/core.h>

#include "base/thread_pool.hpp"
#include "fft/cpu/plan/planner.hpp"
#include "fft/factors.hpp"
#include "fft/roots.hpp"

namespace argand::fft::cpu {
namespace {

/// Taller panels outgrow the caches, so such columns are copied into lines.
constexpr Index longest_columns = 1 << 14;

/// The sets of passes are compared on at most this many columns, or on this many for contiguous lines.
constexpr Index typical_width = 32;

/// Cycles for each vector to turn lines into columns and back.
constexpr double turning_cost = 15;

/// How far ahead strided rows are prefetched: enough to hide a miss, and no further.
constexpr Index prefetched_rows = 2;

/// Cycles for each vector that gathering adds to an opening pass.
constexpr double gathering_cost = 0.6;

void offer_columns(Planner& planner, const Request& request, Candidates& candidates) {
  const Index length = request.length;
  if (request.kind != Kind::complex || length > longest_columns || !is_smooth(length, max_loop_radix)) return;
  const Index width = request.width > 1 ? std::min(request.width, typical_width) : typical_width;
  for (PassSet& set : planner.pass_sets()) {
    if (set.lanes() <= width)
      candidates.push_back({columns_cost(set, length, width) / static_cast<double>(width), &set});
  }
}

template <class Real>
Transforms build_columns(Planner& planner, const Request& request, const Candidate& candidate) {
  const Index length = request.length;
  const Caches& caches = planner.profile().caches;
  Request line = request.complex_line(length);
  line.is_batched = true;
  const double turned = candidate.cost + turning_cost * planner.pass_sets().front().vectors(length);
  return {.columns = std::make_unique<Columns<Real>>(candidate.set->passes<Real>(), caches,
                                                     candidate.set->cheapest_radices(length)),
          .prefers_columns = turned < planner.choose(line).cost &&
                             4 * length * caches.panel_bytes(length) <= caches.second_level_bytes};
}

}  // namespace

extern const Method columns_method{Scope::batch, offer_columns, build_columns<float>, build_columns<double>};

double columns_cost(PassSet& set, Index length, Index width) {
  const PassSet::Series series = set.cheapest_series(length);
  return set.vectors(width) * static_cast<double>(length) * (series.cost + gathering_cost) +
         series.count * call_cost;
}

template <class Real>
AlignedArray<std::complex<Real>> loop_matrix(int radix) {
  std::vector<std::complex<Real>> roots(radix);
  for (int k = 0; k < radix; ++k) roots[k] = static_cast<std::complex<Real>>(unit_root(-k, radix));
  const int half = radix / 2;
  AlignedArray<std::complex<Real>> matrix(round_up(half, loop_radix_group) * half);
  std::complex<Real>* entry = matrix.data();
  for (int k = 1; k <= round_up(half, loop_radix_group); ++k) {
    for (int j = 1; j <= half; ++j) *entry++ = roots[j * k % radix];
  }
  return matrix;
}

template <class Real>
Columns<Real>::Columns(const Passes<Real>& kernels, const Caches& caches, const Radices& radices)
    : ColumnTransform({product_of(radices), sizeof(Complex)}),
      kernels_(kernels),
      length_(product_of(radices)),
      block_bytes_(caches.first_level_bytes),
      aliasing_mask_(caches.aliasing_bytes - 1),
      order_(digit_reversal(radices)) {
  panel_width_ = caches.panel_bytes(length_) / Index{sizeof(Complex)};
  passes_.reserve(radices.size());
  const Roots<Real> roots(radices.size() > 1 ? length_ : 1);
  Index span = 1;
  for (const int radix : radices) {
    const Index blocks = length_ / span / radix;
    AlignedArray<Complex> twiddles(passes_.empty() ? 0 : span * (radix - 1));
    for (Index k = 0; k < span && !passes_.empty(); ++k) {
      for (int r = 1; r < radix; ++r) twiddles[k * (radix - 1) + r - 1] = roots[k * r * blocks];
    }
    const bool is_looped = radix > max_butterfly_radix;
    if (is_looped) loop_bytes_ = std::max(loop_bytes_, Work::scratch_for<Complex>(radix * kernels.lanes));
    passes_.push_back({radix, span, blocks, is_looped ? 0 : radix, std::move(twiddles),
                       is_looped ? loop_matrix<Real>(radix) : AlignedArray<Complex>()});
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
  return {columns, panel_width_, kernels_.lanes};
}

template <class Real>
Index Columns<Real>::scratch_bytes(Index panel_width) const {
  return loop_bytes_ + Work::scratch_for<Complex>(length_ * round_up(panel_width, kernels_.lanes));
}

template <class Real>
std::string Columns<Real>::describe() const {
  return fmt::format("radices {} ({})", describe_product(radices()), kernels_.name);
}

template <class Real>
auto Columns<Real>::buffer_in(const Work& work, Index width) const -> Rows {
  const Index padded = (width + kernels_.lanes - 1) & -kernels_.lanes;
  return {reinterpret_cast<Complex*>(work.scratch + loop_bytes_), padded, padded};
}

template <class Real>
void Columns<Real>::gather(const Complex* input, Index stride, Index width, const Rows& target,
                           const Work& work) const {
  const Pass& pass = passes_.front();
  const Index step = work.inverse() ? -stride : stride;
  const bool prefetch = pass.blocks > prefetched_rows && stride != width;
  kernels_.gathering[pass.kernel]({.input = work.inverse() ? input + length_ * stride : input,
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
                                   .prefetch = prefetch ? prefetched_rows * step : 0,
                                   .loop = {pass.radix, pass.matrix.data(), work.scratch}});
}

template <class Real>
ARGAND_INLINE void Columns<Real>::run_pass(const Job& job, std::size_t number, Index row, Index blocks,
                                           Index butterflies) const {
  const Pass& pass = passes_[number];
  const Rows& buffer = job.buffer;
  const Index first_butterfly = butterflies == pass.span ? 0 : row % pass.span;
  const InnerPass<Real> inner{.rows = buffer.data + row * buffer.stride,
                              .stride = buffer.stride,
                              .width = buffer.width,
                              .span = pass.span,
                              .butterflies = butterflies,
                              .blocks = blocks,
                              .twiddles = pass.twiddles.data() + first_butterfly * (pass.radix - 1),
                              .loop = {pass.radix, pass.matrix.data(), job.loop_scratch},
                              .lookahead = job.lookahead,
                              .prefetch = number < job.prefetching_passes ? job.prefetch : 0,
                              .lag = job.lag};
  if (number == 0) return kernels_.opening[pass.kernel](inner);
  if (pass.blocks > 1 || job.output.data == nullptr) return kernels_.middle[pass.kernel](inner);
  if (job.output.data == buffer.data) return kernels_.closing_in_place[pass.kernel](inner);
  kernels_.closing[pass.kernel](inner, job.output.data + row * job.output.stride, job.output.stride,
                                job.output.width);
}

template <class Real>
void Columns<Real>::run_lone_pass(const Rows& input, const Rows& output, int kernel, const Work& work) const {
  const int radix = kernel == 1 ? 1 : passes_.front().radix;
  kernels_.gathering[kernel](
      {.input = input.data,
       .first_input = input.data,
       .input_step = input.stride,
       .input_leg = input.stride,
       .output = output.data,
       .output_stride = output.stride,
       .butterflies = kernel == 1 ? length_ : 1,
       .input_width = input.width,
       .output_width = output.width,
       .prefetch = work.next_output != nullptr
                       ? bytes_between(input.data, work.next_output) / Index{sizeof(Complex)}
                       : 0,
       .loop = {radix, passes_.front().matrix.data(), work.scratch}});
}

template <class Real>
void Columns<Real>::run_block(const Job& job, std::size_t last_pass, Index row) const {
  const Pass& last = passes_[last_pass];
  const Index bytes = last.span * last.radix * job.buffer.stride * static_cast<Index>(sizeof(Complex));
  if (bytes > block_bytes_ && last_pass > job.first_pass) {
    for (int r = 0; r < last.radix; ++r) run_block(job, last_pass - 1, row + r * last.span);
    return run_pass(job, last_pass, row, 1, last.span);
  }
  for (std::size_t number = job.first_pass; number <= last_pass; ++number) {
    const Pass& pass = passes_[number];
    run_pass(job, number, row, last.blocks == 1 ? pass.blocks : pass.blocks / last.blocks, pass.span);
  }
}

template <class Real>
void Columns<Real>::run_on_ordered(const Rows& buffer, const Rows& output, const Work& work) const {
  const int threads = work.threads;
  if (passes_.size() == 1) return run_lone_pass(buffer, output, passes_.front().kernel, work);
  std::size_t split = passes_.size() - 1;
  if (threads == 1) {
    const Index ahead = work.next_output != nullptr ? bytes_between(buffer.data, work.next_output) : 0;
    const Job job{buffer, output, 0, work.scratch, nullptr, 1, ahead};
    if (length_ * buffer.stride * Index{sizeof(Complex)} > block_bytes_) return run_block(job, split, 0);
    for (std::size_t number = 0; number <= split; ++number)
      run_pass(job, number, 0, passes_[number].blocks, passes_[number].span);
    return;
  }

  // Threads take whole blocks while there are enough. For the later passes a task takes the same rows of
  // every block, and needs nothing from the others, so the data changes cores only once.
  const Index tasks = tasks_per_thread * threads;
  while (split > 0 && passes_[split].blocks < tasks) --split;
  const Index rows = length_ / passes_[split].blocks;
  const auto job_of = [&](int worker) { return Job{buffer, output, 0, work.scratch + worker * loop_bytes_}; };
  parallel_for(passes_[split].blocks, threads,
               [&](Index block, int worker) { run_block(job_of(worker), split, block * rows); });
  const Panels shares{rows, divide_up(rows, tasks)};
  parallel_for(shares.count(), threads, [&](Index share, int worker) {
    for (std::size_t number = split + 1; number < passes_.size(); ++number) {
      const Pass& pass = passes_[number];
      for (Index block = 0; block < length_; block += pass.span * pass.radix) {
        for (Index row = block; row < block + pass.span; row += rows)
          run_pass(job_of(worker), number, row + share * shares.width, 1, shares.width_of(share));
      }
    }
  });
}

template <class Real>
void Columns<Real>::run_on_stack(const Rows& buffers, Index stack, const Work& work) const {
  const Index ahead = work.next_output != nullptr ? bytes_between(buffers.data, work.next_output) : 0;
  const Job job{buffers, buffers, 0, work.scratch, nullptr, 1, ahead};
  for (std::size_t number = 0; number < passes_.size(); ++number)
    run_pass(job, number, 0, stack * passes_[number].blocks, passes_[number].span);
}

template <class Real>
void Columns<Real>::split_and_open(const Rows& rows, Index first_row, Index butterflies,
                                   const Job& job) const {
  const Pass& pass = passes_.front();
  Complex* first = rows.data + first_row * rows.stride;
  kernels_.gathering[pass.kernel]({.input = first,
                                   .first_input = first,
                                   .input_step = pass.radix * rows.stride,
                                   .input_leg = rows.stride,
                                   .output = first,
                                   .output_stride = rows.stride,
                                   .butterflies = butterflies,
                                   .input_width = rows.width,
                                   .output_width = rows.width,
                                   .prefetch = job.prefetch / Index{sizeof(Complex)},
                                   .loop = {pass.radix, pass.matrix.data(), job.loop_scratch}});
}

template <class Real>
void Columns<Real>::run_in_place(const Rows& rows, const Part& part, std::byte* scratch) const {
  const Index span = passes_[part.first_pass].span;
  const Pass& last = passes_[part.last_pass];
  const bool is_halved = part.last_pass > part.first_pass;
  Job job{rows,
          rows,
          0,
          scratch,
          nullptr,
          part.first_pass + 2,
          part.prefetch,
          is_halved ? kernels_.lanes * Index{sizeof(Complex)} / 2 : 0};
  for (std::size_t number = part.first_pass; number <= part.last_pass; ++number) {
    const Pass& pass = passes_[number];
    const Index blocks = pass.blocks / last.blocks;
    if (number == 0 && kernels_.is_split) {
      split_and_open(rows, part.first_row, blocks, job);
      job.prefetch = 0;
      continue;
    }
    if (part.butterflies == span) run_pass(job, number, part.first_row, blocks, pass.span);
    for (Index row = 0; part.butterflies < span && row < pass.span; row += span)
      run_pass(job, number, part.first_row + row, blocks, part.butterflies);
    if (job.prefetch != 0) job.prefetch += rows.width * Index{sizeof(Complex)} / 2;
  }
}

template <class Real>
Radices Columns<Real>::radices() const {
  Radices all;
  for (const Pass& pass : passes_) all.push_back(pass.radix);
  return all;
}

template <class Real>
Lookahead Columns<Real>::lookahead(const Work& work, Index stride, Index width, bool closes_in_place) const {
  Index steps = 0;
  for (std::size_t number = 1; number + (closes_in_place ? 0 : 1) < passes_.size(); ++number) {
    steps += passes_[number].span * passes_[number].blocks;
  }
  constexpr Index bytes = sizeof(Complex);
  return {work.next_input, work.next_output, stride * bytes,
          width * bytes,   length_,          divide_up(length_, std::max<Index>(steps, 1))};
}

template <class Real>
void Columns<Real>::run_gathered(const Rows& buffer, const Rows& output, Index input_stride,
                                 const Work& work) const {
  if (work.next_input == nullptr || (input_stride * sizeof(Complex) & aliasing_mask_) == 0)
    return run_block({buffer, output, 1, work.scratch}, passes_.size() - 1, 0);
  Lookahead ahead = lookahead(work, input_stride, buffer.width, output.data == nullptr);
  run_block({buffer, output, 1, work.scratch, &ahead}, passes_.size() - 1, 0);
}

template <class Real>
auto Columns<Real>::run_into_buffer(const Complex* input, Index stride, Index width, const Work& work) const
    -> Rows {
  const Rows buffer = buffer_in(work, width);
  gather(input, stride, width, buffer, work);
  run_gathered(buffer, {}, stride, work);
  return buffer;
}

template <class Real>
void Columns<Real>::run(const Batch& columns, const Work& work) const {
  const auto* input = static_cast<const Complex*>(columns.input);
  const Index stride = columns.input_stride;
  const Rows output{static_cast<Complex*>(columns.output), columns.output_stride, columns.count};
  if (passes_.size() == 1) {
    // In place, the pass would read the overlap of its last two packets after it has written it.
    if (input != output.data || output.width % kernels_.lanes == 0)
      return gather(input, stride, output.width, output, work);
    return run_lone_pass(run_into_buffer(input, stride, output.width, work), output, 1, work);
  }
  if (work.beyond_cache && input != output.data &&
      are_whole_cache_lines(output.data, output.stride, output.width)) {
    const Rows result = run_into_buffer(input, stride, output.width, work);
    return kernels_.stream_rows(result.data, output.data, output.stride, length_, output.width);
  }
  const Rows buffer = buffer_in(work, output.width);
  gather(input, stride, output.width, buffer, work);
  run_gathered(buffer, output, stride, work);
}

template <class Real>
void Columns<Real>::run_stacked(const Batch& columns, Index stack, const Work& work) const {
  const auto* input = static_cast<const Complex*>(columns.input);
  const Index plane = length_ * columns.input_stride;
  const Pass& pass = passes_.front();
  if (passes_.size() > 1 || (input == columns.output && columns.count % kernels_.lanes != 0))
    return ColumnTransform::run_stacked(columns, stack, work);
  const Index shift = work.inverse() ? plane : 0;
  kernels_.gathering[pass.kernel]({.input = input + shift,
                                   .first_input = input,
                                   .input_step = plane,
                                   .input_leg = work.inverse() ? -columns.input_stride : columns.input_stride,
                                   .first_leg_shift = -shift,
                                   .output = static_cast<Complex*>(columns.output),
                                   .output_stride = columns.output_stride,
                                   .butterflies = stack,
                                   .input_width = columns.count,
                                   .output_width = columns.count,
                                   .scale = static_cast<Real>(work.scale),
                                   .loop = {pass.radix, pass.matrix.data(), work.scratch}});
}

template AlignedArray<std::complex<float>> loop_matrix(int radix);
template AlignedArray<std::complex<double>> loop_matrix(int radix);
template class Columns<float>;
template class Columns<double>;

}  // namespace argand::fft::cpu
