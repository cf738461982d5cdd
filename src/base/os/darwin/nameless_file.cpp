// A file that has lost its name cannot get another here, so files are written under temporary names.
#include "base/error.hpp"
#include "base/os/file.hpp"

namespace argand::os {

std::optional<File> File::create_nameless(const std::string& /*folder*/, Permissions /*permissions*/) {
  return std::nullopt;
}

void File::give_name(const std::string& /*path*/) { fail(ErrorCode::io, "the file has a name already"); }

}  // namespace argand::os
