// The kernel for perturbation, in f32 or f64. In each turn a sample takes the longest skip that holds, or
// else one step, and then its fate is reviewed. See deep/perturbation-inl.hpp for the method.
#include "base/error.hpp"
#include "fractal/gpu/deep_tables.hpp"
#include "fractal/gpu/plan.hpp"
#include "kernel/rewrite.hpp"

namespace argand::fractal::gpu {
namespace {

using kernel::Boolean;
using kernel::Builder;
using kernel::convert;
using kernel::ElementOf;
using kernel::Integer;
using kernel::Value;
using kernel::Variable;

/// For z² + c without tangents. A turn costs several plain steps, and dearer ones come fewer to a launch.
constexpr Index max_turns_per_launch = 128;
/// Of the steps from all anchors together. Drivers take minutes to compile much more.
constexpr Index max_instructions = 600;

/// Where each number of a live sample lies in its planes, which hold two each. See plan.hpp for the first
/// four.
struct Numbers {
  static constexpr int norm = 0;
  static constexpr int count = 1;
  /// Wide numbers take three places.
  static constexpr int tangent(int number) { return number == 0 ? 2 : 13; }
  static constexpr int delta = 5;
  /// See `is_strike`. It is real, and takes two.
  static constexpr int slope = 8;
  static constexpr int strikes = 10;
  static constexpr int orbit = 11;
  static constexpr int place = 12;

  static Index planes(const Job& job) { return job.tangents == 2 ? 8 : 7; }
};

/// The variables of one sample, and what happens to them in a turn.
template <class T>
class Sample {
  using Real = Value<T>;
  using WideValue = WideOf<Real>;

 public:
  /// `stored` are its planes, which mean nothing before the first launch.
  Sample(Builder& builder, const Job& job, const Reference& reference, const std::vector<Tape>& steps,
         const DeepTables<T>& tables, const ElementOf<T>& point, const std::vector<ElementOf<T>>& stored)
      : builder_(builder),
        job_(job),
        reference_(reference),
        tables_(tables),
        machine_(steps, [](const BigComplex& value) { return wide_constant<T>(widen(value)); }),
        bound_(builder.parameter<T>("bound")),
        limit_(builder.parameter<T>("iterations")) {
    const WideValue offset = wide_constant<T>(job.spacing) * wide_of<Real>({point.real, point.imag}, Real(0));
    delta_c_ = job.is_julia ? WideValue::zero() : offset;
    std::vector<Real> fresh(2 * stored.size());
    const auto start = [&](int number, const WideValue& value) {
      std::ranges::copy(std::array{value.real, value.imag, value.exponent}, &fresh[number]);
    };
    fresh[Numbers::count] = select(point.real < real_of<Real>(no_point), Real(0), limit_);
    for (int k = 0; k < job.tangents; ++k) start(Numbers::tangent(k), wide_constant<T>(job.z_seed(k)));
    start(Numbers::delta, job.is_julia ? offset : WideValue::zero());
    fresh[Numbers::slope] = 1;
    fresh[Numbers::orbit] = static_cast<T>(reference.first_orbit);
    const Boolean is_new = equal(builder.parameter<T>("steps done"), 0);
    for (std::size_t i = 0; i < fresh.size(); ++i)
      numbers_.emplace_back(builder,
                            select(is_new, fresh[i], i % 2 == 0 ? stored[i / 2].real : stored[i / 2].imag));
  }

  /// Takes up to `turns` turns.
  void run(Index turns, Index levels) {
    Variable<Index> left(builder_, builder_.parameter<Index>("steps"));
    builder_.loop(turns, [&] {
      builder_.leave_if(get(Numbers::norm) > bound_ || get(Numbers::count) >= limit_ || equal(left.get(), 0));
      left.set(left.get() - 1);
      const auto orbit = tables_.orbit(convert<Index>(get(Numbers::orbit)));
      const Integer place = convert<Index>(get(Numbers::place));
      const auto found = find_skip(orbit, place, levels);
      const Integer& length = found.second;
      builder_.branch(length > 0, [&] { skip(found.first); });
      builder_.branch(equal(length, 0), [&] {
        for_anchor(orbit.first_place + place, [&](int anchor) { step(orbit.first_place + place, anchor); });
      });
      const Integer next = place + max(length, 1);
      set(Numbers::place, convert<T>(next));
      set(Numbers::count, get(Numbers::count) + convert<T>(max(length, 1)));
      for_anchor(orbit.first_place + next,
                 [&](int anchor) { review(orbit.first_place + next, anchor, equal(next, orbit.steps)); });
      look_for_cycle(equal(next, 1));
    });
  }

