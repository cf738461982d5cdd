#include "base/file.hpp"

#include <array>
#include <atomic>
#include <filesystem>
#include <random>

#include "base/error.hpp"
#include "base/memory.hpp"
#include "base/os/process.hpp"
#include "base/text.hpp"
#include "base/thread_pool.hpp"

namespace argand {
namespace {

/// A device such as that of zeros never ends, and a terminal is not given so much.
constexpr std::size_t most_device_bytes = 64 << 20;

void check_length(std::size_t bytes, std::size_t most_bytes) {
  if (bytes > most_bytes)
    fail(ErrorCode::bad_file, "it is longer than the limit of {} MiB", most_bytes >> 20);
}

std::vector<std::uint8_t> read_to_end(os::File& file, std::size_t most_bytes) {
  if (file.is_device()) most_bytes = std::min(most_bytes, most_device_bytes);
  std::vector<std::uint8_t> bytes;
  std::array<std::uint8_t, 1 << 16> block{};
  while (const std::size_t count = file.read(block)) {
    if (std::ssize(bytes) > physical_memory_bytes() / 4) {
      fail(ErrorCode::out_of_memory, "the stream is longer than a quarter of the memory; save it as a file");
    }
    check_length(bytes.size() + count, most_bytes);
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

/// The temporary files in progress, where a signal handler can find them without a lock.
std::array<std::atomic<const char*>, max_threads> unfinished{};

void replace_unfinished(const char* from, const char* to) {
  for (std::atomic<const char*>& slot : unfinished) {
    const char* expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void remove_unfinished() {
  for (const std::atomic<const char*>& slot : unfinished) {
    if (const char* path = slot.load()) os::remove_file(path);
  }
}

}  // namespace

InputFile::InputFile(const std::string& path, std::size_t most_bytes) {
  os::File file = path == "-" ? os::File::standard_input() : os::File::open_to_read(path);
  mapped_ = file.map();
  if (mapped_.size() > most_bytes) os::unmap(mapped_);
  check_length(mapped_.size(), most_bytes);
  if (mapped_.empty()) streamed_ = read_to_end(file, most_bytes);
}

InputFile::~InputFile() {
  if (!mapped_.empty()) os::unmap(mapped_);
}

void InputFile::release_pages() const {
  if (!mapped_.empty()) os::release_pages(mapped_);
}

OutputFile::OutputFile(const std::string& path) {
  const std::optional<os::FileStatus> old = os::status_of(path);
  if (old && !old->is_regular) {
    file_ = os::File::open_to_write(path);
    return;
  }
  if (old) os::require_writable(path);  // A rename would replace even a read-only file.

  const std::filesystem::path target = follow_links(path_named(path));
  path_ = utf8_of(target);
  std::random_device random;
  temporary_ = utf8_of(target.parent_path() / fmt::format(".argand-{:08x}{:08x}", random(), random()));
  const os::Permissions permissions = old ? old->permissions : 0666;
  std::optional<os::File> nameless = os::File::create_nameless(utf8_of(target.parent_path()), permissions);
  is_nameless_ = nameless.has_value();
  replace_unfinished(nullptr, temporary_.c_str());
  try {
    file_ = nameless ? std::move(*nameless) : os::File::create(temporary_, permissions);
  } catch (...) {
    replace_unfinished(temporary_.c_str(), nullptr);
    throw;
  }
  if (old) file_.set_permissions(permissions);
}

OutputFile::~OutputFile() {
  if (temporary_.empty()) return;
  file_ = {};  // Not every system removes an open file.
  os::remove_file(temporary_.c_str());
  replace_unfinished(temporary_.c_str(), nullptr);
}

void OutputFile::commit() {
  if (std::exchange(is_nameless_, false)) file_.give_name(temporary_);
  file_.close();
  if (temporary_.empty()) return;
  os::rename_file(temporary_, path_);
  replace_unfinished(temporary_.c_str(), nullptr);
  temporary_.clear();
}

void exit_cleanly_on_interrupt() { os::on_interrupt(remove_unfinished); }

}  // namespace argand
