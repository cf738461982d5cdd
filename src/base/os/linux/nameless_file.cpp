#include <fcntl.h>
#include <unistd.h>

#include "base/os/errors.hpp"
#include "base/os/file.hpp"

namespace argand::os {
namespace {

/// How `linkat` reaches a file that has no name.
std::string path_of_descriptor(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

}  // namespace

std::optional<File> File::create_nameless(const std::string& folder, Permissions permissions) {
  const int result =
      open(folder.empty() ? "." : folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, permissions);
  if (result < 0) return std::nullopt;
  File file(result);
  if (access(path_of_descriptor(result).c_str(), F_OK) != 0) return std::nullopt;  // /proc is not mounted.
  return file;
}

void File::give_name(const std::string& path) {
  const std::string nameless = path_of_descriptor(descriptor_);
  checked([&] { return linkat(AT_FDCWD, nameless.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW); });
}

}  // namespace argand::os