  [[nodiscard]] ElementOf<T> plane(Index number) const {
    return {numbers_[2 * number].get(), numbers_[2 * number + 1].get()};
  }

 private:
  [[nodiscard]] Real get(int number) const { return numbers_[number].get(); }
  void set(int number, const Real& value) { numbers_[number].set(value); }
  [[nodiscard]] WideValue wide(int number) const { return {get(number), get(number + 1), get(number + 2)}; }
  void set(int number, const WideValue& value) {
    set(number, value.real);
    set(number + 1, value.imag);
    set(number + 2, value.exponent);
  }
  [[nodiscard]] WideValue slope() const { return {get(Numbers::slope), Real(0), get(Numbers::slope + 1)}; }
  void set_slope(const WideValue& value) {
    set(Numbers::slope, value.real);
    set(Numbers::slope + 1, value.exponent);
  }

  template <class Body>
  void for_anchor(const Integer& place, const Body& body) {
    const auto count = static_cast<int>(reference_.anchors.size());
    const Integer own = count == 1 ? Integer(0) : tables_.anchor(place);
    for (int anchor = 0; anchor < count; ++anchor) builder_.branch(equal(own, anchor), [&] { body(anchor); });
  }

  /// The number of the longest skip that holds, and its length, which is 0 if there is none.
  std::pair<Integer, Integer> find_skip(const typename DeepTables<T>::OrbitRow& orbit, const Integer& place,
                                        Index levels) {
    const Integer room = convert<Index>(limit_ - get(Numbers::count));
    const WideValue delta = wide(Numbers::delta);
    Variable<Index> found(builder_, 0);
    Variable<Index> found_length(builder_, 0);
    builder_.branch(equal(place % Skips::shortest, 1), [&] {
      Variable<Index> level(builder_, orbit.first_skip);
      Variable<Index> count(builder_, orbit.leaves);
      Variable<Index> index(builder_, place / Skips::shortest);
      Variable<Index> full_length(builder_, Skips::shortest);
      builder_.loop(levels, [&] {
        const Integer number = level.get() + index.get();
        const Integer length = min(full_length.get(), orbit.steps - place);
        builder_.leave_if(length > room || !is_smaller(delta, tables_.reach(number)));
        found.set(number);
        found_length.set(length);
        builder_.leave_if(equal(index.get() % 2, 1) || equal(count.get(), 1));
        level.set(level.get() + count.get());
        count.set((count.get() + 1) / 2);
        index.set(index.get() / 2);
        full_length.set(full_length.get() * 2);
      });
    });
    return {found.get(), found_length.get()};
  }

  void skip(const Integer& number) {
    const LinearOf<Real> a = tables_.a(number);
    const LinearOf<Real> b = tables_.b(number);
    const auto apply = [&](int which, const WideValue& of_c) {
      set(which, job_.is_julia ? a * wide(which) : a * wide(which) + b * of_c);
    };
    apply(Numbers::delta, delta_c_);
    for (int k = 0; k < job_.tangents; ++k) apply(Numbers::tangent(k), wide_constant<T>(job_.c_seed(k)));
    set_slope(slope() * tables_.gain(number));
  }

  void step(const Integer& place, int anchor) {
    const int tangents = job_.tangents;
    *machine_.input(Inputs::value) = wide(Numbers::delta);
    *machine_.input(Inputs::c) = delta_c_;
    for (int k = 0; k < tangents; ++k) {
      *machine_.input(Inputs::tangent(k)) = wide(Numbers::tangent(k));
      *machine_.input(Inputs::seed(k)) = wide_constant<T>(job_.c_seed(k));
    }
    *machine_.input(Inputs::reference(tangents)) = tables_.offset(place);
    for (int part = 0; part < reference_.fold_parts; ++part)
      *machine_.input(Inputs::fold_part(tangents, part)) = tables_.fold_part(place, part);
    machine_.run(anchor);
    set(Numbers::delta, *machine_.output(0));
    for (int k = 0; k < tangents; ++k) set(Numbers::tangent(k), *machine_.output(1 + k));
    set_slope(slope() * gain_of(machine_, tangents, 0));
  }

