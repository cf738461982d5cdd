// The two ways to transform one axis: line by line, or down many adjacent columns at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/memory.hpp"
#include "fft/cpu/passes.hpp"
#include "fft/problem.hpp"

namespace argand::fft::cpu {

/// The least work that repays waking another thread, and passing it data if the two cores share no cache.
inline constexpr Index bytes_per_thread = 192 << 10;

inline int threads_for(Index bytes, int most) {
  return static_cast<int>(std::clamp<Index>(bytes / bytes_per_thread, 1, most));
}

/// A task is small enough to even out the threads, yet much longer than taking one.
inline constexpr Index task_bytes = 64 << 10;

/// Tasks are many enough to even out the threads.
inline constexpr Index tasks_per_thread = 4;

/// Scratch this small lies on the stack, which saves a visit to the pool. A call may take 8 KiB of stack, so
/// it is too small for the copy of a line whose codelet has the largest buffer.
inline constexpr Index stack_scratch_bytes = longest_buffered_codelet_bytes - cache_line_bytes;

/// In the order of the passes.
using Radices = std::vector<int>;

Index product_of(const Radices& radices);

/// Where each transform of the first radix belongs, in points, so that the passes of the others leave the
/// bins in order.
std::vector<std::uint32_t> digit_reversal(const Radices& radices);

/// "8*4*4".
std::string describe_product(const Radices& radices);

/// "2 threads".
std::string describe_threads(int threads);

/// `count` contiguous lines that start a stride apart, or `count` adjacent columns whose rows are a stride
/// apart. Strides count elements. Input and output are the same elements or disjoint.
struct Batch {
  const void* input;
  Index input_stride;
  void* output;
  Index output_stride;
  Index count;
};

/// The circumstances of one call. Only `direction` and `scale` change the result.
struct Work {
  Direction direction;
  double scale;
  /// Starts on a cache line.
  std::byte* scratch;
  int threads = 1;
  /// The whole array is too large for the caches, so it pays to prefetch and to stream.
  bool beyond_cache = false;
  /// The arrays of the next call, which are laid out like this one's, to prefetch; or null.
  const void* next_input = nullptr;
  const void* next_output = nullptr;

  [[nodiscard]] bool inverse() const { return direction == Direction::inverse; }

  /// The same for an inner transform.
  [[nodiscard]] Work nested(Direction its_direction, double its_scale) const {
    Work inner = *this;
    inner.direction = its_direction;
    inner.scale = its_scale;
    return inner;
  }

  /// Takes an array from the front of the scratch.
  template <class T>
  T* take(Index count) {
    T* array = reinterpret_cast<T*>(scratch);
    scratch += scratch_for<T>(count);
    return array;
  }

  template <class T>
  static constexpr Index scratch_for(Index count) {
    return round_up(count * static_cast<Index>(sizeof(T)), cache_line_bytes);
  }
};

/// Gives all that lies inside one index of an array's first axis, until that worker's next call; or null for
/// zeros.
using RowSource = std::function<const void*(Index row, int worker)>;

inline bool starts_cache_line(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) % cache_line_bytes == 0;
}

inline Index bytes_between(const void* from, const void* to) {
  return static_cast<Index>(reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(from));
}

/// True if rows of this stride and width start and end with cache lines.
template <class T>
bool are_whole_cache_lines(const T* first, Index stride, Index width) {
  return (reinterpret_cast<std::uintptr_t>(first) | stride * sizeof(T) | width * sizeof(T)) %
             cache_line_bytes ==
         0;
}

/// A stride for rows of this length that is an odd number of cache lines, so that the rows spread over all
/// sets of a cache.
constexpr Index spread_stride(Index length, Index element_bytes) {
  return (divide_up(length * element_bytes, cache_line_bytes) | 1) * cache_line_bytes / element_bytes;
}

/// The size of one side of a transform.
struct Side {
  Index length;
  Index element_bytes;
};

/// The real numbers in an element.
template <class Real>
Index parts_of(Side side) {
  return side.element_bytes / Index{sizeof(Real)};
}

/// The spectrum of a real, cosine or sine transform.
template <class Real>
Side spectrum_side(Kind kind, Index length) {
  return kind == Kind::real ? Side{length / 2 + 1, 2 * sizeof(Real)} : Side{length, sizeof(Real)};
}

