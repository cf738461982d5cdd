#include "base/os/process.hpp"

#include <fcntl.h>
#include <io.h>
#include <process.h>

#include <atomic>
#include <cstdio>
#include <cstring>
#include <thread>

#include "base/error.hpp"
#include "base/os/windows/api.hpp"

namespace argand::os {
namespace {

std::atomic<void (*)()> interrupt_clean_up{nullptr};

/// With the status that a Unix shell reports for Ctrl-C, or else for a request to terminate.
BOOL WINAPI clean_up_and_exit(DWORD event) {
  interrupt_clean_up.load()();
  return TerminateProcess(GetCurrentProcess(),
                          event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT ? 130 : 143);
}

/// As the C library of the new program will read it back: backslashes escape only before a quote.
std::wstring quoted_argument(const std::string& argument) {
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char letter : argument) {
    if (letter == '"') text.append(backslashes + 1, '\\');
    backslashes = letter == '\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return wide(text.append(backslashes, '\\') + '"');
}

}  // namespace

std::optional<std::string> sibling_program(const std::string& name) {
  const std::filesystem::path path = path_named(file_of(nullptr)).replace_filename(name + ".exe");
  std::error_code absent;
  return std::filesystem::exists(path, absent) ? std::optional(utf8_of(path)) : std::nullopt;
}

// No process can be replaced here, so this one waits for the other and ends as it did.
void become_program(const std::string& path, std::vector<std::string> arguments) {
  std::vector<std::wstring> words{quoted_argument(path)};
  for (const std::string& argument : arguments) words.push_back(quoted_argument(argument));
  std::vector<const wchar_t*> pointers;
  for (const std::wstring& word : words) pointers.push_back(word.c_str());
  pointers.push_back(nullptr);
  const std::intptr_t status = _wspawnv(_P_WAIT, wide(path).c_str(), pointers.data());
  if (status == -1)
    fail(ErrorCode::io, "cannot start '{}': {}", path, reason_for({errno, std::generic_category()}));
  std::exit(static_cast<int>(status));
}

void prepare_standard_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // The console belongs to the shell, which gets its code page back.
  static const UINT code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(code_page); });
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(console, &mode) != 0)
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

bool standard_error_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

void on_interrupt(void (*clean_up)()) {
  interrupt_clean_up.store(clean_up);
  SetConsoleCtrlHandler(clean_up_and_exit, TRUE);
}

void start_background_thread(std::function<void()> work) {
  pinned_module(&interrupt_clean_up);  // The thread runs its code.
  std::thread(std::move(work)).detach();
}

void in_forked_children(void (* /*forget*/)()) {}

}  // namespace argand::os
