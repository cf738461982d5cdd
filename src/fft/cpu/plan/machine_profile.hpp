// Which profile plans on this machine use: the one that `argand tune` kept, or else the one that ships for
// the processor's family, or else a general one. Cache sizes always come from the processor.
#pragma once

#include <filesystem>

#include "device/cpu/processor.hpp"
#include "fft/cpu/plan/profile.hpp"

namespace argand::fft::cpu {

struct ChosenProfile {
  Profile profile;
  /// For people: "tuned", "Zen 4".
  std::string origin;
  /// Why a kept profile is not used; empty if there is none, or if it is.
  std::string complaint{};
};

ChosenProfile shipped_profile(const device::Processor& processor);

/// Where this processor's profile is kept; empty if there is no cache.
std::filesystem::path kept_profile_path(const device::Processor& processor);

/// Throws `Error` if the file cannot be written.
void keep_profile(const Profile& profile, const device::Processor& processor,
                  const std::filesystem::path& path);

ChosenProfile choose_profile(const device::Processor& processor, const std::filesystem::path& kept);

/// It is chosen once in a process, so all its plans agree.
const ChosenProfile& machine_profile();

}  // namespace argand::fft::cpu
