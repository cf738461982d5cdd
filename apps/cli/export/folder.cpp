#include "cli/export/folder.hpp"

#include <algorithm>
#include <filesystem>
#include <list>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/text.hpp"
#include "json/json.hpp"

namespace argand::cli {
namespace {

namespace fs = std::filesystem;
using exported::Files;
using exported::plan_file;

/// The names of the files that an earlier export left in the folder.
std::vector<std::string> earlier_export(const fs::path& folder) {
  if (!fs::is_regular_file(folder / plan_file)) return {};
  const InputFile file(utf8_of(folder / plan_file));
  const std::string text = exported::file_of(file.bytes());
  if (Json::texts_in(text, "format") != std::vector<std::string>{exported::plan_format}) return {};
  std::vector<std::string> names = Json::texts_in(text, "files");
  std::erase_if(names, [](const fs::path& name) { return name != name.filename(); });
  names.emplace_back(plan_file);
  return names;
}

void replace_export(const fs::path& folder, const Files& files) {
  const std::vector<std::string> earlier = earlier_export(folder);
  for (const auto& [name, contents] : files) {
    if (fs::exists(fs::symlink_status(folder / name)) && std::ranges::count(earlier, name) == 0)
      fail(ErrorCode::io, "its {} is not from an earlier export; move that, or choose another folder", name);
  }

  fs::create_directories(folder);
  std::list<OutputFile> written;
  for (const auto& [name, contents] : files) {
    // The plan goes last, so that it never names a file that is yet to come.
    OutputFile& file =
        *written.emplace(name == plan_file ? written.end() : written.begin(), utf8_of(folder / name));
    file.write({reinterpret_cast<const std::uint8_t*>(contents.data()), contents.size()});
  }
  for (OutputFile& file : written) file.commit();

  for (const std::string& name : earlier) {
    if (!files.contains(name) && fs::is_regular_file(folder / name)) fs::remove(folder / name);
  }
}

}  // namespace

void write_export(const std::string& folder, const Files& files) {
  try {
    replace_export(path_named(folder), files);
  } catch (const Error& error) {
    fail(error.code(), "cannot export to {}: {}", folder, error.what());
  } catch (const fs::filesystem_error& error) {
    fail(ErrorCode::io, "cannot export to {}: {}", folder, reason_for(error.code()));
  }
}

}  // namespace argand::cli
