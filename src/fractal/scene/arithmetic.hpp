// Which numbers a view needs.
#pragma once

#include <string>

#include "fractal/scene/job.hpp"

namespace argand::fractal {

enum class Arithmetic { f32, f64, perturbation };

struct ArithmeticTraits {
  std::string_view name;
  /// Or else its reals are f64.
  bool is_f32;
  /// True if its samples are differences from a `Reference`.
  bool perturbs;
};

ArithmeticTraits traits_of(Arithmetic arithmetic);

/// What the choice depends on. A device that has f64 can perturb.
struct Abilities {
  std::string device;
  bool has_f64 = true;
};

/// The cheapest arithmetic that draws the view rightly. Throws `Error` if the device has none.
Arithmetic choose_arithmetic(const Job& job, Precision precision, const Abilities& abilities);

}  // namespace argand::fractal
