#include "fractal/gpu/deep_tables.hpp"

#include "base/error.hpp"

namespace argand::fractal::gpu {
namespace {

/// Appends mantissas that share an exponent, and then that exponent, in the units of `T`.
template <class T>
void append(std::vector<T>& table, std::initializer_list<double> mantissas, double exponent) {
  double largest = 0;
  for (const double mantissa : mantissas) largest = std::max(largest, std::abs(mantissa));
  const double bits = exponent * Wide::unit_bits;
  const double units = largest == 0 ? 0 : std::round((bits + std::log2(largest)) / WideOf<T>::unit_bits);
  const int shift = largest == 0 ? 0 : static_cast<int>(bits - units * WideOf<T>::unit_bits);
  for (const double mantissa : mantissas) table.push_back(static_cast<T>(std::ldexp(mantissa, shift)));
  table.push_back(static_cast<T>(largest == 0 ? Wide::lowest : std::max(units, Wide::lowest)));
}

template <class T>
void append(std::vector<T>& table, const Wide& number) {
  append(table, {number.real, number.imag}, number.exponent);
}

Index skip_count(const Orbit& orbit) {
  Index count = 0;
  for (const std::vector<Skip>& level : orbit.skips.levels()) count += std::ssize(level);
  return count;
}

template <class T>
std::vector<T> orbit_table(const Reference& reference) {
  std::vector<T> table;
  Index places = 0;
  Index skips = 0;
  for (const Orbit& orbit : reference.orbits) {
    for (const Index number : {places, orbit.steps(), skips, Index{std::ssize(orbit.skips.levels()[0])}})
      table.push_back(static_cast<T>(number));
    places += std::ssize(orbit.places);
    skips += skip_count(orbit);
  }
  return table;
}

template <class T>
std::vector<T> place_table(const Reference& reference) {
  std::vector<T> table = orbit_table<T>(reference);
  for (const Orbit& orbit : reference.orbits) {
    for (Index at = 0; at <= orbit.steps(); ++at) {
      append(table, orbit.places[at].offset);
      table.push_back(static_cast<T>(orbit.places[at].anchor));
      for (int part = 0; part < reference.fold_parts; ++part)
        append(table, at < orbit.steps() ? orbit.folds[at * reference.fold_parts + part] : Wide::zero());
    }
  }
  return table;
}

template <class T>
std::vector<T> skip_table(const Reference& reference) {
  std::vector<T> table;
  for (const Orbit& orbit : reference.orbits) {
    for (const std::vector<Skip>& level : orbit.skips.levels()) {
      for (const Skip& skip : level) {
        for (const Linear& map : {skip.a, skip.b})
          append(table, {map.across.real, map.across.imag, map.up.real, map.up.imag}, map.exponent);
        for (const Wide& size : {skip.reach, skip.gain}) append(table, {size.real}, size.exponent);
      }
    }
  }
  return table;
}

}  // namespace

template <class T>
WideOf<kernel::Value<T>> wide_constant(const Wide& number) {
  std::vector<T> parts;
  append(parts, number);
  return {parts[0], parts[1], parts[2]};
}

template <class T>
DeepTables<T>::DeepTables(const Reference& reference, const device::Limits& limits, device::Program& program,
                          kernel::Builder& builder)
    : reference_(reference),
      place_size_(4 + 3 * Index{reference.fold_parts}),
      slots_([&] {
        std::vector<int> slots;
        const auto add = [&](const std::string& name, std::vector<T> values) {
          // Places are numbered in `T` too.
          const Index most =
              std::min(limits.compute->max_binding_bytes, Index{is_single<T> ? 1 << 28 : INT32_MAX});
          if (const Index bytes = std::ssize(values) * Index{sizeof(T)}; bytes > most) {
            fail(ErrorCode::unsupported,
                 "the {} of this view take {} MiB, and {} binds at most {}; use fewer iterations or the "
                 "device cpu",
                 name, bytes >> 20, limits.name, most >> 20);
          }
          if (values.empty()) values.resize(skip_size);
          slots.push_back(program.add(device::Slot::table(name, values)));
        };
        add("exact orbits", place_table<T>(reference));
        add("bilinear maps", skip_table<T>(reference));
        return slots;
      }()),
      places_(builder.input<T>(program.slots[slots_[0]].binding())),
      skips_(builder.input<T>(program.slots[slots_[1]].binding())) {}

template <class T>
typename DeepTables<T>::OrbitRow DeepTables<T>::orbit(const Integer& number) const {
  const Integer first = reference_.orbits.size() == 1 ? Integer(0) : number * 4;
  return {whole_at(places_, first), whole_at(places_, first + 1), whole_at(places_, first + 2),
          whole_at(places_, first + 3)};
}

template WideOf<kernel::Real> wide_constant<float>(const Wide&);
template WideOf<kernel::Double> wide_constant<double>(const Wide&);
template class DeepTables<float>;
template class DeepTables<double>;

}  // namespace argand::fractal::gpu
