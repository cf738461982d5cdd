#include "io/encoding.hpp"

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/ucsdet.h>

#include <array>
#include <memory>

#include "io/parsing.hpp"

namespace argand::io {
namespace {

/// Enough of a file to tell text from other data.
constexpr std::size_t opening_bytes = 512;

/// ICU gives any bytes a confidence of 10 as UTF-16, 10 more for each Latin character, and 100 for a mark.
constexpr int least_confidence = 30;

constexpr std::string_view utf8_name = "UTF-8";

using Converter = std::unique_ptr<UConverter, decltype(&ucnv_close)>;

void check_icu(UErrorCode status) {
  if (U_FAILURE(status)) fail(ErrorCode::bad_file, "its text cannot be decoded ({})", u_errorName(status));
}

/// ICU's name for it. Its guesses among the 8-bit encodings are not used: they need prose, and a table has a
/// few words at most.
std::string_view encoding_of(Bytes file) {
  const std::string_view opening = as_text(file).substr(0, opening_bytes);
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<UCharsetDetector, decltype(&ucsdet_close)> detector(ucsdet_open(&status),
                                                                            ucsdet_close);
  ucsdet_setText(detector.get(), opening.data(), static_cast<int>(opening.size()), &status);
  int count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.get(), &count, &status);
  check_icu(status);
  for (int i = 0; i < count && ucsdet_getConfidence(matches[i], &status) >= least_confidence; ++i) {
    const std::string_view name = ucsdet_getName(matches[i], &status);
    if (name.starts_with("UTF-16")) return name;
  }
  return utf8_name;
}

void take_for_latin1(const void* /*context*/, UConverterToUnicodeArgs* target, const char* bytes, int count,
                     UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;  // The others tell of the converter's own life.
  *status = U_ZERO_ERROR;
  std::u16string letters;
  for (const unsigned char byte : std::string_view(bytes, count)) letters += byte;
  ucnv_cbToUWriteUChars(target, letters.data(), count, 0, status);
}

std::string convert_to_utf8(std::string_view text, std::string_view encoding) {
  UErrorCode status = U_ZERO_ERROR;
  const Converter from(ucnv_open(encoding.data(), &status), ucnv_close);
  const Converter to(ucnv_open(utf8_name.data(), &status), ucnv_close);
  if (encoding == utf8_name)
    ucnv_setToUCallBack(from.get(), take_for_latin1, nullptr, nullptr, nullptr, &status);
  std::string converted;
  converted.reserve(text.size());
  // ICU counts in 32 bits, so it gets the text in pieces. A byte becomes at most three.
  constexpr std::size_t piece_bytes = 4096;
  std::array<char, 4 * piece_bytes> piece;
  while (!text.empty()) {
    const char* source = text.data();
    char* target = piece.data();
    text.remove_prefix(std::min(text.size(), piece_bytes));
    std::array<UChar, 2 * piece_bytes> pivot;
    UChar* pivot_read = pivot.data();
    UChar* pivot_written = pivot.data();
    ucnv_convertEx(to.get(), from.get(), &target, piece.data() + piece.size(), &source, text.data(),
                   pivot.data(), &pivot_read, &pivot_written, pivot.data() + pivot.size(), false,
                   text.empty(), &status);
    check_icu(status);
    converted.append(piece.data(), target);
  }
  return converted;
}

}  // namespace

bool is_text(Bytes file) {
  for (const unsigned char letter : decode_text(file.first(std::min(file.size(), opening_bytes)))) {
    if (letter < ' ' && (letter < '\t' || letter > '\r')) return false;
  }
  return true;
}

std::string decode_text(Bytes file) {
  const std::string_view encoding = encoding_of(file);
  if (encoding != utf8_name && file.size() % 2 != 0) fail_cut_off();
  std::string text = convert_to_utf8(as_text(file), encoding);
  constexpr std::string_view mark = "\ufeff";
  std::size_t start = 0;
  while (text.compare(start, mark.size(), mark) == 0) start += mark.size();
  text.erase(0, start);
  constexpr char dos_end_of_file = '\x1a';
  if (text.ends_with(dos_end_of_file)) text.pop_back();
  return text;
}

std::string as_utf8(std::string_view text) { return convert_to_utf8(text, utf8_name); }

}  // namespace argand::io
