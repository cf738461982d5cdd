// In place of fractal.cpp, so that every build has the same symbols.
#include "c/boundary.hpp"

namespace {

argand_status left_out() {
  return argand::c::guarded([] {
    throw argand::Error(argand::ErrorCode::unsupported,
                        "this build of argand has no fractals; configure it with -DARGAND_WITH_FRACTALS=ON");
  });
}

}  // namespace

argand_status argand_render(const argand_device* /*device*/, const argand_scene* /*scene*/,
                            const argand_color_options* /*colors*/, std::uint8_t* /*rgb*/) {
  return left_out();
}

argand_status argand_render_counts(const argand_device* /*device*/, const argand_scene* /*scene*/,
                                   std::int32_t* /*counts*/, float* /*smooth*/) {
  return left_out();
}
