// The kernel for perturbation. In each turn a sample takes the longest skip that holds, or else one step.
#include <bit>

#include "base/error.hpp"
#include "fractal/gpu/plan.hpp"
#include "kernel/builder.hpp"
#include "kernel/rewrite.hpp"

namespace argand::fractal::gpu {
namespace {

using kernel::Boolean;
using kernel::Builder;
using kernel::Double;
using kernel::Integer;
using kernel::Variable;
using WideValue = WideOf<Double>;
using Table = kernel::Memory<double>;

/// A turn costs several plain steps.
constexpr Index max_turns_per_launch = 128;

/// What a live sample's planes hold, as real and imaginary part.
struct DeepPlane {
  enum : Index {
    status,     ///< 0, and the count so far.
    tangent,    ///< Its mantissa.
    delta,      ///< Its mantissa.
    exponents,  ///< Of δ, and of the tangent.
    position,   ///< The place in the reference.
    count,
  };
};

constexpr Index wide_fields = sizeof(Wide) / sizeof(double);
constexpr Index skip_fields = sizeof(Skip) / sizeof(double);

/// The fields of the items as one array of doubles, which is never empty.
template <class Item>
device::Slot table_of(std::string name, std::span<const Item> items, const device::Limits& limits) {
  if (static_cast<Index>(items.size_bytes()) > limits.compute->max_binding_bytes) {
    fail(ErrorCode::unsupported,
         "the {} of this view take {} MiB, and {} binds at most {}; use fewer iterations or the device cpu",
         name, items.size_bytes() >> 20, limits.name, limits.compute->max_binding_bytes >> 20);
  }
  const auto* numbers = reinterpret_cast<const double*>(items.data());
  std::vector<double> values(numbers, numbers + items.size_bytes() / sizeof(double));
  if (values.empty()) values.resize(skip_fields);
  return device::Slot::table(std::move(name), values);
}

WideValue load_wide(const Table& table, const Integer& first) {
  return {table[first].real, table[first + 1].real, table[first + 2].real};
}

SkipOf<Double> load_skip(const Table& table, const Integer& number) {
  const Integer first = number * skip_fields;
  return {load_wide(table, first), load_wide(table, first + wide_fields), table[first + 2 * wide_fields].real,
          table[first + 2 * wide_fields + 1].real};
}

WideValue choose(const Boolean& condition, const WideValue& yes, const WideValue& no) {
  return {select(condition, yes.real, no.real), select(condition, yes.imag, no.imag),
          select(condition, yes.exponent, no.exponent)};
}

class WideVariable {
 public:
  WideVariable(Builder& builder, const WideValue& initial)
      : real_(builder, initial.real), imag_(builder, initial.imag), exponent_(builder, initial.exponent) {}

  [[nodiscard]] WideValue get() const { return {real_.get(), imag_.get(), exponent_.get()}; }
  void set(const WideValue& value) {
    real_.set(value.real);
    imag_.set(value.imag);
    exponent_.set(value.exponent);
  }

 private:
  Variable<double> real_;
  Variable<double> imag_;
  Variable<double> exponent_;
};

Index levels_of(const Skips& skips) { return std::bit_width(static_cast<std::uint64_t>(skips.leaves())); }

/// As `Skips::find`: the number of a map, and its length, which is 0 if none holds.
std::pair<Integer, Integer> find_skip(Builder& builder, const Table& table, const Skips& skips,
                                      const Integer& place, const WideValue& delta, const Integer& longest) {
  Variable<Index> found(builder, 0);
  Variable<Index> found_length(builder, 0);
  builder.branch(skips.leaves() > 0 && equal(place % Skips::shortest, 1), [&] {
    Variable<Index> level(builder, 0);
    Variable<Index> count(builder, skips.leaves());
    Variable<Index> index(builder, place / Skips::shortest);
    Variable<Index> length(builder, Skips::shortest);
    builder.loop(levels_of(skips), [&] {
      builder.leave_if(index.get() >= count.get() || length.get() > longest);
      const Integer number = level.get() + index.get();
      builder.leave_if(!is_smaller(delta, load_skip(table, number).reach()));
      found.set(number);
      found_length.set(length.get());
      builder.leave_if(equal(index.get() % 2, 1));
      level.set(level.get() + count.get());
      count.set(count.get() / 2);
      index.set(index.get() / 2);
      length.set(length.get() * 2);
    });
  });
  return {found.get(), found_length.get()};
}

/// The variables of one sample, and what happens to them in a turn.
class Sample {
 public:
  /// `stored` are its planes, which mean nothing before the first launch.
  Sample(Builder& builder, const Job& job, const Reference& reference, const Table& points,
         const Table& skips, const kernel::ElementOf<double>& point,
         const std::vector<kernel::ElementOf<double>>& stored)
      : builder_(builder),
        job_(job),
        reference_(reference),
        points_(points),
        skips_(skips),
        bound_(builder.parameter<double>("bound")),
        limit_(builder.parameter<Index>("iterations")),
        is_new_(equal(builder.parameter<double>("steps done"), 0)),
        spacing_{builder.parameter<double>("spacing.mantissa"), 0.0,
                 builder.parameter<double>("spacing.exponent")},
        offset_(spacing_ * WideValue{point.real, point.imag, 0.0}),
        delta_c_(job.is_julia ? WideValue{} : offset_),
        c_spacing_(job.is_julia ? WideValue{} : spacing_),
        norm_(builder, select(is_new_, Double(0), stored[DeepPlane::status].real)),
        count_(builder, select(is_new_, select(point.real < no_point, Integer(0), limit_),
                               kernel::convert<Index>(stored[DeepPlane::status].imag))),
        place_(builder, select(is_new_, Integer(reference.start),
                               kernel::convert<Index>(stored[DeepPlane::position].real))),
        delta_(builder, choose(is_new_, job.is_julia ? offset_ : WideValue{},
                               {stored[DeepPlane::delta].real, stored[DeepPlane::delta].imag,
                                stored[DeepPlane::exponents].real})),
        tangent_(builder, choose(is_new_, job.is_julia ? spacing_ : WideValue{},
                                 {stored[DeepPlane::tangent].real, stored[DeepPlane::tangent].imag,
                                  stored[DeepPlane::exponents].imag})) {}

