// The folder of an export.
#pragma once

#include <map>
#include <span>
#include <string>

#include "base/file.hpp"

namespace argand::cli {

/// The file that describes an export. Its field `files` lists the others.
inline constexpr const char* plan_file = "plan.json";
/// What its field `format` says.
inline constexpr const char* plan_format = "argand-plan";

/// The contents of files, by their names.
using Files = std::map<std::string, std::string>;

template <class T>
std::string file_of(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

/// The module and the page of bindings/web.
Files web_files();

/// Makes the folder if need be, and puts `files` in the place of an earlier export there. It leaves every
/// other file alone, and throws `Error` if one is in the way. Nothing is replaced until all is written.
void write_export(const std::string& folder, const Files& files);

}  // namespace argand::cli
