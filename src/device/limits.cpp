#include "device/limits.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace argand::device {
namespace {

Index max_width(const Limits& limits, ElementType type) {
  return limits.max_texture_size / kernel::texels_per_element(is_complex(type), limits.packed);
}

void require_f64(const Limits& limits) {
  if (has_f64(limits)) return;
  fail(ErrorCode::unsupported, "{} has no f64 numbers; use f32, or the device cpu", limits.name);
}

}  // namespace

Limits h100_limits() {
  return {.name = "H100",
          .max_loop_trips = (Index{1} << 31) - 1,
          .compute = ComputeLimits{.max_threads = 1024,
                                   .shared_bytes = 227 << 10,
                                   .processors = 132,
                                   .max_groups = (Index{1} << 31) - 1,
                                   .max_binding_bytes = Index{80} << 30,
                                   .max_buffer_bytes = Index{80} << 30,
                                   .offset_alignment = 16,
                                   .max_bindings = 64,
                                   .has_f64 = true,
                                   .max_integer = Index{1} << 53}};
}

Limits small_gpu_limits() {
  return {.name = "small GPU", .dialect = kernel::Dialect::es310, .compute = ComputeLimits{}};
}

Index max_elements(const Limits& limits, ElementType type) {
  if (limits.compute) return limits.compute->max_buffer_bytes / static_cast<Index>(element_bytes(type));
  return std::min(max_width(limits, type) * limits.max_texture_size, kernel::max_integer(limits.dialect));
}

void check_array(const Limits& limits, ElementType type, const Shape& shape) {
  if (is_f64(type)) require_f64(limits);
  const Index count = element_count(shape);
  if (count > max_elements(limits, type)) {
    fail(ErrorCode::unsupported, "the shape {} has {} elements, and {} holds at most {} in one array",
         to_string(shape), count, limits.name, max_elements(limits, type));
  }
}

void check_kernel(const Limits& limits, const kernel::Kernel& kernel) {
  if (!limits.compute) fail(ErrorCode::unsupported, "{} runs no compute kernels", limits.name);
  if (kernel.uses_f64()) require_f64(limits);
  const auto require = [&](Index needed, Index most, std::string_view what) {
    if (needed <= most) return;
    fail(ErrorCode::unsupported, "the kernel '{}' needs {} {}, and {} allows at most {}", kernel.name, needed,
         what, limits.name, most);
  };
  const ComputeLimits& most = *limits.compute;
  require(kernel.groups.threads, most.max_threads, "threads in a group");
  require(kernel.shared_bytes(), most.shared_bytes, "bytes of shared memory");
  require(std::ssize(kernel.inputs) + std::ssize(kernel.outputs), most.max_bindings, "arrays");
  for (const auto* arrays : {&kernel.inputs, &kernel.outputs}) {
    for (const kernel::Binding& array : *arrays) {
      require(array.bytes(), most.max_binding_bytes,
              fmt::format("bytes of '{}' in one storage buffer", array.name));
    }
  }
}

kernel::Grid texture_grid(const Limits& limits, ElementType type, const Shape& shape) {
  check_array(limits, type, shape);
  const Index count = element_count(shape);
  if (count == 0) return {};
  const Index widest = max_width(limits, type);
  if (shape.size() > 1 && shape.back() <= widest && count / shape.back() <= limits.max_texture_size) {
    return {shape.back(), count / shape.back()};
  }
  // Nearly square, since GPUs shade and cache in small square tiles.
  Index width = 1;
  while (width * width < count) width *= 2;
  width = std::min(width, widest);
  return {width, divide_up(count, width)};
}

}  // namespace argand::device
