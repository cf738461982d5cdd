#include "device/gl/entry_points.hpp"

#include <map>

#include "base/error.hpp"
#include "device/gl/survey.hpp"
#include "device/gl/tier.hpp"

namespace argand::device::gl {
namespace {

Tier chosen_tier(const Choice& choice) {
  for (const Tier tier : all_tiers) {
    if (choice.tier == name_of(tier)) return tier;
  }
  fail(ErrorCode::invalid_argument, "OpenGL has no tier named '{}'", choice.tier);
}

std::shared_ptr<Backend> start_in_own_context(Tier tier) {
  std::string reasons;
  for (const Profile profile : profiles_for(tier)) {
    try {
      return start_tier(tier, std::make_shared<Context>(profile));
    } catch (const Error& error) {
      reasons += fmt::format("{}{}", reasons.empty() ? "" : ", and ", error.what());
    }
  }
  throw Error(ErrorCode::device_unavailable, reasons);
}

/// The process's one device of that tier, so that arrays and plans mix however it was opened.
std::shared_ptr<Backend> open_tier(const Choice& choice, const DeviceOptions& /*options*/) {
  static std::mutex turn;
  static std::map<Tier, std::weak_ptr<Backend>> opened;
  const Tier tier = chosen_tier(choice);
  Egl::get();  // Without EGL there is one reason, not one for each profile. A forked child has another.
  const std::scoped_lock lock(turn);
  std::shared_ptr<Backend> backend = opened[tier].lock();
  if (!backend) opened[tier] = backend = start_in_own_context(tier);
  return backend;
}

/// A sound driver may lack the higher tiers, but not the lowest.
std::unique_ptr<Survey> survey_refused_tier(const Choice& choice) {
  if (chosen_tier(choice) != Tier::rgba8) return nullptr;
  for (const Profile profile : profiles_for(Tier::rgba8)) {
    try {
      return start_survey(profile);
    } catch (const Error&) {
      // The listing already has the reason.
    }
  }
  return nullptr;
}

}  // namespace

const EntryPoints* entry_points() {
  static constexpr EntryPoints code{.open = open_tier, .survey_refused = survey_refused_tier};
  return &code;
}

}  // namespace argand::device::gl
