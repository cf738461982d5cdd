#include "fft/cpu/transform.hpp"

#include <cstdlib>

namespace argand::fft::cpu {

Index product_of(const Radices& radices) {
  Index product = 1;
  for (const int radix : radices) product *= radix;
  return product;
}

/// Each pass's digit becomes the lowest of an index.
std::vector<std::uint32_t> digit_reversal(const Radices& radices) {
  std::vector<std::uint32_t> order{0};
  Index span = radices[0];
  for (std::size_t pass = 1; pass < radices.size(); span *= radices[pass++]) {
    const int radix = radices[pass];
    std::vector<std::uint32_t> longer(order.size() * radix);
    for (std::size_t j = 0; j < order.size(); ++j) {
      for (int r = 0; r < radix; ++r) longer[j * radix + r] = static_cast<std::uint32_t>(order[j] + r * span);
    }
    order = std::move(longer);
  }
  return order;
}

std::string describe_product(const Radices& radices) {
  std::string text;
  for (const int radix : radices) text.append(text.empty() ? "" : "*").append(std::to_string(radix));
  return text;
}

std::string describe_threads(int threads) {
  return std::to_string(threads) + (threads == 1 ? " thread" : " threads");
}

void LineTransform::run(const Batch& lines, const Work& work) const {
  if (lines.count == 1) return run_line(lines.input, lines.output, work);
  const auto* input = static_cast<const std::byte*>(lines.input);
  auto* output = static_cast<std::byte*>(lines.output);
  const Index input_step = lines.input_stride * input_side(work.direction).element_bytes;
  const Index output_step = lines.output_stride * output_side(work.direction).element_bytes;
  // A short line is over before what it prefetched last has come.
  const Index ahead = std::abs(output_step) <= 4096 ? 2 : 1;
  Work each = work;
  for (Index line = 0; line < lines.count; ++line) {
    if (work.next_input != nullptr) {
      each.next_input = static_cast<const std::byte*>(work.next_input) + line * input_step;
      each.next_output = static_cast<const std::byte*>(work.next_output) + line * output_step;
    } else if (work.beyond_cache && line + ahead < lines.count) {
      each.next_input = input + (line + ahead) * input_step;
      each.next_output = output + (line + ahead) * output_step;
    }
    run_line(input + line * input_step, output + line * output_step, each);
  }
}

namespace {

template <Index StackBytes>
void run_bound_line(const ShortLines& line, const void* input, void* output) {
  alignas(StackBytes > 1 ? cache_line_bytes : 1) std::byte scratch[StackBytes];
  const Direction direction = line.inverse ? Direction::inverse : Direction::forward;
  static_cast<const LineTransform*>(line.table)->run_line(input, output, {direction, line.scale, scratch});
}

}  // namespace

std::optional<KernelCall> LineTransform::bind(const Batch& lines, const Work& work, bool roomy) const {
  const Index bytes =
      roomy && works_in_aligned_output(work.direction) ? 0 : scratch_bytes(work.direction, !roomy, 1);
  if (lines.count > 1 || bytes > stack_scratch_bytes) return {};
  return KernelCall{bytes == 0 ? run_bound_line<1> : run_bound_line<stack_scratch_bytes>,
                    {0, 0, 1, 0, work.inverse(), work.scale, this, nullptr, nullptr}};
}

void ColumnTransform::run_stacked(const Batch& columns, Index stack, const Work& work) const {
  const Index bytes = side_.length * side_.element_bytes;
  Batch panel = columns;
  for (Index i = 0; i < stack; ++i) {
    panel.input = static_cast<const std::byte*>(columns.input) + i * bytes * columns.input_stride;
    panel.output = static_cast<std::byte*>(columns.output) + i * bytes * columns.output_stride;
    run(panel, work);
  }
}

}  // namespace argand::fft::cpu
