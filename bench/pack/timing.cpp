// The codecs behind a C interface, so that compare.py can time them beside NumPy and memcpy in one process.
#include <hwy/highway.h>

#include <cstdio>

#include "argand/pack.hpp"

namespace pack = argand::pack;

namespace {

template <class Real>
void convert(const pack::Format& format, bool encodes, void* numbers, std::uint8_t* bytes,
             std::size_t count) {
  const std::span values(static_cast<Real*>(numbers), count);
  const std::span texels(bytes, 4 * count);
  if (encodes) {
    pack::encode(format, values, texels);
  } else {
    pack::decode(format, texels, values);
  }
}

}  // namespace

extern "C" const char* instruction_set() {
  return hwy::TargetName(hwy::SupportedAndGeneratedTargets().front());
}

/// Linear formats span `lowest` to `highest`. Returns whether it worked.
extern "C" bool run_codec(const char* name, double lowest, double highest, bool encodes, bool doubles,
                          void* values, std::uint8_t* texels, std::size_t count) {
  try {
    const pack::Format format = std::string_view(name).starts_with("linear")
                                    ? pack::Format::parse(name, {lowest, highest})
                                    : pack::Format::parse(name);
    (doubles ? convert<double> : convert<float>)(format, encodes, values, texels, count);
    return true;
  } catch (const argand::Error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return false;
  }
}
