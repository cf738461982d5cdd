// The way forward is decimation in frequency (Gentleman and Sande, 1966). The way back is decimation in time,
// done as a forward transform of the conjugate.
#include "fft/gpu/compute/stages.hpp"

#include <optional>
#include <utility>

#include "fft/gpu/compute/butterflies.hpp"
#include "fft/gpu/compute/rader.hpp"

namespace argand::fft::compute {
namespace {

using Registers = std::vector<Complex>;

/// A thread's tasks are unrolled up to this many points, so that enough loads are under way at once. The rest
/// is a loop, which keeps the code short and the registers few.
constexpr Index points_per_trip = 8;

class StageRecorder {
 public:
  StageRecorder(Tables& tables, const Tile& tile, const PassTwiddles& twiddles, bool convolves,
                const std::function<LineWork(const Integer&)>& work_of)
      : builder_(tables.builder()),
        tables_(tables),
        tile_(tile),
        twiddles_(twiddles),
        convolves_(convolves),
        work_of_(work_of),
        last_(tile.radices.size() - 1),
        thread_(below(builder_.thread(), tile.groups.threads)) {
    if (tile.size() > 0) shared_ = builder_.shared<double>(tile.size(), true);
  }

  void record(Index wanted) {
    if (tile_.copies_in) copy_in();
    for (std::size_t stage = 0; stage < last_; ++stage) go_forward(stage);
    go_through_last();
    for (std::size_t stage = last_; convolves_ && stage-- > 0;) go_back(stage);
    if (tile_.copies_out) copy_out(wanted);
  }

 private:
  /// Shares out the tasks of one stage, after a barrier unless it is the first.
  void for_each_task(Index per_line, Index width, const std::function<void(const Task<Integer>&)>& work) {
    if (std::exchange(has_begun_, true)) builder_.barrier();
    const Index count = tile_.lines * per_line;
    const Index threads = tile_.groups.threads;
    const Index step =
        threads * std::max<Index>(1, points_per_trip * per_line /
                                         std::max(per_line, tile_.length * tile_.heads / tile_.radices[0]));
    const Index trips = divide_up(count, step);
    const auto trip = [&](const Integer& start) {
      for (Index first = 0; first < step; first += threads) {
        const Integer index = thread_ + start + first;
        builder_.branch(index < count, [&] { work(Tile::task(below(index, count), per_line, width)); });
      }
    };
    if (trips == 1) return trip(0);
    kernel::Variable<Index> done(builder_, 0);
    builder_.loop(trips, [&] {
      trip(below(done.get(), trips) * step);
      done.set(done.get() + 1);
    });
  }

  [[nodiscard]] Index butterflies(std::size_t stage) const { return tile_.butterflies(stage); }
  [[nodiscard]] bool is_halved() const { return tile_.heads < tile_.radices[0]; }
  [[nodiscard]] bool follows_rader() const { return tile_.spare_cells > 0; }

  /// The points of the first stage's butterfly, or the frequencies of the last one's.
  [[nodiscard]] Points points_of(std::size_t stage, const Task<Integer>& task) const {
    const Index step = tile_.length / tile_.radices[stage];
    if (stage == 0 || !is_halved()) return {task.number, step, tile_.radices[stage]};
    return {task.number % tile_.heads + task.number / tile_.heads * tile_.radices[0], step,
            tile_.radices[stage]};
  }

  [[nodiscard]] Complex read(const Cell<Integer>& cell) const { return (*shared_)[tile_.address(cell)]; }
  void write(const Cell<Integer>& cell, const Complex& value) const {
    shared_->store(tile_.address(cell), value);
  }

  [[nodiscard]] Registers read(std::size_t stage, const Task<Integer>& task) const {
    Registers values;
    for (Index q = 0; q < tile_.radices[stage]; ++q) values.push_back(read(tile_.cell(stage, task, q)));
    return values;
  }

  void write(std::size_t stage, const Task<Integer>& task, const Registers& values) const {
    for (Index q = 0; q < (stage == 0 ? tile_.heads : std::ssize(values)); ++q)
      write(tile_.cell(stage, task, q), values[q]);
  }

  /// The way back has its own copy of the twiddles, as roots of twice the order. Otherwise a compiler keeps
  /// those of the way forward in registers all along, and runs out of them.
  void twiddle(std::size_t stage, const Task<Integer>& task, Registers& values, bool is_on_way_back) const {
    const Index step = is_on_way_back ? 2 : 1;
    const Index radix = tile_.radices[stage];
    const Index rest = tile_.after(stage);
    tables_.twiddle(values, step * radix * rest, task.number / tile_.kept_before(stage), rest,
                    {0, step, stage == 0 ? tile_.heads : radix});
  }

  void twiddle_for_pass(const LineWork& line, const Points& points, Registers& values) const {
    tables_.twiddle(values, twiddles_.order, line.column, twiddles_.columns, points);
  }

  /// The points of a butterfly on the way forward.
  [[nodiscard]] Registers take(std::size_t stage, const Task<Integer>& task) const {
    if (stage > 0) return read(stage, task);
    const LineWork line = work_of_(task.line);
    const Points points = points_of(0, task);
    Registers values = tile_.copies_in ? read(0, task) : Registers();
    while (std::ssize(values) < points.count) values.push_back(line.points[points[std::ssize(values)]]);
    for (Complex& value : values) value.imag = is_halved() ? 0 : value.imag;
    if (twiddles_.are_before) twiddle_for_pass(line, points, values);
    return values;
  }