  /// Takes up to `turns` turns.
  void run(Index turns) {
    WideVariable z(builder_, point() + delta_.get());
    Variable<Index> left(builder_, builder_.parameter<Index>("steps"));
    builder_.loop(turns, [&] {
      builder_.leave_if(norm_.get() > bound_ || count_.get() >= limit_ || equal(left.get(), 0));
      left.set(left.get() - 1);
      const Integer end = select(place_.get() <= reference_.critical_end, Integer(reference_.critical_end),
                                 Integer(std::ssize(reference_.points) - 1));
      move(z.get());
      const WideValue now = point() + delta_.get();
      z.set(now);
      builder_.branch(has_escaped(now, bound_), [&] { escape(now); });
      builder_.branch(norm_.get() <= bound_ && (equal(place_.get(), end) || is_smaller(now, delta_.get())),
                      [&] {
                        delta_.set(now);
                        place_.set(0);
                      });
      if (!job_.is_julia) return;
      // A sample that has merged with its orbit shares that orbit's fate.
      builder_.branch(norm_.get() <= bound_ && delta_.get().exponent < reference_.least_exponent &&
                          place_.get() > 0 && end - place_.get() > limit_ - count_.get(),
                      [&] { count_.set(limit_); });
    });
  }

  [[nodiscard]] std::vector<kernel::ElementOf<double>> planes() const {
    const WideValue slope = tangent_.get();
    const WideValue difference = delta_.get();
    return {{norm_.get(), kernel::convert<double>(count_.get())},
            {slope.real, slope.imag},
            {difference.real, difference.imag},
            {difference.exponent, slope.exponent},
            {kernel::convert<double>(place_.get()), 0.0}};
  }

 private:
  [[nodiscard]] WideValue point() const { return load_wide(points_, place_.get() * wide_fields); }
  [[nodiscard]] bool has_tangent() const { return job_.has_slopes(); }

  void move(const WideValue& z) {
    const auto found =
        find_skip(builder_, skips_, reference_.skips, place_.get(), delta_.get(), limit_ - count_.get());
    const Integer& length = found.second;
    builder_.branch(length > 0, [&] {
      const SkipOf<Double> skip = load_skip(skips_, found.first);
      delta_.set(skip.apply(delta_.get(), delta_c_));
      if (has_tangent()) tangent_.set(skip.apply(tangent_.get(), c_spacing_));
    });
    builder_.branch(equal(length, 0), [&] {
      const auto c =
          perturbed(WideValue{reference_.c.real, reference_.c.imag, reference_.c.exponent}, delta_c_);
      delta_.set(deep_formula(Perturbed{point(), delta_.get(), z}, c).delta);
      if (has_tangent())
        tangent_.set(deep_formula(Dual{z, tangent_.get()}, Dual{c.whole, c_spacing_}).tangent);
    });
    place_.set(place_.get() + max(length, 1));
    count_.set(count_.get() + max(length, 1));
  }

  void escape(const WideValue& z) {
    norm_.set(z.real * z.real + z.imag * z.imag);
    if (has_tangent()) tangent_.set(gradient_of(z, tangent_.get()));
  }

  Builder& builder_;
  const Job& job_;
  const Reference& reference_;
  Table points_;
  Table skips_;
  Double bound_;
  Integer limit_;
  Boolean is_new_;
  WideValue spacing_;
  WideValue offset_;
  WideValue delta_c_;
  WideValue c_spacing_;
  Variable<double> norm_;
  Variable<Index> count_;
  Variable<Index> place_;
  WideVariable delta_;
  WideVariable tangent_;
};

}  // namespace

Plan deep_plan(const Job& job, const Reference& reference, const device::Limits& limits, Index long_tile) {
  const Index trips_per_turn = levels_of(reference.skips) + 2;
  const Index turns = std::clamp<Index>(limits.max_loop_trips / trips_per_turn, 1, max_turns_per_launch);
  Plan plan = blank_plan(job, device::ElementType::c128, DeepPlane::count, turns, limits, long_tile);
  device::Program& program = plan.program;
  const int orbits = program.add(table_of<Wide>("exact orbits", reference.points, limits));
  const int maps = program.add(table_of("bilinear maps", reference.skips.maps(), limits));

  Builder builder("advance perturbed orbits");
  const Table points = builder.input<double>(program.slots[0].binding());
  const Table orbit_table = builder.input<double>(program.slots[orbits].binding());
  const Table map_table = builder.input<double>(program.slots[maps].binding());
  const Table state = builder.output<double>(program.slots[1].binding());
  const Integer index = builder.group() * groups_of(plan).threads + builder.thread();
  std::vector<kernel::ElementOf<double>> planes;
  for (Index plane = 0; plane < DeepPlane::count; ++plane)
    planes.push_back(state[index + plane * plan.tile_size]);
  Sample sample(builder, job, reference, orbit_table, map_table, points[index], planes);
  sample.run(turns);
  planes = sample.planes();
  for (Index plane = 0; plane < DeepPlane::count; ++plane)
    state.store(index + plane * plan.tile_size, planes[plane]);
  program.launches.push_back(
      {kernel::without_unused_values(builder.finish(groups_of(plan))), {0, orbits, maps}, {1}});
  return plan;
}

}  // namespace argand::fractal::gpu
