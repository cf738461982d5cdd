// FFTW's wisdom functions.
#include <memory>

#include "functions.hpp"
#include "real_fftw.hpp"
#include "wisdom.hpp"

namespace {

using namespace argand::fftw3;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Wisdom& wisdom() { return wisdom_of<ARGAND_REAL>(); }

int import_from(const std::function<int()>& read) noexcept {
  return or_nothing([&] { return static_cast<int>(wisdom().import_from(read)); });
}

/// What FFTW itself would export to this program, or nothing. Its methods, and so its heading, change when
/// its threads start.
std::string real_wisdom() {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  if (has_started_threads<ARGAND_REAL>) {
    if (const auto start = REAL_FFTW("_threads", init_threads)) start();
  }
  const auto to_string = REAL_FFTW("", export_wisdom_to_string);
  const std::unique_ptr<char, void (*)(void*)> text(to_string != nullptr ? to_string() : nullptr, std::free);
  return text ? text.get() : "";
}

std::string exported() noexcept {
  return or_nothing([] {
    return wisdom().text([] {
      const std::string text = real_wisdom();
      return text.empty() ? text : text.substr(1, text.find('\n') - 1);
    });
  });
}

}  // namespace

extern "C" {

int FFTW(import_wisdom)(int (*read)(void*), void* context) {
  return import_from([&] { return read(context); });
}
int FFTW(import_wisdom_from_string)(const char* text) {
  return import_from([&] { return *text != '\0' ? static_cast<unsigned char>(*text++) : EOF; });
}
int FFTW(import_wisdom_from_file)(std::FILE* file) {
  return import_from([&] { return std::getc(file); });
}
int FFTW(import_wisdom_from_filename)(const char* name) {
  const File file(std::fopen(name, "r"), std::fclose);
  return file ? FFTW(import_wisdom_from_file)(file.get()) : 0;
}
int FFTW(import_system_wisdom)() {
  const auto real = REAL_FFTW("", import_system_wisdom);
  return real != nullptr && real() != 0 ? FFTW(import_wisdom_from_string)(or_nothing(real_wisdom).c_str())
                                        : 0;
}

void FFTW(export_wisdom)(void (*write)(char, void*), void* context) {
  for (const char character : exported()) write(character, context);
}
char* FFTW(export_wisdom_to_string)() { return c_string(exported()); }
void FFTW(export_wisdom_to_file)(std::FILE* file) { std::fputs(exported().c_str(), file); }
int FFTW(export_wisdom_to_filename)(const char* name) {
  const std::string text = exported();
  const File file(text.empty() ? nullptr : std::fopen(name, "w"), std::fclose);
  return static_cast<int>(file && std::fputs(text.c_str(), file.get()) >= 0 && std::fflush(file.get()) == 0);
}

void FFTW(forget_wisdom)() { wisdom().forget(); }
void FFTW(cleanup)() { wisdom().forget(); }
}
