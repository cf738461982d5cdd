// The packing codecs, for pack.js.
#include "argand/pack.hpp"

#include "boundary.hpp"

namespace argand::web {

/// `range` is an empty list for the format's own. `facts` gets its bits, channels, range and two errors. The
/// format lasts as long as the instance.
ARGAND_FOR_JAVASCRIPT(parse) pack::Format* parse(const char* name, const double* range, double* facts) {
  return guarded([&] {
    const pack::Format format =
        range[0] == 0 ? pack::Format::parse(name) : pack::Format::parse(name, {range[1], range[2]});
    std::ranges::copy(std::initializer_list<double>{1.0 * format.bits(), 1.0 * format.channels(),
                                                    format.range().lowest, format.range().highest,
                                                    format.max_error(), format.max_relative_error()},
                      facts);
    return new pack::Format(format);
  });
}

ARGAND_FOR_JAVASCRIPT(encode)
bool encode(const pack::Format* format, bool is_f64, const void* values, std::size_t count,
            std::uint8_t* texels, bool clamp) {
  return guarded([&] {
    const std::span bytes(texels, count / format->channels() * 4);
    is_f64 ? pack::encode(*format, std::span(static_cast<const double*>(values), count), bytes, {clamp})
           : pack::encode(*format, std::span(static_cast<const float*>(values), count), bytes, {clamp});
    return true;
  });
}

ARGAND_FOR_JAVASCRIPT(decode)
bool decode(const pack::Format* format, bool is_f64, void* values, std::size_t count,
            const std::uint8_t* texels) {
  return guarded([&] {
    const std::span bytes(texels, count / format->channels() * 4);
    is_f64 ? pack::decode(*format, bytes, std::span(static_cast<double*>(values), count))
           : pack::decode(*format, bytes, std::span(static_cast<float*>(values), count));
    return true;
  });
}

}  // namespace argand::web
