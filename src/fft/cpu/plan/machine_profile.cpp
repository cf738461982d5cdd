// A kept profile is three lines and the rows of `rows_of`:
//
//   argand profile 1
//   for AuthenticAMD-25-17
//   checksum 0123456789abcdef
#include "fft/cpu/plan/machine_profile.hpp"

#include "argand/fft.hpp"
#include "base/disk_cache.hpp"
#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"

namespace argand::fft::cpu {
namespace {

/// It changes when the kernels do so much that old timings mislead.
constexpr std::string_view first_line = "argand profile 1\n";

std::string second_line(const device::Processor& processor) { return "for " + processor.identity() + "\n"; }

std::string third_line(std::string_view rows) { return fmt::format("checksum {:016x}\n", checksum_of(rows)); }

void read_kept(const std::filesystem::path& path, const device::Processor& processor, Profile& profile) {
  const InputFile file(utf8_of(path));
  std::string_view text(reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size());
  const auto take = [&](std::string_view line, const char* otherwise) {
    if (!text.starts_with(line)) fail(ErrorCode::bad_file, "{}", otherwise);
    text.remove_prefix(line.size());
  };
  take(first_line, "it is damaged, or of another version of argand");
  take(second_line(processor), "it is damaged, or of another processor");
  take(third_line(text.substr(std::min(third_line("").size(), text.size()))), "it is damaged");
  read_rows(text, profile);
}

}  // namespace

std::filesystem::path kept_profile_path(const device::Processor& processor) {
  const std::filesystem::path folder = DiskCache::of_user().folder();
  return folder.empty() ? folder : folder / (processor.identity() + ".profile");
}

void keep_profile(const Profile& profile, const device::Processor& processor,
                  const std::filesystem::path& path) {
  const std::string rows = rows_of(profile);
  const std::string text =
      fmt::format("{}{}{}{}", first_line, second_line(processor), third_line(rows), rows);
  DiskCache(path.parent_path()).make_folder();
  OutputFile file(utf8_of(path));
  file.write({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
  file.commit();
}

ChosenProfile choose_profile(const device::Processor& processor, const std::filesystem::path& kept) {
  ChosenProfile chosen = shipped_profile(processor);
  std::error_code absent;
  if (!std::filesystem::is_regular_file(kept, absent)) return chosen;
  try {
    Profile tuned = chosen.profile;
    read_kept(kept, processor, tuned);
    return {tuned, "tuned"};
  } catch (const Error& error) {
    chosen.complaint = fmt::format("the profile {} is ignored: {}. 'argand tune' measures a new one",
                                   utf8_of(kept), error.what());
    return chosen;
  }
}

const ChosenProfile& machine_profile() {
  // Never destroyed, since other static objects may plan.
#ifdef __wasm__  // It has no files.
  static const auto* const chosen = new ChosenProfile(shipped_profile(device::this_processor()));
#else
  static const auto* const chosen = new ChosenProfile(
      choose_profile(device::this_processor(), kept_profile_path(device::this_processor())));
#endif
  return *chosen;
}

}  // namespace argand::fft::cpu

std::string argand::fft::profile_warning() { return cpu::machine_profile().complaint; }
