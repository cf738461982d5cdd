// What the stand-in NVRTC hands to the stand-in driver: this header, then a shared library of the host's that
// was compiled from the kernel's CUDA text.
#pragma once

#include <cstddef>

namespace stand_in {

struct Image {
  static constexpr unsigned expected_magic = 0x6e696275;

  unsigned magic = expected_magic;
  /// 90 is sm_90.
  int target = 0;
  bool is_ptx = false;
  /// That of the NVRTC that made it: 13000 is 13.0.
  int version = 0;
  /// From `__launch_bounds__`; 0 without.
  int max_threads = 0;
  std::size_t library_bytes = 0;
};

}  // namespace stand_in
