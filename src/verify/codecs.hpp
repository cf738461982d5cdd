// Judges codecs: the SIMD ones against the formats' definitions, and those of shaders against the SIMD ones.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "argand/pack.hpp"

namespace argand::verify {

/// Texels with R in the lowest byte, or the bits of floats, which are `ieee32` texels.
using Words = std::vector<std::uint32_t>;

/// The definitions, in plain arithmetic. Values are clamped, and any NaN becomes the positive quiet one.
std::uint32_t reference_encode(const pack::Format& format, double value);
double reference_decode(const pack::Format& format, std::uint32_t texel);

struct Verdict {
  void add(const Verdict& other);

  std::int64_t checked = 0;
  std::int64_t wrong = 0;
  /// Subnormal floats that a shader took for zero.
  std::int64_t flushed = 0;
  /// Negative zeros, infinities and NaN that a shader did not keep.
  std::int64_t specials_lost = 0;
  /// The first that was wrong.
  std::string example{};
};

/// The same floats on every run: every sign and exponent with the mantissas at their edges, the format's own
/// values and ties with their neighbours, and `random_count` random ones of each kind.
Words sample_floats(const pack::Format& format, int random_count);
/// The texels of those floats, and random ones.
Words sample_texels(const pack::Format& format, int random_count);

Words encode_on_cpu(const pack::Format& format, const Words& floats);
Words decode_on_cpu(const pack::Format& format, const Words& texels);

/// Every bit must be the definition's, save the sign and payload of a NaN in the formats that change them.
Verdict judge_cpu_encoder(const pack::Format& format, const Words& floats);
Verdict judge_cpu_decoder(const pack::Format& format, const Words& texels);

/// Every bit must be the CPU's, save those of a NaN. A linear format may round the other way within 1/256 of
/// a step from a tie, and decode within one last place of its range's larger end.
Verdict judge_shader_encoder(const pack::Format& format, const Words& floats, const Words& texels);
Verdict judge_shader_decoder(const pack::Format& format, const Words& texels, const Words& floats);

}  // namespace argand::verify
