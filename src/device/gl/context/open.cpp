#include "device/gl/context/open.hpp"

#include <array>

#include "base/error.hpp"
#include "device/gl/compute.hpp"
#include "device/gl/raster.hpp"
#include "device/probe.hpp"

namespace argand::device::gl {
namespace {

std::shared_ptr<GpuBackend> start(Tier tier) {
  Egl::get();  // Without EGL there is one reason, not one for each profile.
  const auto profiles = tier == Tier::compute ? std::array{Profile::gl43, Profile::es31}
                        : tier == Tier::rgba8 ? std::array{Profile::es2, Profile::gl3}
                                              : std::array{Profile::gl3, Profile::es3};
  std::string reasons;
  for (const Profile profile : profiles) {
    try {
      std::shared_ptr<GpuBackend> backend;
      if (tier == Tier::compute) backend = std::make_shared<ComputeBackend>(profile);
      if (tier != Tier::compute) backend = std::make_shared<RasterBackend>(tier, profile);
      check_arithmetic(*backend);
      return backend;
    } catch (const Error& error) {
      reasons += fmt::format("{}{}", reasons.empty() ? "" : ", and ", error.what());
    }
  }
  throw Error(ErrorCode::device_unavailable, reasons);
}

}  // namespace

std::shared_ptr<GpuBackend> open(Tier tier) {
  static std::mutex turn;
  static std::array<std::weak_ptr<GpuBackend>, 3> opened;
  const std::scoped_lock lock(turn);
  std::weak_ptr<GpuBackend>& known = opened.at(static_cast<std::size_t>(tier));
  std::shared_ptr<GpuBackend> backend = known.lock();
  if (!backend) known = backend = start(tier);
  return backend;
}

}  // namespace argand::device::gl
