#include "io/values.hpp"

#include "io/no_data.hpp"

namespace argand::io {

std::optional<NonFinite> find_non_finite(const Dataset& values) {
  return with_reals(values, [&](auto parts) -> std::optional<NonFinite> {
    for (Index i = 0; i < std::ssize(parts); ++i) {
      if (!std::isfinite(parts[i]))
        return NonFinite{i / (std::ssize(parts) / values.shape()[0]), std::isnan(parts[i])};
    }
    return std::nullopt;
  });
}

void Extremes::add(const Dataset& block) {
  Dataset values = block.converted<double>(block.is_complex());
  if (values.no_data) mask_no_data(values, *values.no_data);
  for (const double value : values.span<double>()) {
    missing += std::isnan(value) ? 1 : 0;
    lowest = std::fmin(lowest, value);
    highest = std::fmax(highest, value);
  }
}

}  // namespace argand::io
