// Files are opened by Windows' own call, which lets others rename and remove them meanwhile, and are then
// given to the C library for a descriptor.
#include "base/os/file.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <cstdio>
#include <random>

#include "base/os/errors.hpp"
#include "base/os/windows/api.hpp"

namespace argand::os {
namespace {

/// One call moves at most so much.
constexpr std::size_t most_bytes_at_once = std::size_t{1} << 30;

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

int open_descriptor(const std::string& path, DWORD access, DWORD creation) {
  HANDLE handle =
      CreateFileW(wide(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                  creation, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (std::error_code absent; handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_ACCESS_DENIED) {
    const bool is_folder = std::filesystem::is_directory(path_named(path), absent);
    throw Error(ErrorCode::io, reason_for(make_error_code(is_folder ? std::errc::is_a_directory
                                                                    : std::errc::permission_denied)));
  }
  require(handle != INVALID_HANDLE_VALUE);
  return _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY | _O_NOINHERIT);
}

std::string unused_name_in(const std::filesystem::path& folder) {
  std::random_device random;
  return utf8_of(folder / (".argand-" + std::to_string(random()) + std::to_string(random())));
}

bool remove_on_close(int descriptor, bool is_wanted) {
  FILE_DISPOSITION_INFO disposition{is_wanted};
  return SetFileInformationByHandle(handle_of(descriptor), FileDispositionInfo, &disposition,
                                    sizeof disposition) != 0;
}

}  // namespace

File::File(int result) : descriptor_(result) {
  if (result < 0) fail_with_errno();
}

File::~File() {
  if (descriptor_ >= 0) _close(descriptor_);
}

File File::standard_input() { return File(_dup(_fileno(stdin))); }

File File::open_to_read(const std::string& path) {
  return File(open_descriptor(path, GENERIC_READ, OPEN_EXISTING));
}

File File::open_to_write(const std::string& path) {
  return File(open_descriptor(path, GENERIC_WRITE, OPEN_EXISTING));
}

File File::create(const std::string& path, Permissions /*permissions*/) {
  return File(open_descriptor(path, GENERIC_WRITE | DELETE, CREATE_NEW));
}

// Every file has a name here. But one can be marked for removal, and that mark can be taken back.
std::optional<File> File::create_nameless(const std::string& folder, Permissions permissions) {
  const std::string path = unused_name_in(path_named(folder));
  File file = create(path, permissions);
  if (remove_on_close(file.descriptor_, true)) return file;
  file = {};
  remove_file(path.c_str());
  return std::nullopt;
}

void File::give_name(const std::string& path) {
  require(remove_on_close(descriptor_, false));
  std::wstring present(GetFinalPathNameByHandleW(handle_of(descriptor_), nullptr, 0, 0), L'\0');
  require(GetFinalPathNameByHandleW(handle_of(descriptor_), present.data(),
                                    static_cast<DWORD>(present.size()), 0) != 0);
  require(MoveFileW(present.c_str(), wide(path).c_str()) != 0);
}

std::size_t File::read(std::span<std::uint8_t> bytes) {
  const auto wanted = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
  DWORD count = 0;
  require(ReadFile(handle_of(descriptor_), bytes.data(), wanted, &count, nullptr) != 0 ||
          GetLastError() == ERROR_BROKEN_PIPE);
  return count;
}

void File::write(std::span<const std::uint8_t> bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes = bytes.subspan(count)) {
    const auto wanted = static_cast<DWORD>(std::min(bytes.size(), most_bytes_at_once));
    require(WriteFile(handle_of(descriptor_), bytes.data(), wanted, &count, nullptr) != 0);
  }
}

std::span<const std::uint8_t> File::map() const {
  HANDLE file = handle_of(descriptor_);
  LARGE_INTEGER size{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileSizeEx(file, &size) == 0) return {};
  HANDLE mapping = CreateFileMappingW(file, nullptr, PAGE_READONLY, 0, 0, nullptr);
  if (mapping == nullptr) return {};
  const void* memory = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, 0);
  CloseHandle(mapping);
  if (memory == nullptr) return {};
  return {static_cast<const std::uint8_t*>(memory), static_cast<std::size_t>(size.QuadPart)};
}

bool File::is_device() const { return GetFileType(handle_of(descriptor_)) == FILE_TYPE_CHAR; }

void File::set_permissions(Permissions /*permissions*/) {}

void File::close() {
  if (_close(std::exchange(descriptor_, -1)) != 0) fail_with_errno();
}

void unmap(std::span<const std::uint8_t> mapped) noexcept { UnmapViewOfFile(mapped.data()); }

// Unlocking pages that are not locked takes them out of the working set.
void release_pages(std::span<const std::uint8_t> mapped) noexcept {
  VirtualUnlock(const_cast<std::uint8_t*>(mapped.data()), mapped.size());
}

std::optional<FileStatus> status_of(const std::string& path) {
  // A device, such as NUL, or a pipe has a full path that starts so. Asking a pipe more would connect to it.
  wchar_t full[MAX_PATH]{};
  GetFullPathNameW(wide(path).c_str(), MAX_PATH, full, nullptr);
  if (std::wstring_view(full).starts_with(LR"(\\.\)")) return FileStatus{false, 0};

  const DWORD attributes = GetFileAttributesW(wide(path).c_str());
  if (attributes != INVALID_FILE_ATTRIBUTES)
    return FileStatus{(attributes & FILE_ATTRIBUTE_DIRECTORY) == 0, 0};
  require(GetLastError() == ERROR_FILE_NOT_FOUND || GetLastError() == ERROR_PATH_NOT_FOUND);
  return std::nullopt;
}

void require_writable(const std::string& path) {
  constexpr int to_write = 2;
  checked([&] { return _waccess(wide(path).c_str(), to_write); });
}

void rename_file(const std::string& from, const std::string& to) {
  const std::wstring source = wide(from);
  const std::wstring target = wide(to);
  if (MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return;

  // A file that is open, as this program's own input may be, cannot be replaced. It can step aside.
  const std::wstring aside = wide(unused_name_in(path_named(to).parent_path()));
  require(GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION);
  require(MoveFileW(target.c_str(), aside.c_str()) != 0);
  if (MoveFileW(source.c_str(), target.c_str()) == 0) {
    const std::string reason = last_reason();
    MoveFileW(aside.c_str(), target.c_str());
    throw Error(ErrorCode::io, reason);
  }
  CloseHandle(CreateFileW(aside.c_str(), DELETE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                          nullptr, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
}

// The handler of Ctrl-C is a thread like any other, so it may allocate.
void remove_file(const char* path) noexcept {
  try {
    DeleteFileW(wide(path).c_str());
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace argand::os
