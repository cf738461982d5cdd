#include "base/os/file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "base/os/errors.hpp"

namespace argand::os {

File::File(int result) : descriptor_(result) {
  if (result < 0) fail_with_errno();
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

File File::standard_input() { return File(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)); }

File File::open_to_read(const std::string& path) { return File(open(path.c_str(), O_RDONLY | O_CLOEXEC)); }

File File::open_to_write(const std::string& path) { return File(open(path.c_str(), O_WRONLY | O_CLOEXEC)); }

File File::create(const std::string& path, Permissions permissions) {
  return File(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions));
}

std::size_t File::read(std::span<std::uint8_t> bytes) {
  return checked([&] { return ::read(descriptor_, bytes.data(), bytes.size()); });
}

void File::write(std::span<const std::uint8_t> bytes) {
  while (!bytes.empty()) {
    bytes = bytes.subspan(checked([&] { return ::write(descriptor_, bytes.data(), bytes.size()); }));
  }
}

std::span<const std::uint8_t> File::map() const {
  struct stat status {};
  checked([&] { return fstat(descriptor_, &status); });
  if (!S_ISREG(status.st_mode) || status.st_size == 0) return {};
  const auto size = static_cast<std::size_t>(status.st_size);
  const void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
  if (memory == MAP_FAILED) return {};
  return {static_cast<const std::uint8_t*>(memory), size};
}

bool File::is_device() const {
  struct stat status {};
  checked([&] { return fstat(descriptor_, &status); });
  return S_ISCHR(status.st_mode);
}

void File::set_permissions(Permissions permissions) { fchmod(descriptor_, permissions); }

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0) fail_with_errno();
}

void unmap(std::span<const std::uint8_t> mapped) noexcept {
  munmap(const_cast<std::uint8_t*>(mapped.data()), mapped.size());
}

void release_pages(std::span<const std::uint8_t> mapped) noexcept {
  madvise(const_cast<std::uint8_t*>(mapped.data()), mapped.size(), MADV_DONTNEED);
}

std::optional<FileStatus> status_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) == 0) return FileStatus{S_ISREG(status.st_mode), status.st_mode & 0777U};
  if (errno != ENOENT) fail_with_errno();
  return std::nullopt;
}

void require_writable(const std::string& path) {
  checked([&] { return access(path.c_str(), W_OK); });
}

void rename_file(const std::string& from, const std::string& to) {
  checked([&] { return std::rename(from.c_str(), to.c_str()); });
}

void remove_file(const char* path) noexcept { unlink(path); }

}  // namespace argand::os
