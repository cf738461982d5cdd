// FFTW's wisdom functions. argand needs no wisdom, but a program's stored wisdom took hours to gather. So the
// text that a program imports is what it exports, and a file that holds wisdom is never replaced.
#include <cctype>
#include <memory>
#include <mutex>

#include "entry.hpp"

namespace {

using namespace argand::fftw3;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

constexpr std::string_view no_wisdom = "(argand wisdom)\n";

struct Memory {
  std::mutex mutex;
  std::string text{no_wisdom};
};

/// Never destroyed, since programs export their wisdom as they exit.
Memory& memory() {
  static auto* const the_memory = new Memory;
  return *the_memory;
}

std::string recall() {
  const std::lock_guard lock(memory().mutex);
  return memory().text;
}

void remember(std::string_view text) {
  const std::lock_guard lock(memory().mutex);
  memory().text = text;
}

/// Reads one parenthesised list, and nothing after it.
template <class Read>
int import_from(const Read& read) noexcept {
  return or_nothing([&] {
    int next = read();
    while (next != EOF && std::isspace(static_cast<unsigned char>(next)) != 0) next = read();
    if (next != '(') return 0;
    std::string text = "(";
    for (int depth = 1; depth > 0; depth += static_cast<int>(next == '(') - static_cast<int>(next == ')')) {
      if ((next = read()) == EOF) return 0;
      text += static_cast<char>(next);
    }
    text += '\n';
    if (text.starts_with("(fftw-")) remember(text);
    return static_cast<int>(text.starts_with("(fftw-") || text == no_wisdom);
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
int FFTW(import_system_wisdom)() { return 0; }

void FFTW(export_wisdom)(void (*write)(char, void*), void* context) {
  for (const char character : or_nothing(recall)) write(character, context);
}
char* FFTW(export_wisdom_to_string)() {
  return or_nothing([] { return c_string(recall()); });
}
void FFTW(export_wisdom_to_file)(std::FILE* file) { std::fputs(or_nothing(recall).c_str(), file); }
int FFTW(export_wisdom_to_filename)(const char* name) {
  const File file(std::fopen(name, "a"), std::fclose);
  if (!file) return 0;
  std::fseek(file.get(), 0, SEEK_END);
  if (std::ftell(file.get()) <= 0) FFTW(export_wisdom_to_file)(file.get());
  return static_cast<int>(std::fflush(file.get()) == 0);
}

// Forgetting would only make the next export empty a file.
void FFTW(forget_wisdom)() {}
void FFTW(cleanup)() {}
}
