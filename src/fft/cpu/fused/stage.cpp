#include "fft/cpu/fused/stage.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/thread_pool.hpp"

namespace argand::fft::cpu {
namespace {

/// Fewer lines side by side than this are gathered one by one, since they would not fill vectors.
constexpr Index least_columns = 8;

/// The axes that are not transformed, joined where every array allows it. There is at least one.
std::vector<Dimension> batch_of(const std::vector<Dimension>& dimensions) {
  std::vector<Dimension> batch;
  for (Dimension dimension : dimensions) {
    if (dimension.is_transformed || dimension.read == 1) continue;
    const auto follows = [&](Index outer, Index inner) { return outer == inner * dimension.read; };
    if (!batch.empty() && std::ranges::equal(batch.back().strides, dimension.strides, follows)) {
      dimension.read *= batch.back().read;
      batch.pop_back();
    }
    batch.push_back(dimension);
  }
  if (batch.empty())
    batch.push_back({.axis = -1,
                     .is_transformed = false,
                     .read = 1,
                     .padded = 1,
                     .result = 1,
                     .kept = 1,
                     .first = 0,
                     .strides = {}});
  return batch;
}

Dimension with_length(Dimension dimension, Index length) {
  dimension.read = dimension.padded = dimension.result = dimension.kept = length;
  return dimension;
}

Index bytes_of(device::ElementType type) { return static_cast<Index>(device::element_bytes(type)); }

/// How many lines make a block. Both its buffers should stay in the first-level cache beside the tables.
Index width_of_block(Index points, Index point_bytes, bool has_columns) {
  const Caches& caches = machine_profile().profile.caches;
  if (has_columns) return caches.panel_bytes(points) / point_bytes;
  const Index lines = std::max<Index>(caches.first_level_bytes / 4 / (points * point_bytes), 1);
  return static_cast<Index>(std::bit_floor(static_cast<std::uint64_t>(lines)));
}

}  // namespace

Stage::Stage(const FusedProblem& problem, const Treatment& treatment,
             const std::vector<Dimension>& dimensions, const device::CpuBackend& cpu)
    : axes_(treatment.axes) {
  std::vector<Dimension> block;
  std::ranges::copy_if(dimensions, std::back_inserter(block), &Dimension::is_transformed);
  Index points = 1;
  for (const Dimension& dimension : block) points *= dimension.padded;

  const std::vector<Dimension> batch = batch_of(dimensions);
  const bool has_columns = batch.back().axis > block.back().axis && batch.back().read >= least_columns &&
                           !problem.loading.removes_means;
  wide_loop_ =
      has_columns ? batch.size() - 1 : std::ranges::max_element(batch, {}, &Dimension::read) - batch.begin();
  const Dimension& wide = batch[wide_loop_];
  width_ = std::min(width_of_block(points, bytes_of(treatment.loaded), has_columns), wide.read);
  const auto across = block.insert(has_columns ? block.end() : block.begin(), with_length(wide, width_));

  if (treatment.loading != nullptr)
    before_ =
        PreparedFactor(treatment.loading->factor, Area::factor_before, block, treatment.source, problem);
  if (treatment.storing != nullptr)
    after_ =
        PreparedFactor(treatment.storing->factor, Area::factor_after, block, treatment.transformed, problem);

  const Block::Setting setting{problem, treatment, before_, after_, cpu};
  whole_.emplace(block, setting);
  *across = with_length(wide, wide.read % width_);
  if (across->read > 0) rest_.emplace(block, setting);

  const std::array<Index, whole_areas> element_bytes{bytes_of(treatment.source), bytes_of(treatment.target),
                                                     before_.element_bytes, after_.element_bytes};
  for (const Dimension& dimension : batch) {
    const Index lines = &dimension == &wide ? width_ : 1;
    Loop& loop = loops_.emplace_back(Loop{divide_up(dimension.read, lines), {}});
    for (std::size_t area = 0; area < whole_areas; ++area)
      loop.steps[area] = dimension.strides[area] * lines * element_bytes[area];
    blocks_ *= loop.count;
  }
  // A few long lines are better shared out by their own transform.
  const int threads = threads_for(blocks_ * whole_->buffer_bytes(), cpu.threads());
  workers_ = blocks_ >= threads ? threads : 1;
}

void Stage::run(const void* source, void* target, std::byte* scratch) const {
  const Index bytes = whole_->buffer_bytes();
  const Panels tasks{blocks_, divide_up(task_bytes, bytes)};
  parallel_for(tasks.count(), workers_, [&](Index task, int worker) {
    std::byte* own = scratch + 2 * bytes * worker;
    const Starts starts{writable(source),
                        writable(target),
                        writable(before_.bytes.data()),
                        writable(after_.bytes.data()),
                        own,
                        own + bytes};
    for (Index block = 0; block < tasks.width_of(task); ++block)
      run_block(task * tasks.width + block, starts);
  });
}

void Stage::run_block(Index number, Starts starts) const {
  bool is_rest = false;
  for (std::size_t depth = loops_.size(); depth-- > 0;) {
    const Loop& loop = loops_[depth];
    const Index index = depth == 0 ? number : number % loop.count;
    if (depth > 0) number /= loop.count;
    for (std::size_t area = 0; area < whole_areas; ++area) starts.places[area] += index * loop.steps[area];
    if (depth == wide_loop_) is_rest = rest_ && index + 1 == loop.count;
  }
  (is_rest ? *rest_ : *whole_).run(starts);
}

std::string Stage::describe() const {
  return fmt::format("axes {} in {} block{} of {}, on {}, each {}", to_string(axes_), blocks_,
                     blocks_ == 1 ? "" : "s", width_, describe_threads(workers_), whole_->describe());
}

}  // namespace argand::fft::cpu
