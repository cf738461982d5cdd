// Escape counts on a GPU, a tile and a few hundred steps at a time: a display's watchdog kills a long launch,
// and some drivers end a long loop early, both without a word.
//
// Between launches a sample is one complex number. While it lives that is z. Once it has escaped it is
// |z|² + count·i, which cannot be taken for a live sample, because |z|² > R² > R ≥ Re z.
#include "fractal/gpu/engine.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/error.hpp"
#include "device/executable.hpp"
#include "kernel/builder.hpp"

namespace argand::fractal::gpu {
namespace {

using device::ElementType;
using device::Slot;
using kernel::Real;
using Sample = std::complex<float>;

#include "fractal/formula-inl.hpp"

/// Together these bound a launch to about 10^9 operations: long enough to fill a large GPU, and well under a
/// second on a small one.
constexpr Index max_tile_side = 512;
constexpr Index max_steps_per_launch = 512;
/// Looking whether a tile is finished stalls the GPU, so looks grow rarer, down to one in this many launches.
constexpr Index max_launches_between_looks = 64;
/// Counts are kept in floats.
constexpr Index max_iterations = Index{1} << 24;

Index steps_per_launch(const device::Limits& limits) {
  return std::min(max_steps_per_launch, limits.max_loop_trips);
}

/// Equal tiles that overhang the picture as little as they can.
Shape tile_shape(const Job& job, const device::Limits& limits) {
  const Index side = limits.compute ? max_tile_side : std::min(max_tile_side, limits.max_texture_size / 2);
  return {divide_up(job.rows, divide_up(job.rows, side)),
          divide_up(job.columns, divide_up(job.columns, side))};
}

kernel::Kernel advance_kernel(const kernel::Binding& before, const kernel::Binding& after, Index steps) {
  kernel::Builder builder("advance orbits");
  const Orbit<Real> constant{builder.parameter("constant.real"), builder.parameter("constant.imag")};
  const Real bound = builder.parameter("bound");
  const Real done = builder.parameter("steps done");
  const Real limit = builder.parameter("iterations");
  const kernel::Element sample = builder.input(before)[builder.position()];

  // Before the first step every sample is live, however far out it lies.
  const kernel::Boolean is_live = equal(done, 0) || sample.real <= bound;
  kernel::Variable<float> real(builder, sample.real);
  kernel::Variable<float> imag(builder, sample.imag);
  kernel::Variable<float> norm(builder, select(is_live, Real(0), sample.real));
  kernel::Variable<float> count(builder, select(is_live, done, sample.imag));
  builder.loop(steps, [&] {
    builder.leave_if(norm.get() > bound || count.get() >= limit);
    Orbit<Real> orbit{real.get(), imag.get()};
    orbit.step(constant);
    real.set(orbit.real);
    imag.set(orbit.imag);
    norm.set(orbit.norm());
    count.set(count.get() + 1);
  });
  return builder.finish(after,
                        select(norm.get() > bound, {norm.get(), count.get()}, {real.get(), imag.get()}));
}

class TileRunner {
 public:
  TileRunner(const Job& job, device::GpuBackend& backend)
      : job_(job),
        shape_(tile_shape(job, backend.limits())),
        steps_(steps_per_launch(backend.limits())),
        bound_(static_cast<float>(job.escape_radius * job.escape_radius)),
        advance_(backend, plan(job, backend.limits())),
        current_(backend.allocate(ElementType::c64, shape_)),
        next_(backend.allocate(ElementType::c64, shape_)),
        samples_(element_count(shape_)) {}

  void run(const Escapes& escapes) {
    for (Index top = 0; top < job_.rows; top += shape_[0]) {
      for (Index left = 0; left < job_.columns; left += shape_[1]) {
        start(top, left);
        advance();
        collect(top, left, escapes);
      }
    }
  }

 private:
  void start(Index top, Index left) {
    std::vector<float> reals(shape_[1]);
    for (Index x = 0; x < shape_[1]; ++x) {
      reals[x] = static_cast<float>(job_.real_at(std::min(left + x, job_.columns - 1)));
    }
    for (Index y = 0; y < shape_[0]; ++y) {
      const auto imag = static_cast<float>(job_.imag_at(std::min(top + y, job_.rows - 1)));
      for (Index x = 0; x < shape_[1]; ++x) samples_[y * shape_[1] + x] = {reals[x], imag};
    }
    current_->write(samples_.data());
  }

  void advance() {
    const Sample constant(job_.constant);
    for (Index done = 0; done < job_.iterations;) {
      const Index next_look = done + std::clamp(done, steps_, max_launches_between_looks * steps_);
      for (; done < std::min(next_look, job_.iterations); done += steps_) {
        const std::array<double, 5> parameters{constant.real(), constant.imag(), bound_,
                                               static_cast<float>(done), static_cast<float>(job_.iterations)};
        advance_.run({current_.get(), next_.get()}, parameters);
        std::swap(current_, next_);
      }
      current_->read(samples_.data());
      if (std::ranges::all_of(samples_, [&](Sample sample) { return has_escaped(sample); })) return;
    }
  }

  void collect(Index top, Index left, const Escapes& escapes) const {
    for (Index y = 0; y < std::min(shape_[0], job_.rows - top); ++y) {
      for (Index x = 0; x < std::min(shape_[1], job_.columns - left); ++x) {
        const Sample sample = samples_[y * shape_[1] + x];
        const Index place = (top + y) * job_.columns + left + x;
        escapes.counts[place] = has_escaped(sample) ? static_cast<std::int32_t>(sample.imag()) : -1;
        escapes.norms[place] = sample.real();
      }
    }
  }

  [[nodiscard]] bool has_escaped(Sample sample) const { return sample.real() > bound_; }

  const Job& job_;
  Shape shape_;
  Index steps_;
  float bound_;
  device::Executable advance_;
  std::unique_ptr<device::Buffer> current_;
  std::unique_ptr<device::Buffer> next_;
  std::vector<Sample> samples_;
};

}  // namespace

device::Program plan(const Job& job, const device::Limits& limits) {
  device::Program program{
      .parameters = {"constant.real", "constant.imag", "bound", "steps done", "iterations"}};
  const int before = program.add({Slot::Role::argument, "before", ElementType::c64, tile_shape(job, limits)});
  const int after = program.add({Slot::Role::argument, "after", ElementType::c64, tile_shape(job, limits)});
  kernel::Kernel advance = advance_kernel(program.slots[before].binding(), program.slots[after].binding(),
                                          steps_per_launch(limits));
  program.launches.push_back({std::move(advance), {before}, {after}});
  return program;
}

void iterate(const Job& job, device::GpuBackend& backend, const Escapes& escapes) {
  job.check_resolved(std::numeric_limits<float>::epsilon(), backend.name(),
                     "use the device cpu, or a larger radius");
  if (job.iterations > max_iterations) {
    fail(ErrorCode::unsupported, "{} counts at most {} iterations, not {}; use the device cpu",
         backend.name(), max_iterations, job.iterations);
  }
  TileRunner(job, backend).run(escapes);
}

}  // namespace argand::fractal::gpu
