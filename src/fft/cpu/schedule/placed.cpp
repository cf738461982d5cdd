// An array beyond the second-level cache, with no buffer for its columns. A *row* is all that lies inside the
// outermost axis. Each is transformed straight to its digit-reversed place in the output, so the passes of
// that axis can work there in place:
//
//   near passes    on each block of rows as soon as it is written, while it is still in the cache
//   far stages     the others, two at a time, on a chunk of columns each, prefetching the next chunk
//
// Columns past the last whole packet are copied aside with their neighbours, and take the same passes there.
#include <fmt/core.h>

#include <cstring>

#include "base/thread_pool.hpp"
#include "fft/cpu/methods/columns.hpp"
#include "fft/cpu/schedule/schedule.hpp"

namespace argand::fft::cpu {
namespace {

/// Shorter rows would spend their time in calls.
constexpr Index shortest_placed_row_bytes = 1024;

/// The most rows in a far stage of two passes. More would leave each too short a chunk.
constexpr Index tallest_stage = 256;

template <class Real>
class Placed final : public Schedule {
 public:
  using Complex = std::complex<Real>;

  Placed(const Task& task, const Columns<Real>& columns);

  void run(const void* input, void* output, const Work& work) const override {
    run(input, nullptr, output, work);
  }
  [[nodiscard]] bool takes_rows() const override { return axis_ == 0; }
  void run_rows(const RowSource& input, void* output, const Work& work) const override {
    run(nullptr, &input, output, work);
  }
  [[nodiscard]] Index scratch_bytes() const override { return tail_bytes_ + workers_ * worker_bytes_; }
  [[nodiscard]] std::string describe() const override {
    return fmt::format("{}\naxis {}: in place, {}, {}", row_->describe(), axis_, columns_.describe(),
                       describe_threads(workers_));
  }

 private:
  using Rows = typename Columns<Real>::Rows;

  struct Stage {
    std::size_t first_pass;
    std::size_t last_pass;
    Index block_rows;
    /// Of the first pass's butterflies, and of the columns.
    Panels butterflies;
    Panels chunks;
  };

  [[nodiscard]] Stage stage_of(const Caches& caches, std::size_t first_pass, std::size_t last_pass,
                               Index span, Index rows) const;
  /// The input is one of the first two.
  void run(const void* input, const RowSource* source, void* output, const Work& work) const;
  void run_near(const std::byte* input, const RowSource* source, Complex* output, Complex* tail, Index block,
                int worker, Work work) const;
  void run_far(const Stage& stage, Complex* output, Index task, std::byte* scratch) const;

