// The stages of a transform, by decimation in frequency (Gentleman and Sande, 1966): each takes a butterfly
// into registers, transforms it, and multiplies it by twiddles. The first loads from global memory and the
// last stores to it; between them the points lie in shared memory.
//
// A convolution multiplies by its filter while the last butterfly is still in registers, and goes back
// through the same stages in reverse, by decimation in time, so its spectrum is never put in order. The way
// back is a forward transform of the conjugate.
#include "fft/gpu/compute/stages.hpp"

#include <optional>

namespace argand::fft::compute {
namespace {

using Registers = std::vector<Complex>;

/// A thread's tasks are unrolled up to this many points, so that enough loads are under way at once. The rest
/// is a loop, which keeps the code short and the registers few.
constexpr Index points_per_trip = 8;

class Recorder {
 public:
  Recorder(kernel::Builder& builder, Tables& tables, const Tile& tile, const Twist& twist, bool convolves,
           const std::function<Line(const Integer&)>& line_in)
      : builder_(builder),
        tables_(tables),
        tile_(tile),
        twist_(twist),
        convolves_(convolves),
        line_in_(line_in),
        last_(tile.radices.size() - 1),
        thread_(below(builder.thread(), tile.groups.threads)) {
    if (tile.size() > 0) shared_ = builder.shared<double>(tile.size(), true);
  }

  void record() {
    if (tile_.copies_in) copy_in();
    for (std::size_t stage = 0; stage < last_; ++stage) go_forward(stage);
    go_through_last();
    for (std::size_t stage = last_; convolves_ && stage-- > 0;) go_back(stage);
    if (tile_.copies_out) copy_out();
  }

 private:
  /// Shares out the tasks of one stage, after a barrier unless it is the first.
  void for_each_task(Index per_line, Index width, const std::function<void(const Task<Integer>&)>& work) {
    if (std::exchange(has_begun_, true)) builder_.barrier();
    const Index count = tile_.lines * per_line;
    const Index threads = tile_.groups.threads;
    const Index step = threads * std::max<Index>(1, points_per_trip * per_line / tile_.length);
    const Index trips = divide_up(count, step);
    const auto trip = [&](const Integer& start) {
      for (Index first = 0; first < step; first += threads) {
        const Integer turn = thread_ + start + first;
        builder_.branch(turn < count, [&] { work(Tile::task(below(turn, count), per_line, width)); });
      }
    };
    if (trips == 1) return trip(0);
    kernel::Variable<Index> done(builder_, 0);
    builder_.loop(trips, [&] {
      trip(below(done.get(), trips) * step);
      done.set(done.get() + 1);
    });
  }

  [[nodiscard]] Index butterflies(std::size_t stage) const { return tile_.length / tile_.radices[stage]; }

  /// The points of the first stage's butterfly, or the frequencies of the last one's.
  [[nodiscard]] Points points_of(std::size_t stage, const Task<Integer>& task) const {
    return {task.number, butterflies(stage), tile_.radices[stage]};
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
    for (Index q = 0; q < std::ssize(values); ++q) write(tile_.cell(stage, task, q), values[q]);
  }

  /// The way back has its own copy of the twiddles, as roots of twice the order. Otherwise a compiler keeps
  /// those of the way forward in registers all along, and runs out of them.
  void twiddle(std::size_t stage, const Task<Integer>& task, Registers& values, bool is_on_way_back) const {
    const Index step = is_on_way_back ? 2 : 1;
    const Index radix = tile_.radices[stage];
    const Index rest = tile_.after(stage);
    tables_.twiddle(values, step * radix * rest, task.number / tile_.before(stage), rest, {0, step, radix});
  }

  void twist(Twist::When when, const Line& line, const Points& points, Registers& values) const {
    if (twist_.when == when) tables_.twiddle(values, twist_.order, line.turn, twist_.turns, points);
  }

  /// The points of a butterfly on the way forward.
  [[nodiscard]] Registers take(std::size_t stage, const Task<Integer>& task) const {
    if (stage > 0) return read(stage, task);
    const Line line = line_in_(task.slot);
    const Points points = points_of(0, task);
    Registers values = tile_.copies_in ? read(0, task) : Registers();
    while (std::ssize(values) < points.count)
      values.push_back(line.sequence.load(points[std::ssize(values)]));
    twist(Twist::When::before, line, points, values);
    return values;
  }

  /// Disposes of finished results.
  void give(std::size_t stage, const Task<Integer>& task, Registers values) const {
    const Line line = line_in_(task.slot);
    const Points points = points_of(stage, task);
    for (Complex& value : values) value = convolves_ ? conjugate(value) : value;
    twist(Twist::When::after, line, points, values);
    if (tile_.copies_out) return write(stage, task, values);
    builder_.branch(line.is_live, [&] {
      for (Index q = 0; q < points.count; ++q) line.sequence.store(points[q], values[q], {});
    });
  }

  void copy_in() {
    for_each_task(tile_.length, tile_.source_width, [&](const Task<Integer>& task) {
      write(tile_.cell_of_point(task.slot, task.number), line_in_(task.slot).sequence.load(task.number));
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
      // With no barrier between its loads and the stores of the line that it repeats, a slot must not even
      // load.
      builder_.branch(shared_ ? true : line_in_(task.slot).is_live, [&] {
        Registers values = transformed(take(last_, task));
        if (convolves_) values = filtered(task, values);
        convolves_&& last_ > 0 ? write(last_, task, values) : give(last_, task, values);
      });
    });
  }

  [[nodiscard]] Registers filtered(const Task<Integer>& task, Registers spectrum) const {
    const Getter filter = line_in_(task.slot).sequence.filter;
    const Points points = points_of(last_, task);
    for (Index q = 0; q < points.count; ++q) spectrum[q] = conjugate(spectrum[q] * filter(points[q]));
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

  void copy_out() {
    const auto result = [&](const Integer& slot, const Integer& k) {
      return read(convolves_ ? tile_.cell_of_point(slot, k) : tile_.cell_of_frequency(slot, k));
    };
    for_each_task(tile_.length, tile_.target_width, [&](const Task<Integer>& task) {
      const Line line = line_in_(task.slot);
      const Integer twin = (task.slot + tile_.lines - tile_.units) % tile_.lines;
      builder_.branch(line.is_live, [&] {
        line.sequence.store(task.number, result(task.slot, task.number),
                            [&](const Integer& k) { return result(twin, k); });
      });
    });
  }

  kernel::Builder& builder_;
  Tables& tables_;
  const Tile& tile_;
  Twist twist_;
  bool convolves_;
  const std::function<Line(const Integer&)>& line_in_;
  std::size_t last_;
  Integer thread_;
  std::optional<kernel::Memory<double>> shared_;
  bool has_begun_ = false;
};

}  // namespace

void record_stages(kernel::Builder& builder, Tables& tables, const Tile& tile, const Twist& twist,
                   bool convolves, const std::function<Line(const Integer&)>& line_in) {
  Recorder(builder, tables, tile, twist, convolves, line_in).record();
}

}  // namespace argand::fft::compute
