#include "device/gl/tier.hpp"

#include "device/gl/compute.hpp"
#include "device/gl/raster.hpp"
#include "device/probe.hpp"

namespace argand::device::gl {

const char* name_of(Tier tier) {
  switch (tier) {
    case Tier::compute:
      return "gl:compute";
    case Tier::float_textures:
      return "gl:float";
    case Tier::rgba8:
      return "gl:rgba8";
  }
  __builtin_unreachable();
}

std::array<Profile, 2> profiles_for(Tier tier) {
  switch (tier) {
    case Tier::compute:
      return {Profile::gl43, Profile::es31};
    case Tier::float_textures:
      return {Profile::gl3, Profile::es3};
    case Tier::rgba8:
      return {Profile::es2, Profile::gl3};
  }
  __builtin_unreachable();
}

std::shared_ptr<GlBackend> start_tier(Tier tier, std::shared_ptr<const Context> context) {
  std::shared_ptr<GlBackend> backend;
  switch (tier) {
    case Tier::compute:
      backend = std::make_shared<ComputeBackend>(std::move(context));
      break;
    case Tier::float_textures:
    case Tier::rgba8:
      backend = std::make_shared<RasterBackend>(tier, std::move(context));
      break;
  }
  check_arithmetic(*backend);
  return backend;
}

}  // namespace argand::device::gl