/// Calls `body(input, output, count, work)` for each `group` of the lines, with the next group to prefetch.
template <class In, class Out, class Body>
void for_each_group(const Batch& lines, Index group, const Work& work, const Body& body) {
  Work own = work;
  own.beyond_cache = false;
  for (Index first = 0; first < lines.count; first += group) {
    const In* input = static_cast<const In*>(lines.input) + first * lines.input_stride;
    Out* output = static_cast<Out*>(lines.output) + first * lines.output_stride;
    if (work.next_input != nullptr) {
      own.next_input = static_cast<const In*>(work.next_input) + first * lines.input_stride;
      own.next_output = static_cast<const Out*>(work.next_output) + first * lines.output_stride;
    } else if (work.beyond_cache && first + group < lines.count) {
      own.next_input = input + group * lines.input_stride;
      own.next_output = output + group * lines.output_stride;
    }
    body(input, output, std::min(group, lines.count - first), own);
  }
}

/// A kernel with all its arguments but the two arrays.
struct KernelCall {
  void operator()(const void* input, void* output) const { kernel(lines, input, output); }

  ShortKernel kernel;
  ShortLines lines;
};

class LineTransform {
 public:
  LineTransform(Side signal, Side spectrum) : signal_(signal), spectrum_(spectrum) {}
  virtual ~LineTransform() = default;

  virtual void run_line(const void* input, void* output, const Work& work) const = 0;
  virtual void run(const Batch& lines, const Work& work) const;

  /// The quickest call that does `run` on one thread; none if it needs much scratch. If `roomy`, the output
  /// will start a cache line and lie apart from the input.
  [[nodiscard]] virtual std::optional<KernelCall> bind(const Batch& lines, const Work& work,
                                                       bool roomy) const;

  /// Whether such an output makes the scratch unnecessary.
  [[nodiscard]] virtual bool works_in_aligned_output(Direction /*direction*/) const { return false; }

  /// `run` takes as long for fewer lines as for this many.
  [[nodiscard]] virtual Index lines_abreast() const { return 1; }

  [[nodiscard]] virtual Index scratch_bytes(Direction direction, bool in_place, int threads) const = 0;
  [[nodiscard]] virtual std::string describe() const = 0;

  [[nodiscard]] Side input_side(Direction way) const {
    return way == Direction::forward ? signal_ : spectrum_;
  }
  [[nodiscard]] Side output_side(Direction way) const {
    return way == Direction::forward ? spectrum_ : signal_;
  }

 private:
  Side signal_;
  Side spectrum_;
};

/// A line transform whose two sides are `length` elements of type `T`.
template <class T>
class SquareLine : public LineTransform {
 public:
  explicit SquareLine(Index length)
      : LineTransform({length, sizeof(T)}, {length, sizeof(T)}), length_(length) {}

  void run_line(const void* input, void* output, const Work& work) const final {
    transform(static_cast<const T*>(input), static_cast<T*>(output), work);
  }

  virtual void transform(const T* input, T* output, const Work& work) const = 0;

  [[nodiscard]] Index length() const { return length_; }

 private:
  Index length_;
};

template <class Real>
using ComplexLine = SquareLine<std::complex<Real>>;

/// `total` columns cut into panels of `width`. The last takes up a rest that is less than `least`.
struct Panels {
  [[nodiscard]] Index count() const { return std::max<Index>(1, (total + width - least) / width); }
  [[nodiscard]] Index width_of(Index panel) const {
    return panel + 1 < count() ? width : total - panel * width;
  }
  [[nodiscard, gnu::always_inline]] Index widest() const {
    return std::max(width_of(0), width_of(count() - 1));
  }

  Index total;
  Index width;
  Index least = 1;
};

class ColumnTransform {
 public:
  /// Its columns have so many rows, of elements of this size.
  explicit ColumnTransform(Side side) : side_(side) {}
  virtual ~ColumnTransform() = default;

  /// Transforms one of the panels.
  virtual void run(const Batch& columns, const Work& work) const = 0;

  /// The same for a `stack` of panels, each of whose rows follow those of the one before.
  virtual void run_stacked(const Batch& columns, Index stack, const Work& work) const;

  /// How to cut so many columns. There must be at least the result's `least`.
  [[nodiscard]] virtual Panels panels(Index columns) const = 0;
  [[nodiscard]] virtual Index scratch_bytes(Index panel_width) const = 0;
  [[nodiscard]] virtual std::string describe() const = 0;

 private:
  Side side_;
};

}  // namespace argand::fft::cpu
