#include "argand/fft.hpp"
#include "base/error.hpp"
#include "base/shape.hpp"
#include "fft/factors.hpp"

namespace argand::fft {

std::int64_t next_fast_size(std::int64_t length, Kind kind) {
  if (length < 0 || length > max_element_count) {
    fail(ErrorCode::invalid_argument, "{} is not a length: it must be from 0 to 2^54", length);
  }
  switch (kind) {
    case Kind::complex:
      break;
    case Kind::dct1:
      return next_fast_size(std::max<Index>(length - 1, 1)) + 1;
    case Kind::dst1:
      return next_fast_size(std::max<Index>(length + 1, 2)) - 1;
    case Kind::real:
    case Kind::dct2:
    case Kind::dct3:
    case Kind::dct4:
    case Kind::dst2:
    case Kind::dst3:
    case Kind::dst4:
      return length <= 1 ? 1 : 2 * next_fast_size(divide_up(length, 2));
  }
  if (length <= 1) return 1;

  // Factors of two fill SIMD vectors, and the rest is done by butterflies of small primes.
  const Index unit = length <= 16 ? 1 : length <= 128 ? 4 : 8;
  const Index least = divide_up(length, unit);
  return unit * seven_smooth_between(least, 2 * least).front();
}

}  // namespace argand::fft
