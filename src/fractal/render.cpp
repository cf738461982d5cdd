#include "argand/fractal.hpp"
#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/thread_pool.hpp"
#include "device/cpu/backend.hpp"
#include "fractal/cpu/engine.hpp"
#include "fractal/cpu/smooth.hpp"
#include "fractal/gpu/engine.hpp"
#include "fractal/job.hpp"

namespace argand::fractal {

struct detail::FieldState {
  Scene scene;
  Shape shape;
  AlignedArray<std::int32_t> counts;
  AlignedArray<float> smooth;
};

namespace {

std::shared_ptr<detail::FieldState> allocate_field(const Scene& scene, const Job& job) {
  const Index samples = job.rows * job.columns;
  const Index bytes = samples * Index{sizeof(std::int32_t) + sizeof(float)};
  if (bytes > physical_memory_bytes()) {
    constexpr double gibibyte = 1 << 30;
    fail(ErrorCode::out_of_memory,
         "{} x {} samples need {:.1f} GiB, and this machine has {:.1f}; lower the size or the supersampling",
         job.columns, job.rows, static_cast<double>(bytes) / gibibyte,
         static_cast<double>(physical_memory_bytes()) / gibibyte);
  }
  auto state = std::make_shared<detail::FieldState>(detail::FieldState{
      scene, {job.rows, job.columns}, AlignedArray<std::int32_t>(samples), AlignedArray<float>(samples)});
  if (!scene.radius) state->scene.radius = job.radius;
  return state;
}

}  // namespace

Formula julia(const Point& constant) { return Formula(constant); }

const Scene& Field::scene() const noexcept { return state_->scene; }

const Shape& Field::shape() const noexcept { return state_->shape; }

std::span<const std::int32_t> Field::counts() const noexcept {
  return {state_->counts.data(), static_cast<std::size_t>(state_->counts.size())};
}

std::span<const float> Field::smooth() const noexcept {
  return {state_->smooth.data(), static_cast<std::size_t>(state_->smooth.size())};
}

Field render(const Device& device, const Scene& scene) {
  const Job job(scene);
  const std::shared_ptr<detail::FieldState> state = allocate_field(scene, job);
  const Escapes escapes{state->counts.data(), state->smooth.data()};
  const device::CpuBackend* host = device::CpuBackend::of(device);
  if (host != nullptr) {
    cpu::iterate(job, host->threads(), escapes);
  } else {
    gpu::iterate(job, *device::GpuBackend::of(device), escapes);
  }
  cpu::smooth(job, host != nullptr ? host->threads() : available_processors(), escapes);
  return Field(state);
}

}  // namespace argand::fractal
