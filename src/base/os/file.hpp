// Open files, whose paths are in UTF-8. Errors give the cause alone; the caller adds the file's name.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace argand::os {

/// The bits of a file's mode, as 0644. A system that has none ignores them.
using Permissions = unsigned;

/// Owns an open file. Programs that this one starts do not inherit it.
class File {
 public:
  File() = default;
  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~File();

  static File standard_input();
  static File open_to_read(const std::string& path);
  /// For a pipe or a device, which is there already.
  static File open_to_write(const std::string& path);
  /// Fails if the name is taken.
  static File create(const std::string& path, Permissions permissions);
  /// A file that vanishes with the process, however that ends, unless it is given a name. There is none if
  /// the folder's file system has no such files.
  static std::optional<File> create_nameless(const std::string& folder, Permissions permissions);

  /// Returns how many bytes it read, which is 0 at the end.
  std::size_t read(std::span<std::uint8_t> bytes);
  void write(std::span<const std::uint8_t> bytes);

  /// The contents, which stay valid until `unmap`. They are empty for a file that can only be read in order.
  [[nodiscard]] std::span<const std::uint8_t> map() const;

  /// A terminal, or a source of zeros or of noise; not a pipe.
  [[nodiscard]] bool is_device() const;

  /// Sets exactly these, where a new file gets only those that the user's defaults allow. It never fails.
  void set_permissions(Permissions permissions);
  /// For a file from `create_nameless`.
  void give_name(const std::string& path);
  /// Throws `Error` if a delayed write failed.
  void close();

  /// The C library's number for it.
  [[nodiscard]] int descriptor() const { return descriptor_; }

 private:
  /// Takes the result of a system call that opens a file, and throws `Error` if it failed.
  explicit File(int result);

  int descriptor_ = -1;
};

void unmap(std::span<const std::uint8_t> mapped) noexcept;

/// Lets go of the memory behind a mapped file. The bytes stay valid, and are read again if needed.
void release_pages(std::span<const std::uint8_t> mapped) noexcept;

struct FileStatus {
  /// False for a folder, a pipe or a device.
  bool is_regular;
  Permissions permissions;
};

/// Of the file that `path` leads to, if there is one.
std::optional<FileStatus> status_of(const std::string& path);

/// Throws `Error` unless the user may write to that file.
void require_writable(const std::string& path);

/// Replaces `to` in one step, so that a reader sees either file whole.
void rename_file(const std::string& from, const std::string& to);

/// It never fails, and is safe in the handler of `on_interrupt`.
void remove_file(const char* path) noexcept;

}  // namespace argand::os
