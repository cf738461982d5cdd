#include "argand/pack.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "pack/codecs.hpp"
#include "pack/loss.hpp"

namespace argand::pack {
namespace {

void check_sizes(const Layout& layout, std::size_t values, std::size_t bytes) {
  if (values % layout.channels() != 0)
    fail(ErrorCode::invalid_argument, "{} takes values in threes, as red, green and blue, and there are {}",
         layout.name, values);
  if (const std::size_t needed = values / layout.channels() * texel_bytes; bytes != needed)
    fail(ErrorCode::invalid_argument, "{} values take {} bytes as texels, not {}", values, needed, bytes);
}

template <class Real>
std::int64_t encode_checked(const Format& format, std::span<const Real> values,
                            std::span<std::uint8_t> texels, const EncodeOptions& options) {
  const Layout& layout = Layout::of(format);
  check_sizes(layout, values.size(), texels.size());
  const std::int64_t clamped = layout.engine  ? encode_clamping(*layout.engine, values, texels.data())
                               : layout.fixed ? encode_clamping(*layout.fixed, values, texels.data())
                                              : encode_clamping(*layout.floating, values, texels.data());
  if (clamped > 0 && !options.clamp)
    throw Error(ErrorCode::unsupported, describe_out_of_range(format, values));
  return clamped;
}

template <class Real>
void decode_checked(const Layout& layout, std::span<const std::uint8_t> texels, std::span<Real> values) {
  check_sizes(layout, values.size(), texels.size());
  if (layout.engine) return decode_texels(*layout.engine, texels.data(), values);
  if (layout.fixed) return decode_texels(*layout.fixed, texels.data(), values);
  decode_texels(*layout.floating, texels.data(), values);
}

}  // namespace

template <class Real>
std::string describe_out_of_range(const Format& format, std::span<const Real> values) {
  std::int64_t count = 0;
  Real lowest = std::numeric_limits<Real>::infinity();
  Real highest = -lowest;
  for (const Real value : values) {
    if (!Layout::of(format).is_out_of_range(value)) continue;
    ++count;
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  if (lowest > highest)
    return fmt::format("{} cannot mark missing data, and NaN is {} of the values", format.name(), count);
  const std::string culprits = count == 1
                                   ? fmt::format("the value {} is", lowest)
                                   : fmt::format("{} values, from {} to {}, are", count, lowest, highest);
  return fmt::format("{} out of range for {}, which holds {}", culprits, format.name(),
                     describe_range(format));
}

template std::string describe_out_of_range(const Format&, std::span<const float>);
template std::string describe_out_of_range(const Format&, std::span<const double>);

std::int64_t encode(const Format& format, std::span<const float> values, std::span<std::uint8_t> texels,
                    const EncodeOptions& options) {
  return encode_checked(format, values, texels, options);
}

std::int64_t encode(const Format& format, std::span<const double> values, std::span<std::uint8_t> texels,
                    const EncodeOptions& options) {
  return encode_checked(format, values, texels, options);
}

void decode(const Format& format, std::span<const std::uint8_t> texels, std::span<float> values) {
  decode_checked(Layout::of(format), texels, values);
}

void decode(const Format& format, std::span<const std::uint8_t> texels, std::span<double> values) {
  decode_checked(Layout::of(format), texels, values);
}

}  // namespace argand::pack
