#include "fft/cpu/fused/move.hpp"

#include <algorithm>

namespace argand::fft::cpu {

Move::Move(StepKernel kernel, const std::vector<Index>& lengths, const Region& from, const Region& by,
           const Region& to, bool keeps_rows)
    : kernel_(kernel),
      areas_{from.area, by.area, to.area},
      number_bytes_{from.number_bytes, by.number_bytes, to.number_bytes},
      offsets_{from.offset, by.offset, to.offset} {
  for (std::size_t axis = 0; axis < lengths.size(); ++axis) {
    if (lengths[axis] == 1 && !keeps_rows) continue;
    const auto stride = [&](const Region& region) {
      return region.strides.empty() ? 0 : region.strides[axis];
    };
    Loop loop{lengths[axis], {stride(from), stride(by), stride(to)}};
    const auto follows = [&](Index outer, Index inner) { return outer == inner * loop.length; };
    if (!keeps_rows && !loops_.empty() && std::ranges::equal(loops_.back().strides, loop.strides, follows)) {
      loop.length *= loops_.back().length;
      loops_.pop_back();
    }
    loops_.push_back(loop);
  }
  while (loops_.size() < 2) loops_.insert(loops_.begin(), {1, {}});
}

void Move::run(const Starts& starts) const {
  std::array<std::byte*, sides> places{};
  for (std::size_t side = 0; side < sides; ++side)
    places[side] = starts[areas_[side]] + offsets_[side] * number_bytes_[side];
  run(0, places);
}

void Move::run(std::size_t depth, std::array<std::byte*, sides> places) const {
  const Loop& outer = loops_[depth];
  if (depth + 2 == loops_.size()) {
    const Loop& inner = loops_.back();
    const auto sheet = [&](std::size_t side) {
      return Sheet{places[side], outer.strides[side], inner.strides[side]};
    };
    return kernel_(sheet(0), sheet(1), sheet(2), outer.length, inner.length);
  }
  for (Index i = 0; i < outer.length; ++i) {
    run(depth + 1, places);
    for (std::size_t side = 0; side < sides; ++side)
      places[side] += outer.strides[side] * number_bytes_[side];
  }
}

}  // namespace argand::fft::cpu
