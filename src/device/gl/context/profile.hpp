#pragma once

#include "kernel/print/dialect.hpp"

namespace argand::device::gl {

/// The least that a context must offer. Drivers may give any later version that is compatible.
enum class Profile { gl43, es31, gl3, es3, es2 };

struct ProfileFacts {
  bool is_es;
  int major_version;
  int minor_version;
  kernel::Dialect dialect;
  /// The same kind of OpenGL with the shaders that draw, which is the profile itself unless it computes.
  Profile for_draws;
};

constexpr ProfileFacts facts_of(Profile profile) {
  using kernel::Dialect;
  switch (profile) {
    case Profile::gl43:
      return {false, 4, 3, Dialect::glsl430, Profile::gl3};
    case Profile::es31:
      return {true, 3, 1, Dialect::es310, Profile::es3};
    case Profile::gl3:
      return {false, 3, 0, Dialect::glsl130, profile};
    case Profile::es3:
      return {true, 3, 0, Dialect::es300, profile};
    case Profile::es2:
      return {true, 2, 0, Dialect::es100, profile};
  }
  __builtin_unreachable();
}

}  // namespace argand::device::gl
