// An entry is a line with the format's version, the key's length and the value's checksum; then the whole
// key, so that two with one hash are told apart; then the value. It appears by a rename, so no reader sees
// half of one.
#include "base/disk_cache.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/os/places.hpp"
#include "base/text.hpp"

namespace argand {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".argand-cache";

/// Its length does not depend on the value.
std::string preface(std::string_view key, std::string_view value) {
  return fmt::format("argand cache 1 {} {:016x}\n{}", key.size(), checksum_of(value), key);
}

}  // namespace

/// FNV-1a.
std::uint64_t checksum_of(std::string_view text) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : text) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 0x100000001b3;
  return hash;
}

DiskCache DiskCache::of_user() {
  if (std::getenv("ARGAND_CACHE_DIR") != nullptr)
    return DiskCache(path_named(os::environment("ARGAND_CACHE_DIR")));
  const fs::path caches = os::cache_folder();
  return DiskCache(caches.empty() ? caches : caches / "argand");
}

fs::path DiskCache::path_of(std::string_view key) const {
  return folder_ / fmt::format("{:016x}{}", checksum_of(key), extension);
}

std::optional<std::string> DiskCache::find(std::string_view key) const {
  const fs::path path = path_of(key);
  std::error_code ignored;
  if (folder_.empty() || !fs::is_regular_file(path, ignored)) return std::nullopt;
  try {
    const InputFile file(utf8_of(path));
    const std::string_view entry(reinterpret_cast<const char*>(file.bytes().data()), file.bytes().size());
    const std::string_view value = entry.substr(std::min(preface(key, "").size(), entry.size()));
    if (!entry.starts_with(preface(key, value))) return std::nullopt;
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
    return std::string(value);
  } catch (const Error&) {
    return std::nullopt;
  }
}

void DiskCache::make_folder() const {
  std::error_code ignored;
  // Entries may be code, so nobody else gets to write them.
  if (fs::create_directories(folder_, ignored)) fs::permissions(folder_, fs::perms::owner_all, ignored);
}

void DiskCache::store(std::string_view key, std::string_view value) const {
  if (folder_.empty()) return;
  make_folder();
  try {
    const std::string entry = preface(key, value).append(value);
    OutputFile file(utf8_of(path_of(key)));
    file.write({reinterpret_cast<const std::uint8_t*>(entry.data()), entry.size()});
    file.commit();
  } catch (const Error&) {
    return;
  }
  trim();
}

void DiskCache::trim() const {
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> entries;
  std::error_code unlisted;
  for (fs::directory_iterator file(folder_, unlisted), end; !unlisted && file != end;
       file.increment(unlisted)) {
    if (file->path().extension() != extension) continue;
    std::error_code gone;  // Another process may be trimming too.
    const std::uintmax_t size = file->file_size(gone);
    if (!gone) entries.emplace_back(file->last_write_time(gone), size, file->path());
  }
  std::sort(entries.rbegin(), entries.rend());
  std::uintmax_t total = 0;
  for (const auto& [used, size, path] : entries) {
    total += size;
    std::error_code ignored;
    if (total > capacity_) fs::remove(path, ignored);
  }
}

}  // namespace argand