  const Columns<Real>& columns_;
  std::size_t axis_;
  Index input_row_bytes_;
  Index width_;
  /// In whole packets.
  Index whole_width_;
  int workers_;
  bool prefetches_rows_;
  std::unique_ptr<Schedule> row_;
  /// The input's row for each place.
  std::vector<std::uint32_t> sources_;
  std::size_t near_passes_ = 0;
  Index near_rows_ = 1;
  std::vector<Stage> stages_;
  Index tail_bytes_;
  Index worker_bytes_;
};

template <class Real>
Placed<Real>::Placed(const Task& task, const Columns<Real>& columns)
    : columns_(columns),
      axis_(task.outermost().axis),
      input_row_bytes_(task.bytes_of(task.input_side()) / columns.length()),
      width_(element_count(task.shape) / columns.length()),
      whole_width_(width_ - width_ % columns.lanes()),
      workers_(threads_for(task.bytes_of(task.output_side()), task.threads)),
      prefetches_rows_(16 * input_row_bytes_ <= task.caches().second_level_bytes),
      sources_(columns.length()),
      tail_bytes_(whole_width_ < width_ ? Work::scratch_for<Complex>(columns.length() * columns.lanes())
                                        : 0) {
  Task row = task.inner();
  row.shape[axis_] = 1;
  row.threads = 1;
  row_ = make_schedule(row);
  worker_bytes_ = std::max(row_->scratch_bytes(), columns.loop_bytes());

  // An inverse is the forward transform of the rows 0, n-1, ..., 1.
  std::vector<std::uint32_t> places = columns.positions();
  if (task.direction == Direction::inverse) std::reverse(places.begin() + 1, places.end());
  for (std::uint32_t source = 0; source < places.size(); ++source) sources_[places[source]] = source;

  const Radices radices = columns.radices();
  const Index near_bytes = task.caches().second_level_bytes / 2;
  while (near_passes_ + 1 < radices.size() &&
         near_rows_ * radices[near_passes_] * width_ * Index{sizeof(Complex)} <= near_bytes)
    near_rows_ *= radices[near_passes_++];
  Index span = near_rows_;
  for (std::size_t pass = near_passes_; pass < radices.size(); pass = stages_.back().last_pass + 1) {
    const bool pairs = pass + 1 < radices.size() && radices[pass] * radices[pass + 1] <= tallest_stage;
    stages_.push_back(stage_of(task.caches(), pass, pass + (pairs ? 1 : 0), span,
                               radices[pass] * (pairs ? radices[pass + 1] : 1)));
    span = stages_.back().block_rows;
  }
}

template <class Real>
auto Placed<Real>::stage_of(const Caches& caches, std::size_t first_pass, std::size_t last_pass, Index span,
                            Index rows) const -> Stage {
  const Index points = caches.chunk_bytes(rows) / Index{sizeof(Complex)};
  const Index width =
      round_up(divide_up(whole_width_, divide_up(whole_width_, points)), 2 * columns_.lanes());
  return {first_pass,
          last_pass,
          span * rows,
          {span, std::max<Index>(points / whole_width_, 1)},
          {whole_width_, width}};
}

template <class Real>
void Placed<Real>::run_near(const std::byte* input, const RowSource* source, Complex* output, Complex* tail,
                            Index block, int worker, Work work) const {
  const Index first = block * near_rows_;
  const Index lanes = columns_.lanes();
  for (Index place = first; place < first + near_rows_; ++place) {
    const Index next = std::min(place + 1, columns_.length() - 1);
    const void* from =
        source != nullptr ? (*source)(sources_[place], worker) : input + sources_[place] * input_row_bytes_;
    if (prefetches_rows_) {
      work.next_input = source != nullptr ? from : input + sources_[next] * input_row_bytes_;
      work.next_output = output + next * width_;
    }
    Complex* row = output + place * width_;
    from != nullptr ? row_->run(from, row, work)
                    : void(std::memset(static_cast<void*>(row), 0, width_ * sizeof(Complex)));
    if (tail != nullptr) std::copy_n(row + width_ - lanes, lanes, tail + place * lanes);
  }
  if (near_passes_ > 0)
    columns_.run_in_place({output, width_, whole_width_}, {0, near_passes_ - 1, first, 1, 0}, work.scratch);
}

template <class Real>
void Placed<Real>::run_far(const Stage& stage, Complex* output, Index task, std::byte* scratch) const {
  const Index chunks = stage.chunks.count();
  const Index groups = stage.butterflies.count();
  const auto row_of = [&](Index number) {
    return number / chunks / groups * stage.block_rows + number / chunks % groups * stage.butterflies.width;
  };
  const auto column_of = [&](Index number) { return number % chunks * stage.chunks.width; };
  const Index ahead = (row_of(task + 1) - row_of(task)) * width_ + column_of(task + 1) - column_of(task);
  columns_.run_in_place(
      {output + column_of(task), width_, stage.chunks.width_of(task % chunks)},
      {stage.first_pass, stage.last_pass, row_of(task), stage.butterflies.width_of(task / chunks % groups),
       row_of(task + 1) < columns_.length() ? ahead * Index{sizeof(Complex)} : 0},
      scratch);
}

template <class Real>
void Placed<Real>::run(const void* input, const RowSource* source, void* output, const Work& work) const {
  auto* const rows = static_cast<Complex*>(output);
  auto* const tail = tail_bytes_ > 0 ? reinterpret_cast<Complex*>(work.scratch) : nullptr;
  const auto scratch_of = [&](int worker) { return work.scratch + tail_bytes_ + worker * worker_bytes_; };
  const Index length = columns_.length();
  parallel_for(length / near_rows_, workers_, [&](Index block, int worker) {
    run_near(static_cast<const std::byte*>(input), source, rows, tail, block, worker,
             {work.direction, work.scale, scratch_of(worker), 1, true});
  });
  for (const Stage& stage : stages_) {
    parallel_for(length / stage.block_rows * stage.butterflies.count() * stage.chunks.count(), workers_,
                 [&](Index task, int worker) { run_far(stage, rows, task, scratch_of(worker)); });
  }
  if (tail == nullptr) return;
  const Index lanes = columns_.lanes();
  columns_.run_in_place({tail, lanes, lanes}, {0, stages_.back().last_pass, 0, 1, 0}, scratch_of(0));
  for (Index row = 0; row < length; ++row)
    std::copy_n(tail + row * lanes, lanes, rows + (row + 1) * width_ - lanes);
}

template <class Real>
std::unique_ptr<Schedule> placed_in(const Task& task) {
  const auto* columns = dynamic_cast<const Columns<Real>*>(task.outermost().plan.batch.columns.get());
  return columns != nullptr ? std::make_unique<Placed<Real>>(task, *columns) : nullptr;
}

}  // namespace

std::unique_ptr<Schedule> make_placed_schedule(const Task& task) {
  const Index bytes = task.bytes_of(task.output_side());
  const Index rows = task.shape[task.outermost().axis];
  if (task.in_place || task.output_side().element_bytes < task.input_side().element_bytes ||
      bytes <= task.caches().second_level_bytes || bytes < rows * shortest_placed_row_bytes ||
      rows <= max_butterfly_radix)
    return nullptr;
  std::unique_ptr<Schedule> single = placed_in<float>(task);
  return single ? std::move(single) : placed_in<double>(task);
}

}  // namespace argand::fft::cpu