  /// Disposes of finished results.
  void give(std::size_t stage, const Task<Integer>& task, Registers values) const {
    const LineWork line = work_of_(task.line);
    const Points points = points_of(stage, task);
    for (Complex& value : values) value = convolves_ ? conjugate(value) : value;
    if (twiddles_.are_after && !follows_rader()) twiddle_for_pass(line, points, values);
    if (tile_.copies_out) return write(stage, task, values);
    builder_.branch(line.is_live, [&] {
      for (Index q = 0; q < points.count; ++q) {
        if (!is_halved()) {
          line.results.put(points[q], values[q]);
          continue;
        }
        // The first row holds both results of each conjugate pair.
        const Boolean is_wanted = points[q] <= tile_.length / 2;
        builder_.branch(is_wanted || task.number % tile_.heads > 0, [&] {
          line.results.put(
              below(select(is_wanted, points[q], tile_.length - points[q]), tile_.length / 2 + 1),
              select(is_wanted, values[q], conjugate(values[q])));
        });
      }
    });
  }

  /// The address of point n, or of result n, under Rader's method.
  [[nodiscard]] Integer rader_address(const Integer& line, const Integer& n, bool of_result) const {
    const Complex both = tables_.entry(rader_addresses(tile_), n);
    return tile_.address(Cell<Integer>{line, 0, 0}) +
           kernel::convert<Index>(of_result ? both.imag : both.real);
  }

  void copy_in() {
    for_each_task(
        tile_.length + (follows_rader() ? 1 : 0), tile_.source_width, [&](const Task<Integer>& task) {
          shared_->store(follows_rader() ? rader_address(task.line, task.number, false)
                                         : tile_.address(tile_.cell_of_point(task.line, task.number)),
                         work_of_(task.line).points[task.number]);
        });
  }

  void go_forward(std::size_t stage) {
    const Index width = stage == 0 ? tile_.source_width : tile_.target_width;
    for_each_task(butterflies(stage), width, [&](const Task<Integer>& task) {
      Registers values = transformed(take(stage, task));
      twiddle(stage, task, values, false);
      write(stage, task, values);
    });
  }

  void go_through_last() {
    for_each_task(butterflies(last_), tile_.target_width, [&](const Task<Integer>& task) {
      // With no barrier between its loads and the stores of the line that it repeats, a line that is
      // not live must not even load.
      builder_.branch(shared_ ? true : work_of_(task.line).is_live, [&] {
        Registers values = transformed(take(last_, task));
        if (convolves_) values = filtered(task, values);
        if (convolves_ && last_ > 0) return write(last_, task, values);
        give(last_, task, values);
      });
    });
  }

  [[nodiscard]] Registers filtered(const Task<Integer>& task, Registers spectrum) const {
    const algebra::Getter filter = work_of_(task.line).filter;
    const Points points = points_of(last_, task);
    const Complex sum = spectrum[0];
    for (Index q = 0; q < points.count; ++q) spectrum[q] = spectrum[q] * filter(points[q]);
    if (follows_rader()) {
      // What is added to frequency 0 is added to every result.
      const Boolean holds_sum = equal(task.number, 0);
      const Complex first = shared_->load_if(holds_sum, tile_.spare_address(task.line, 0));
      builder_.branch(holds_sum, [&] { shared_->store(tile_.spare_address(task.line, 1), sum + first); });
      spectrum[0] = spectrum[0] + first;
    }
    for (Complex& value : spectrum) value = conjugate(value);
    return transformed(std::move(spectrum));
  }

  void go_back(std::size_t stage) {
    for_each_task(butterflies(stage), tile_.target_width, [&](const Task<Integer>& task) {
      Registers values = read(stage, task);
      twiddle(stage, task, values, true);
      values = transformed(std::move(values));
      stage > 0 ? write(stage, task, values) : give(stage, task, values);
    });
  }

  /// A finished result in shared memory.
  [[nodiscard]] Complex result(const Integer& line, const Integer& k) const {
    if (follows_rader()) return (*shared_)[rader_address(line, k, true)];
    if (!is_halved())
      return read(convolves_ ? tile_.cell_of_point(line, k) : tile_.cell_of_frequency(line, k));
    const Boolean is_kept = k % tile_.radices[0] < tile_.heads;
    const Complex value = read(tile_.cell_of_frequency(line, select(is_kept, k, tile_.length - k)));
    return select(is_kept, value, conjugate(value));
  }

  void copy_out(Index wanted) {
    for_each_task(wanted, tile_.target_width, [&](const Task<Integer>& task) {
      const LineWork line = work_of_(task.line);
      const auto of_twin = [&](const Integer& k) {
        return result((task.line + tile_.lines - tile_.bundles) % tile_.lines, k);
      };
      Complex value = result(task.line, task.number);
      if (twiddles_.are_after && follows_rader())
        value = value * tables_.root({twiddles_.order, twiddles_.order}, line.column * task.number);
      builder_.branch(line.is_live, [&] { line.results.store(task.number, value, of_twin); });
    });
  }

  kernel::Builder& builder_;
  Tables& tables_;
  const Tile& tile_;
  PassTwiddles twiddles_;
  bool convolves_;
  const std::function<LineWork(const Integer&)>& work_of_;
  std::size_t last_;
  Integer thread_;
  std::optional<kernel::Memory<double>> shared_;
  bool has_begun_ = false;
};

}  // namespace

void record_stages(Tables& tables, const Tile& tile, const PassTwiddles& twiddles, bool convolves,
                   Index wanted, const std::function<LineWork(const Integer&)>& work_of) {
  StageRecorder(tables, tile, twiddles, convolves, work_of).record(wanted);
}

}  // namespace argand::fft::compute
