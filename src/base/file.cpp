#include "base/file.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <random>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "base/thread_pool.hpp"

namespace argand {
namespace {

[[noreturn]] void fail_with_errno() {
  throw Error(ErrorCode::io, reason_for({errno, std::generic_category()}));
}

/// Makes a system call, again if a signal interrupts it.
template <class Call>
auto checked(const Call& call) {
  for (;;) {
    if (const auto result = call(); result >= 0) return result;
    if (errno != EINTR) fail_with_errno();
  }
}

std::vector<std::uint8_t> read_to_end(int descriptor) {
  std::vector<std::uint8_t> bytes;
  std::array<std::uint8_t, 1 << 16> block{};
  while (const ssize_t count = checked([&] { return read(descriptor, block.data(), block.size()); })) {
    if (std::ssize(bytes) > physical_memory_bytes() / 4) {
      fail(ErrorCode::out_of_memory, "the stream is longer than a quarter of the memory; save it as a file");
    }
    bytes.insert(bytes.end(), block.begin(), block.begin() + count);
  }
  return bytes;
}

/// The file that `path` leads to, which need not exist.
std::filesystem::path follow_links(std::filesystem::path path) {
  constexpr int max_links = 40;
  for (int link = 0; link < max_links; ++link) {
    std::error_code not_a_link;
    const std::filesystem::path target = std::filesystem::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / target;
  }
  return path;
}

/// How `linkat` reaches a file that has no name.
std::string path_of_descriptor(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

/// A file that vanishes with the process, however that ends; or -1 if the system has no such files.
int open_nameless(const std::filesystem::path& folder, mode_t mode) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
  if (descriptor < 0 || access(path_of_descriptor(descriptor).c_str(), F_OK) == 0) return descriptor;
  close(descriptor);
  return -1;
}

/// The temporary files in progress, where a signal handler can find them without a lock.
std::array<std::atomic<const char*>, max_threads> unfinished{};

void replace_unfinished(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : unfinished) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void remove_unfinished_and_exit(int signal_number) {
  for (const std::atomic<const char*>& slot : unfinished) {
    if (const char* path = slot.load()) unlink(path);
  }
  _exit(128 + signal_number);
}

}  // namespace

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

void Descriptor::adopt(int result) {
  if (result < 0) fail_with_errno();
  number_ = result;
}

void Descriptor::close() {
  if (::close(std::exchange(number_, -1)) != 0) fail_with_errno();
}

InputFile::InputFile(const std::string& path) {
  Descriptor file;
  file.adopt(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status {};
  checked([&] { return fstat(file.get(), &status); });
  if (S_ISREG(status.st_mode) && status.st_size > 0) {
    const auto size = static_cast<std::size_t>(status.st_size);
    if (void* memory = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0); memory != MAP_FAILED) {
      mapped_ = {static_cast<const std::uint8_t*>(memory), size};
      return;
    }
  }
  streamed_ = read_to_end(file.get());
}

InputFile::~InputFile() {
  if (!mapped_.empty()) munmap(const_cast<std::uint8_t*>(mapped_.data()), mapped_.size());
}

void InputFile::release_pages() const {
  if (!mapped_.empty()) madvise(const_cast<std::uint8_t*>(mapped_.data()), mapped_.size(), MADV_DONTNEED);
}

OutputFile::OutputFile(const std::string& path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail_with_errno();
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_.adopt(open(path.c_str(), O_WRONLY | O_CLOEXEC));
    return;
  }
  // A rename would replace even a read-only file.
  if (exists) checked([&] { return access(path.c_str(), W_OK); });

  const std::filesystem::path target = follow_links(path);
  path_ = target;
  std::random_device random;
  temporary_ = target.parent_path() / fmt::format(".argand-{:08x}{:08x}", random(), random());
  replace_unfinished(nullptr, temporary_.c_str());
  const mode_t mode = exists ? old.st_mode & 0777 : 0666;
  int result = open_nameless(target.parent_path(), mode);
  is_nameless_ = result >= 0;
  if (!is_nameless_) result = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (result < 0) replace_unfinished(temporary_.c_str(), nullptr);
  descriptor_.adopt(result);
  if (exists) fchmod(result, mode);  // Undoes the umask, on file systems that have permissions.
}

OutputFile::~OutputFile() {
  if (temporary_.empty()) return;
  unlink(temporary_.c_str());
  replace_unfinished(temporary_.c_str(), nullptr);
}

void OutputFile::write(Bytes bytes) {
  while (!bytes.empty()) {
    bytes = bytes.subspan(checked([&] { return ::write(descriptor(), bytes.data(), bytes.size()); }));
  }
}

void OutputFile::commit() {
  if (std::exchange(is_nameless_, false)) {
    const std::string nameless = path_of_descriptor(descriptor());
    checked(
        [&] { return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, temporary_.c_str(), AT_SYMLINK_FOLLOW); });
  }
  descriptor_.close();
  if (temporary_.empty()) return;
  checked([&] { return rename(temporary_.c_str(), path_.c_str()); });
  replace_unfinished(temporary_.c_str(), nullptr);
  temporary_.clear();
}

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) == 1; }

void exit_cleanly_on_interrupt() {
  for (const int signal_number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    // A signal that the parent ignores, as nohup does, stays ignored.
    if (std::signal(signal_number, remove_unfinished_and_exit) == SIG_IGN)
      std::signal(signal_number, SIG_IGN);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // A write past the size limit then fails like any other.
}

}  // namespace argand
