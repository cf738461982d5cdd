// The windows of F. J. Harris (1978) and A. H. Nuttall (1981), as functions of the place x in [0, 1).
#include <cmath>
#include <numbers>

#include "argand/signal.hpp"
#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"

namespace argand::signal {
namespace {

using Curve = std::function<double(double)>;
using std::numbers::pi;

/// Past this, I0(beta) overflows.
constexpr double largest_beta = 700;

/// a0 − a1 cos 2πx + a2 cos 4πx − ...
Curve cosine_sum(std::vector<double> terms) {
  return [terms = std::move(terms)](double x) {
    double sum = 0;
    for (std::size_t k = 0; k < terms.size(); ++k) {
      sum += terms[k] * std::cos(static_cast<double>(k) * pi * (2 * x - 1));
    }
    return sum;
  };
}

Curve tukey(double alpha) {
  return [alpha](double x) {
    const double from_edge = 2 * std::min(x, 1 - x);
    return from_edge >= alpha ? 1 : (1 - std::cos(pi * from_edge / alpha)) / 2;
  };
}

/// The modified Bessel function I0, by its series, whose terms are all positive.
double bessel_i0(double x) {
  double sum = 0;
  double term = 1;
  for (int k = 1; sum + term > sum; ++k) {
    sum += term;
    term *= x * x / (4.0 * k * k);
  }
  return sum;
}

Curve kaiser(double beta) {
  return
      [beta, top = bessel_i0(beta)](double x) { return bessel_i0(2 * beta * std::sqrt(x * (1 - x))) / top; };
}

double parameter_of(std::string_view name, double highest) {
  const std::size_t colon = name.find(':');
  const std::optional<double> value = parse_real(name.substr(colon + 1));
  if (!value || !(*value >= 0 && *value <= highest)) {
    fail(ErrorCode::invalid_argument, "the window {} takes a number from 0 to {} after its colon, not '{}'",
         name.substr(0, colon), highest, name.substr(colon + 1));
  }
  return *value;
}

Curve curve_named(std::string_view name) {
  if (name == "hann" || name == "hanning") return cosine_sum({0.5, 0.5});
  if (name == "hamming") return cosine_sum({0.54, 0.46});
  if (name == "blackman") return cosine_sum({0.42, 0.5, 0.08});
  if (name == "blackmanharris") return cosine_sum({0.35875, 0.48829, 0.14128, 0.01168});
  if (name == "nuttall") return cosine_sum({0.3635819, 0.4891775, 0.1365995, 0.0106411});
  if (name == "flattop") return cosine_sum({0.21557895, 0.41663158, 0.277263158, 0.083578947, 0.006947368});
  if (name == "boxcar" || name == "rectangular") return cosine_sum({1});
  if (name == "bartlett") return [](double x) { return 2 * std::min(x, 1 - x); };
  if (name.starts_with("tukey:")) return tukey(parameter_of(name, 1));
  if (name.starts_with("kaiser:")) return kaiser(parameter_of(name, largest_beta));
  fail(ErrorCode::invalid_argument,
       "there is no window named '{}'; the windows are hann, hamming, blackman, blackmanharris, nuttall, "
       "flattop, bartlett, boxcar, tukey:ALPHA and kaiser:BETA",
       name);
}

}  // namespace

std::vector<double> window(std::string_view name, std::int64_t length) {
  const Curve curve = curve_named(name);
  if (length < 1 || length > physical_memory_bytes() / Index{sizeof(double)}) {
    fail(ErrorCode::invalid_argument, "a window cannot have {} points", length);
  }
  if (length == 1) return {1};
  std::vector<double> values(length);
  for (Index i = 0; i < length; ++i) values[i] = curve(static_cast<double>(i) / static_cast<double>(length));
  return values;
}

}  // namespace argand::signal
