// libtiff's state for a file in memory.
#pragma once

#include <tiffio.h>

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "base/file.hpp"

namespace argand::io {

class TiffSession {
 public:
  /// To read.
  explicit TiffSession(Bytes file) : TiffSession(file, nullptr, "r") {}
  /// To write, as BigTIFF if it `is_large`. The file is whole once the session is gone.
  TiffSession(std::vector<std::uint8_t>& file, bool is_large)
      : TiffSession({}, &file, is_large ? "w8" : "w") {}

  TiffSession(const TiffSession&) = delete;
  TiffSession& operator=(const TiffSession&) = delete;

  [[nodiscard]] TIFF* get() const { return tiff_.get(); }
  [[nodiscard]] std::size_t file_size() const { return file_.size(); }

  void check(bool succeeded) const;

  /// Goes to the next picture, if there is one.
  bool advance();

  /// A codec that meets damage may only warn, and go on with other pixels. The second call throws `Error` if
  /// one has done so since the first.
  void start_decoding() { is_damaged_ = false; }
  void finish_decoding() const { check(!is_damaged_); }

  /// From now on, what is read lies so many bytes further on.
  void shift_reading(std::uint64_t bytes) { shift_ = bytes; }

  /// `T` is the type that libtiff has for the tag.
  template <class T>
  [[nodiscard]] T field(std::uint32_t tag, T absent = 0) const {
    TIFFGetField(get(), tag, &absent);
    return absent;
  }

  /// Of a tag that libtiff does not know: its characters, or as many bytes as it has values.
  [[nodiscard]] std::optional<std::string_view> foreign_field(std::uint32_t tag) const;

 private:
  TiffSession(Bytes file, std::vector<std::uint8_t>* target, const char* mode);

  static TiffSession& of(void* self) { return *static_cast<TiffSession*>(self); }
  static int on_error(TIFF*, void* self, const char* module, const char* format, va_list arguments);
  static int on_warning(TIFF*, void* self, const char* module, const char* format, va_list arguments);
  static tmsize_t on_read(void* self, void* target, tmsize_t size);
  static tmsize_t on_write(void* self, void* source, tmsize_t size);
  static toff_t on_seek(void* self, toff_t offset, int from);

  Bytes file_;
  std::vector<std::uint8_t>* target_;
  toff_t position_ = 0;
  toff_t shift_ = 0;
  bool is_damaged_ = false;
  std::array<char, 200> complaint_{"no reason given"};
  std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff_{nullptr, TIFFClose};
};

}  // namespace argand::io
