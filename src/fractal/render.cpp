#include "argand/detail/fractal_fields.hpp"
#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/thread_pool.hpp"
#include "device/cpu/backend.hpp"
#include "fractal/cpu/engine.hpp"
#include "fractal/cpu/finish.hpp"
#include "fractal/gpu/engine.hpp"
#include "fractal/scene/survey.hpp"

namespace argand::fractal {

struct detail::FieldState {
  Scene scene;
  Shape shape;
  Levels levels{};
  AlignedArray<std::int32_t> counts{};
  AlignedArray<float> smooth{};
  AlignedArray<float> distance{};
  AlignedArray<float> direction{};
};

namespace {

template <class T>
std::span<const T> span_of(const AlignedArray<T>& array) {
  return {array.data(), static_cast<std::size_t>(array.size())};
}

void check_memory(Index rows, Index columns, Content content) {
  const Index bytes = rows * columns * 4 * (1 + floats_per_sample(content));
  if (bytes <= physical_memory_bytes()) return;
  constexpr double gibibyte = 1 << 30;
  fail(ErrorCode::out_of_memory,
       "{} x {} samples need {:.1f} GiB, and this machine has {:.1f}; render fewer rows at a time", columns,
       rows, static_cast<double>(bytes) / gibibyte, static_cast<double>(physical_memory_bytes()) / gibibyte);
}

int host_threads(const Device& device) {
  const device::CpuBackend* host = device::CpuBackend::of(device);
  return host != nullptr ? host->threads() : available_processors();
}

Abilities abilities_of(const Device& device) {
  const device::GpuBackend* backend = device::GpuBackend::of(device);
  return {device.name(), backend == nullptr || gpu::has_f64(backend->limits())};
}

Scene completed(const Scene& scene, const Device& device, const RenderOptions& options) {
  Scene result = framed(scene);
  if (result.iterations) return result;
  // A view that the device will refuse is refused before the survey, which can take long.
  result.iterations = 1;
  choose_arithmetic(Job(result, options.content), options.precision, abilities_of(device));
  result.iterations = survey_iterations(result, host_threads(device), options.progress);
  return result;
}

}  // namespace

class detail::RendererState {
 public:
  RendererState(const Device& device, const Scene& wanted, const RenderOptions& options)
      : scene(completed(wanted, device, options)),
        job(scene, options.content),
        arithmetic(choose_arithmetic(job, options.precision, abilities_of(device))),
        device_(device),
        progress_(options.progress),
        threads_(host_threads(device)) {
    if (traits_of(arithmetic).perturbs) {
      reference_ = std::make_shared<Reference>(scene, job, progress_, Progress::Stage::reference);
    }
    device::GpuBackend* backend = device::GpuBackend::of(device);
    engine_ = backend != nullptr ? gpu::engine(job, arithmetic, reference_.get(), *backend) : cpu_engine();
  }

  Field rows(Index first, Index count) {
    if (first < 0 || count < 1 || first > scene.height - count) {
      fail(ErrorCode::invalid_argument, "the picture has the rows 0 to {}, and not {} rows from row {} on",
           scene.height - 1, count, first);
    }
    const Lattice lattice{{first * scene.supersample, count * scene.supersample}, {0, job.columns}};
    const bool needs_levels = !levels_ && job.has_norms();
    FieldState& field = blank_field(lattice);
    if (needs_levels && count < scene.height) {
      const bool is_cpu = device::CpuBackend::of(device_) != nullptr;
      levels_ = survey_levels(job, is_cpu ? engine_ : cpu_engine(), progress_);
    }

    const Escapes escapes{field.counts.data(), field.smooth.data(), field.distance.data(),
                          field.direction.data()};
    Monitor monitor(progress_, Progress::Stage::samples, job.rows * job.columns,
                    lattice.rows.first * job.columns);
    engine_(lattice, escapes, monitor);
    cpu::finish(job, threads_, escapes, lattice.size());
    if (needs_levels && !levels_) levels_ = levels_of({job.rows, job.columns, span_of(field.smooth)});
    field.levels = levels_.value_or(Levels{});
    monitor.report();
    return Field(latest_);
  }

