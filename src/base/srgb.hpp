// The transfer function of sRGB (IEC 61966-2-1). Stored values and light both run from 0 to 1, and the
// straight part of the curve continues below zero.
#pragma once

#include <cmath>

namespace argand {

template <class Real>
Real decode_srgb(Real stored) {
  return stored <= Real(0.04045) ? stored / Real(12.92)
                                 : std::pow((stored + Real(0.055)) / Real(1.055), Real(2.4));
}

template <class Real>
Real encode_srgb(Real light) {
  return light <= Real(0.0031308) ? light * Real(12.92)
                                  : Real(1.055) * std::pow(light, Real(1 / 2.4)) - Real(0.055);
}

}  // namespace argand
