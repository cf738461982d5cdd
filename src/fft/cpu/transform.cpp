#include "fft/cpu/transform.hpp"

namespace argand::fft::cpu {

std::string describe_product(const Radices& radices) {
  std::string text;
  for (const int radix : radices) text.append(text.empty() ? "" : "*").append(std::to_string(radix));
  return text;
}

void LineTransform::run(const Batch& lines, const Work& work) const {
  if (lines.count == 1) return run_line(lines.input, lines.output, work);
  const auto* input = static_cast<const std::byte*>(lines.input);
  auto* output = static_cast<std::byte*>(lines.output);
  const Index input_step = lines.input_stride * input_side(work.direction).element_bytes;
  const Index output_step = lines.output_stride * output_side(work.direction).element_bytes;
  Work each = work;
  for (Index line = 0; line < lines.count; ++line) {
    const bool prefetch = work.beyond_cache && line + 1 < lines.count;
    each.next_input = prefetch ? input + (line + 1) * input_step : nullptr;
    each.next_output = prefetch ? output + (line + 1) * output_step : nullptr;
    run_line(input + line * input_step, output + line * output_step, each);
  }
}

std::optional<KernelCall> LineTransform::bind(const Batch& lines, const Work& work) const {
  if (lines.count > 1 || scratch_bytes(work.direction, true, 1) > stack_scratch_bytes) return {};
  const ShortKernel kernel = [](const ShortLines& line, const void* input, void* output) {
    alignas(cache_line_bytes) std::byte scratch[stack_scratch_bytes];
    const Direction direction = line.inverse ? Direction::inverse : Direction::forward;
    static_cast<const LineTransform*>(line.table)->run_line(input, output, {direction, line.scale, scratch});
  };
  return KernelCall{kernel, {0, 0, 1, 0, work.inverse(), work.scale, this, nullptr, nullptr}};
}

}  // namespace argand::fft::cpu
