#include "base/layout.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>

namespace argand {
namespace {

template <std::size_t Bytes>
void copy_elements(Index count, const std::byte* source, Index source_step, std::byte* target,
                   Index target_step) {
#pragma GCC unroll 8
  for (Index i = 0; i < count; ++i) std::memcpy(target + i * target_step, source + i * source_step, Bytes);
}

void copy_line(Index count, Index bytes, const std::byte* source, Index source_step, std::byte* target,
               Index target_step) {
  if (source_step == bytes && target_step == bytes) {
    std::memcpy(target, source, count * bytes);
  } else if (bytes == 4) {
    copy_elements<4>(count, source, source_step, target, target_step);
  } else if (bytes == 8) {
    copy_elements<8>(count, source, source_step, target, target_step);
  } else if (bytes == 16) {
    copy_elements<16>(count, source, source_step, target, target_step);
  } else {
    for (Index i = 0; i < count; ++i) std::memcpy(target + i * target_step, source + i * source_step, bytes);
  }
}

/// The sums Σ step[i]·n[i] with 0 <= n[i] <= last[i], which are the offsets that strides can reach.
class OffsetSet {
 public:
  /// Adds an axis, walked from whichever end makes its step positive.
  void add(Index step, Index last) {
    if (step == 0 || last <= 0) return;
    step = std::abs(step);
    reach_ += step * last;
    std::size_t place = 0;
    while (place < size_ && terms_[place].step > step) ++place;
    if (place < size_ && terms_[place].step == step) {
      terms_[place].last += last;
      return;
    }
    for (std::size_t i = size_++; i > place; --i) terms_[i] = terms_[i - 1];
    terms_[place] = {step, last};
  }

  /// False only if no sum lies in [low, high].
  [[nodiscard]] bool may_contain(Index low, Index high) const {
    int budget = search_budget;
    return search(0, reach_, low, high, budget);
  }

  /// True if each step is larger than all that the smaller ones reach, so that no sum is made twice.
  [[nodiscard]] bool is_nested() const {
    Index reach = reach_;
    for (std::size_t i = 0; i < size_; ++i) {
      reach -= terms_[i].step * terms_[i].last;
      if (terms_[i].step <= reach) return false;
    }
    return true;
  }

  [[nodiscard]] std::size_t distinct_steps() const { return size_; }

 private:
  /// Slices of one array need two or three tries for each axis; the rest is room for odd layouts.
  static constexpr int search_budget = 1 << 20;

  bool search(std::size_t term, Index reach, Index low, Index high, int& budget) const {
    if (high < 0 || low > reach) return false;
    if (term == size_ || --budget < 0) return true;
    const auto [step, last] = terms_[term];
    const Index rest = reach - step * last;
    for (Index n = low > rest ? divide_up(low - rest, step) : 0; n <= std::min(last, high / step); ++n) {
      if (search(term + 1, rest, low - n * step, high - n * step, budget)) return true;
    }
    return false;
  }

  struct Term {
    Index step;
    Index last;
  };
  std::array<Term, 2 * Shape::max_rank> terms_;  // Largest step first.
  std::size_t size_ = 0;
  Index reach_ = 0;
};

/// The addresses of the lowest and the highest element.
struct Bounds {
  Index lowest;
  Index highest;
};

Bounds bounds_of(const Footprint& array) {
  const auto origin = static_cast<Index>(reinterpret_cast<std::uintptr_t>(array.data));
  Bounds bounds{origin, origin};
  for (std::size_t axis = 0; axis < array.shape.size(); ++axis) {
    const Index reach =
        (array.shape[axis] - 1) * array.strides[axis] * static_cast<Index>(array.element_bytes);
    (reach < 0 ? bounds.lowest : bounds.highest) += reach;
  }
  return bounds;
}

bool is_empty(const Shape& shape) { return std::find(shape.begin(), shape.end(), 0) != shape.end(); }

}  // namespace

bool is_row_major(const Shape& shape, const Strides& strides) {
  Index expected = 1;
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    if (shape[axis] != 1 && strides[axis] != expected) return false;
    expected *= shape[axis];
  }
  return true;
}

void copy_strided(const Shape& shape, std::size_t element_bytes, const void* source,
                  const Strides& source_strides, void* target, const Strides& target_strides) {
  if (is_empty(shape)) return;
  const auto bytes = static_cast<Index>(element_bytes);
  if (is_row_major(shape, source_strides) && is_row_major(shape, target_strides)) {
    std::memcpy(target, source, element_count(shape) * bytes);
    return;
  }
  const auto copy = [&](const auto& self, std::size_t axis, const std::byte* from, std::byte* to) -> void {
    const Index from_step = source_strides[axis] * bytes;
    const Index to_step = target_strides[axis] * bytes;
    if (axis + 1 == shape.size()) return copy_line(shape[axis], bytes, from, from_step, to, to_step);
    for (Index i = 0; i < shape[axis]; ++i) self(self, axis + 1, from + i * from_step, to + i * to_step);
  };
  copy(copy, 0, static_cast<const std::byte*>(source), static_cast<std::byte*>(target));
}

bool coincide(const Footprint& a, const Footprint& b) {
  if (a.data != b.data || a.element_bytes != b.element_bytes || a.shape != b.shape) return false;
  for (std::size_t axis = 0; axis < a.shape.size(); ++axis) {
    if (a.shape[axis] > 1 && a.strides[axis] != b.strides[axis]) return false;
  }
  return true;
}

bool overlap(const Footprint& a, const Footprint& b) {
  if (is_empty(a.shape) || is_empty(b.shape)) return false;
  const Bounds in_a = bounds_of(a);
  const Bounds in_b = bounds_of(b);
  const auto a_bytes = static_cast<Index>(a.element_bytes);
  const auto b_bytes = static_cast<Index>(b.element_bytes);
  if (in_a.highest + a_bytes <= in_b.lowest || in_b.highest + b_bytes <= in_a.lowest) return false;

  // Walk up from the bottom of a and down from the top of b: they touch if the two walks add up to the gap.
  OffsetSet walks;
  for (std::size_t i = 0; i < a.shape.size(); ++i) walks.add(a.strides[i] * a_bytes, a.shape[i] - 1);
  for (std::size_t i = 0; i < b.shape.size(); ++i) walks.add(b.strides[i] * b_bytes, b.shape[i] - 1);
  const Index gap = in_b.highest - in_a.lowest;
  return walks.may_contain(gap - a_bytes + 1, gap + b_bytes - 1);
}

bool overlaps_itself(const Shape& shape, const Strides& strides) {
  if (is_empty(shape)) return false;
  OffsetSet offsets;
  std::size_t long_axes = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    offsets.add(strides[axis], shape[axis] - 1);
    long_axes += shape[axis] > 1 ? 1 : 0;
  }
  return offsets.distinct_steps() != long_axes || !offsets.is_nested();
}

}  // namespace argand
