// argand tune: measures this processor, and keeps its profile in the cache.
#include "base/disk_cache.hpp"
#include "base/error.hpp"
#include "cli/shell/console.hpp"
#include "device/cpu/backend.hpp"
#include "fft/cpu/plan/machine_profile.hpp"
#include "fft/cpu/plan/tuning.hpp"

#include "base/text.hpp"

namespace argand::cli {
namespace {

constexpr Defaulted<BoundedNumber> tuning_seconds_option{
    {"--seconds", "S", "About how long to measure (default: {default})"},
    15,
    {.lowest = 0, .rule = "must be {0} or more"}};
constexpr Flag forget_option{"--forget",
                             "Remove the kept profile instead, so that plans use the one that ships"};

void forget_profile(const Arguments& arguments, const std::filesystem::path& path) {
  const bool removed = std::filesystem::remove(path);
  summarize(arguments, Json().add("profile", utf8_of(path)).add("removed", removed),
            removed ? "Removed " + utf8_of(path) : "No profile was kept for this processor.");
}

void run_tune(const Arguments& arguments) {
  const device::Processor processor = device::this_processor();
  const std::filesystem::path path = fft::cpu::kept_profile_path(processor);
  if (path.empty())
    fail(ErrorCode::unsupported, "there is no cache to keep a profile in; set ARGAND_CACHE_DIR to a folder");
  if (arguments[forget_option]) return forget_profile(arguments, path);

  const double seconds = arguments[tuning_seconds_option];
  DiskCache::of_user().make_folder();
  if (std::error_code ignored; !std::filesystem::is_directory(path.parent_path(), ignored)) {
    fail(ErrorCode::io, "cannot make the folder {} for the profile; set ARGAND_CACHE_DIR to another",
         utf8_of(path.parent_path()));
  }
  const Device cpu = Device::open("cpu", {.threads = 1});
  const fft::cpu::Profile profile = fft::cpu::measure_profile(
      fft::cpu::shipped_profile(processor).profile, device::CpuBackend::of(cpu)->targets(), seconds,
      [&](double share) { show_progress(arguments, "Measuring", share); });
  fft::cpu::keep_profile(profile, processor, path);
  summarize(arguments, Json().add("profile", utf8_of(path)).add("processor", cpu.description()),
            fmt::format("Measured {}. Plans now use {}", cpu.description(), utf8_of(path)));
}

}  // namespace

Command tune_command() {
  return {"tune",
          "Measure this processor, so that transforms are planned for it",
          {tuning_seconds_option, forget_option},
          run_tune};
}

}  // namespace argand::cli