  static Field field_of(FieldState state) { return Field(std::make_shared<FieldState>(std::move(state))); }

  const Scene scene;
  const Job job;
  const Arithmetic arithmetic;

 private:
  [[nodiscard]] Engine cpu_engine() const { return cpu::engine(job, arithmetic, reference_, threads_); }

  /// Takes the latest field's memory if nobody holds that any more, as fresh pages cost as much as short
  /// orbits.
  FieldState& blank_field(const Lattice& lattice) {
    const Shape shape{lattice.rows.count, lattice.columns.count};
    if (latest_.use_count() == 1 && latest_->shape == shape) return *latest_;
    latest_.reset();
    check_memory(shape[0], shape[1], job.content);
    FieldState field{scene, shape};
    field.counts = AlignedArray<std::int32_t>(lattice.size());
    if (job.has_norms()) field.smooth = AlignedArray<float>(lattice.size());
    if (job.has_slopes()) {
      field.distance = AlignedArray<float>(lattice.size());
      field.direction = AlignedArray<float>(lattice.size());
    }
    latest_ = std::make_shared<FieldState>(std::move(field));
    return *latest_;
  }

  Device device_;
  ProgressCallback progress_;
  int threads_;
  std::shared_ptr<const Reference> reference_;
  Engine engine_;
  std::optional<Levels> levels_;
  std::shared_ptr<FieldState> latest_;
};

const Scene& Field::scene() const noexcept { return state_->scene; }
const Shape& Field::shape() const noexcept { return state_->shape; }
std::span<const std::int32_t> Field::counts() const noexcept { return span_of(state_->counts); }
std::span<const float> Field::smooth() const noexcept { return span_of(state_->smooth); }
std::span<const float> Field::distance() const noexcept { return span_of(state_->distance); }
std::span<const float> Field::direction() const noexcept { return span_of(state_->direction); }
Levels Field::levels() const noexcept { return state_->levels; }

Renderer::Renderer(const Device& device, const Scene& scene, const RenderOptions& options)
    : state_(std::make_unique<detail::RendererState>(device, scene, options)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const Scene& Renderer::scene() const noexcept { return state_->scene; }

std::string_view Renderer::arithmetic() const noexcept { return traits_of(state_->arithmetic).name; }

Field Renderer::rows(Index first, Index count) { return state_->rows(first, count); }

Field render(const Device& device, const Scene& scene, const RenderOptions& options) {
  const Scene checked = framed(scene);
  check_memory(scene.height * scene.supersample, scene.width * scene.supersample, options.content);
  return Renderer(device, checked, options).rows(0, scene.height);
}

Field detail::restored_field(const Scene& scene, const Levels& levels, std::span<const std::int32_t> counts,
                             std::span<const float> smooth, std::span<const float> distance,
                             std::span<const float> direction) {
  const Scene whole = framed(scene);
  const Shape shape{whole.height * whole.supersample, whole.width * whole.supersample};
  const auto copy_of = [&]<class T>(std::span<const T> values, bool is_needed) {
    if (std::ssize(values) != (is_needed ? element_count(shape) : 0) || !whole.iterations)
      fail(ErrorCode::invalid_argument, "the arrays of a field do not fit its scene");
    AlignedArray<T> copy(std::ssize(values));
    std::ranges::copy(values, copy.data());
    return copy;
  };
  const bool has_slopes = !distance.empty();
  return RendererState::field_of({whole, shape, levels, copy_of(counts, true),
                                  copy_of(smooth, has_slopes || !smooth.empty()),
                                  copy_of(distance, has_slopes), copy_of(direction, has_slopes)});
}

}  // namespace argand::fractal
