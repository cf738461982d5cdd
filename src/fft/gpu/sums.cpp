#include "fft/gpu/sums.hpp"

#include <fmt/core.h>

#include "fft/gpu/algebra/edges.hpp"
#include "kernel/rewrite.hpp"

namespace argand::fft {
namespace {

/// Enough to shrink the array quickly, and few enough to leave the GPU many invocations.
constexpr Index terms_of_a_sum = 16;

/// Leaves `count` sums along the axis. Their terms are `count` apart, so neighbours read neighbours.
device::Launch partial_sums(const Summation& sums, Index count, const device::Program& program) {
  using algebra::Integer;
  const Index length = sums.shape[sums.axis];
  Shape shape = sums.shape;
  shape[sums.axis] = count;
  kernel::Builder builder(fmt::format("sums of {} along axis {}", divide_up(length, count), sums.axis));
  const kernel::Memory<double> source = builder.input<double>(program.slots[sums.source].binding());
  algebra::Place place = algebra::place_of(builder.position(), shape);
  const Integer first = below(place[sums.axis], count);
  algebra::Complex sum;
  for (Index start = 0; start < length; start += count) {
    place[sums.axis] = min(first + start, length - 1);
    sum = sum + select(first + start < length,
                       algebra::Complex(source[algebra::index_at(place, sums.strides)]), {});
  }
  sum = sum * sums.scale;
  // A result keeps the type that it was computed in.
  kernel::Kernel kernel = builder.finish(program.slots[sums.target].binding(),
                                         {kernel::Real(sum.real.term()), kernel::Real(sum.imag.term())});
  if (!device::is_f64(program.slots[sums.target].type)) kernel = in_single_precision(std::move(kernel));
  return {std::move(kernel), {sums.source}, {sums.target}};
}

}  // namespace

std::vector<device::Launch> launches_of(Summation summation, device::Program& program) {
  std::vector<device::Launch> launches;
  while (summation.shape[summation.axis] > terms_of_a_sum) {
    Summation part = summation;
    const Index count = divide_up(summation.shape[summation.axis], terms_of_a_sum);
    summation.shape[summation.axis] = count;
    summation.strides = row_major_strides(summation.shape);
    part.scale = 1;
    part.target = summation.source =
        program.add({device::Slot::Role::scratch, "sums", program.slots[part.source].type, summation.shape});
    launches.push_back(partial_sums(part, count, program));
  }
  launches.push_back(partial_sums(summation, 1, program));
  return launches;
}

}  // namespace argand::fft
