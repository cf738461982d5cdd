#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <vector>

#include "argand/pack.hpp"
#include "support/formats.hpp"

namespace argand::pack {

using Bytes = std::vector<std::uint8_t>;

template <class Real>
Bytes encoded(const Format& format, const std::vector<Real>& values, const EncodeOptions& options = {}) {
  Bytes texels(values.size() * 4);
  encode(format, values, texels, options);
  return texels;
}

template <class Real>
Bytes encoded(const char* name, const std::vector<Real>& values, const EncodeOptions& options = {}) {
  return encoded(Format::parse(name), values, options);
}

template <class Real = float>
std::vector<Real> decoded(const Format& format, const Bytes& texels) {
  std::vector<Real> values(texels.size() / 4);
  decode(format, texels, values);
  return values;
}

template <class Real = float>
std::vector<Real> decoded(const char* name, const Bytes& texels) {
  return decoded<Real>(Format::parse(name), texels);
}

/// A fixture whose parameter is the one instruction set that Highway may use.
class OnInstructionSet : public testing::TestWithParam<std::int64_t> {
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

inline auto instruction_sets() { return testing::ValuesIn(hwy::SupportedAndGeneratedTargets()); }

inline std::string instruction_set_name(const testing::TestParamInfo<std::int64_t>& info) {
  return hwy::TargetName(info.param);
}

}  // namespace argand::pack
