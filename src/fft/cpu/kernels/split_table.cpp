// The passes of one instruction set and precision with the split inner layout. See table.cpp.
#include "fft/cpu/kernels/pass_table.hpp"
#include "fft/cpu/kernels/split_packet.hpp"

namespace argand::fft::cpu::ARGAND_TARGET {

template <class Real>
const Passes<Real>& split_passes();

template <>
const Passes<ARGAND_REAL>& split_passes() {
  static constexpr auto passes = passes_of<SplitPacket<ARGAND_REAL>>(ARGAND_TARGET_NAME " split");
  return passes;
}

}  // namespace argand::fft::cpu::ARGAND_TARGET
