#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace argand {

std::uint64_t checksum_of(std::string_view text);

/// Results that are slow to compute, kept between runs as one file each. Any number of threads and processes
/// may share a folder. Nothing depends on it: an entry that is damaged, or that cannot be read or written, is
/// merely absent.
class DiskCache {
 public:
  /// A few thousand kernels.
  static constexpr std::uintmax_t default_capacity = std::uintmax_t{256} << 20;

  /// An empty path keeps nothing. Past `capacity` bytes, the entries that were used longest ago go.
  explicit DiskCache(std::filesystem::path folder, std::uintmax_t capacity = default_capacity)
      : folder_(std::move(folder)), capacity_(capacity) {}

  /// In $ARGAND_CACHE_DIR, which may be empty, or else among the user's caches.
  static DiskCache of_user();

  [[nodiscard]] std::optional<std::string> find(std::string_view key) const;
  void store(std::string_view key, std::string_view value) const;

  /// For files that are kept beside the entries. Those are never trimmed.
  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  void make_folder() const;

 private:
  [[nodiscard]] std::filesystem::path path_of(std::string_view key) const;
  void trim() const;

  std::filesystem::path folder_;
  std::uintmax_t capacity_;
};

}  // namespace argand