  void review(const Integer& place, int anchor, const Boolean& is_at_end) {
    const WideValue offset = tables_.offset(place);
    const WideValue delta = wide(Numbers::delta);
    WideValue from_anchor = offset + delta;
    const Complex<Real> z =
        plain_of(wide_constant<T>(reference_.anchor_points[anchor])) + plain_of(from_anchor);
    Real orbit = static_cast<T>(anchor);
    for (const Reference::Neighbour& other : reference_.neighbours[anchor]) {
      const WideValue from_other = offset + wide_constant<T>(other.apart) + delta;
      orbit = select(is_smaller(from_other, from_anchor), Real(static_cast<T>(other.anchor)), orbit);
      from_anchor = smaller_of(from_other, from_anchor);
    }
    const Real norm = z.norm();
    builder_.branch(is_at_end || is_smaller(from_anchor, delta), [&] {
      set(Numbers::delta, from_anchor);
      set(Numbers::orbit, orbit);
      set(Numbers::place, Real(0));
    });
    builder_.branch(norm > bound_, [&] { escape(z, min(norm, std::numeric_limits<T>::max())); });
  }

  void escape(const Complex<Real>& z, const Real& norm) {
    set(Numbers::norm, norm);
    if (job_.tangents == 0) return;
    const Complex<Real> across = plain_of(wide(Numbers::tangent(0)));
    const Complex<Real> up = job_.tangents == 2 ? plain_of(wide(Numbers::tangent(1))) : turned(across);
    const Complex<Real> gradient = scaled_gradient<Real>({z.real / norm, z.imag / norm}, across, up);
    set(Numbers::tangent(0), gradient.real);
    set(Numbers::tangent(0) + 1, gradient.imag);
  }

  /// A sample that is caught has reached its limit.
  void look_for_cycle(const Boolean& was_rebased) {
    const Real count = get(Numbers::count);
    const Real turns = select(
        was_rebased, max(count * real_of<Real>(1 / static_cast<double>(reference_.period)), Real(1)), count);
    builder_.branch(get(Numbers::norm) <= bound_ && is_strike(slope(), turns), [&] {
      set_slope(WideValue::one());
      set(Numbers::strikes, get(Numbers::strikes) + 1);
      set(Numbers::count, select(get(Numbers::strikes) >= static_cast<T>(reference_.strikes), limit_, count));
    });
  }

  Builder& builder_;
  const Job& job_;
  const Reference& reference_;
  const DeepTables<T>& tables_;
  Machine<WideValue> machine_;
  Real bound_;
  Real limit_;
  WideValue delta_c_;
  std::vector<Variable<T>> numbers_;
};

template <class T>
device::Launch deep_launch(const Job& job, const Reference& reference, const std::vector<Tape>& steps,
                           Index levels, const device::Limits& limits, Plan& plan) {
  Builder builder("advance perturbed orbits");
  const kernel::Memory<T> points = builder.input<T>(plan.program.slots[0].binding());
  const DeepTables<T> tables(reference, limits, plan.program, builder);
  const kernel::Memory<T> state = builder.output<T>(plan.program.slots[1].binding());
  const Integer index = builder.group() * groups_of(plan).threads + builder.thread();
  std::vector<ElementOf<T>> planes;
  for (Index plane = 0; plane < plan.planes; ++plane) planes.push_back(state[index + plane * plan.tile_size]);
  Sample<T> sample(builder, job, reference, steps, tables, points[index], planes);
  sample.run(plan.steps, levels);
  for (Index plane = 0; plane < plan.planes; ++plane)
    state.store(index + plane * plan.tile_size, sample.plane(plane));
  std::vector<int> inputs{0};
  inputs.insert(inputs.end(), tables.slots().begin(), tables.slots().end());
  return {kernel::without_unused_values(builder.finish(groups_of(plan))), inputs, {1}};
}

}  // namespace

Plan deep_plan(const Job& job, bool is_f32, const Reference& reference, const device::Limits& limits,
               Index long_tile) {
  const std::vector<Tape> steps = reference.steps(job.tangents);
  Index instructions = 0;
  for (const Tape& tape : steps) instructions += std::ssize(tape.instructions) - tape.inputs;
  if (instructions > max_instructions)
    fail(ErrorCode::unsupported, "the formula is too large for a deep view on {}; use the device cpu",
         limits.name);
  Index levels = 1;
  for (const Orbit& orbit : reference.orbits)
    levels = std::max<Index>(levels, std::ssize(orbit.skips.levels()));

  const Index affordable = max_turns_per_launch / divide_up(cost_of(steps), 12);
  const Index turns = std::max<Index>(1, std::min(limits.max_loop_trips / (levels + 2), affordable));
  Plan plan = blank_plan(job, is_f32, Numbers::planes(job), turns, limits, long_tile);
  device::Launch launch =
      (is_f32 ? deep_launch<float> : deep_launch<double>)(job, reference, steps, levels, limits, plan);
  plan.program.launches.push_back(std::move(launch));
  return plan;
}

}  // namespace argand::fractal::gpu
