#include "io/raster/tiff_session.hpp"

#include <algorithm>
#include <cstdio>

#include "base/error.hpp"

namespace argand::io {

TiffSession::TiffSession(Bytes file, std::vector<std::uint8_t>* target, const char* mode)
    : file_(file), target_(target) {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), on_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), on_warning, this);
  tiff_.reset(TIFFClientOpenExt(
      "", mode, this, on_read, on_write, on_seek, [](void*) { return 0; },
      [](void* self) -> toff_t { return of(self).file_.size(); }, nullptr, nullptr, options.get()));
  check(tiff_ != nullptr);
}

void TiffSession::check(bool succeeded) const {
  if (succeeded) return;
  if (target_ != nullptr) fail(ErrorCode::io, "libtiff failed ({})", complaint_.data());
  fail(ErrorCode::bad_file, "the TIFF file is cut off or damaged ({})", complaint_.data());
}

bool TiffSession::advance() {
  if (TIFFLastDirectory(get()) != 0) return false;
  check(TIFFReadDirectory(get()) != 0);
  return true;
}

std::optional<std::string_view> TiffSession::foreign_field(std::uint32_t tag) const {
  const TIFFField* kind = TIFFFindField(get(), tag, TIFF_ANY);
  std::uint32_t count = 0;
  const char* data = nullptr;
  if (kind == nullptr) return std::nullopt;
  if (TIFFFieldPassCount(kind) == 0) {  // Later versions know GDAL's text.
    if (TIFFFieldDataType(kind) != TIFF_ASCII || TIFFGetField(get(), tag, &data) == 0) return std::nullopt;
    return data;
  }
  if (TIFFGetField(get(), tag, &count, &data) == 0) return std::nullopt;
  return std::string_view(data, count);
}

int TiffSession::on_error(TIFF*, void* self, const char*, const char* format, va_list arguments) {
  std::vsnprintf(of(self).complaint_.data(), of(self).complaint_.size(), format, arguments);
  of(self).is_damaged_ = true;
  return 1;
}

int TiffSession::on_warning(TIFF* tiff, void* self, const char* module, const char* format,
                            va_list arguments) {
  // Those from the setting up of a codec are about old or odd forms, which it decodes rightly.
  const std::string_view origin = module == nullptr ? "" : module;
  for (const std::string_view harmless : {"PreDecode", "Setup", "Fixup", "OJPEG"}) {
    if (origin.find(harmless) != std::string_view::npos) return 1;
  }
  return on_error(tiff, self, module, format, arguments);
}

tmsize_t TiffSession::on_read(void* self, void* target, tmsize_t size) {
  TiffSession& session = of(self);
  const Bytes rest =
      session.file_.subspan(std::min<toff_t>(session.position_ + session.shift_, session.file_.size()));
  const tmsize_t count = std::min<tmsize_t>(size, std::ssize(rest));
  std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(target));
  session.position_ += count;
  return count;
}

tmsize_t TiffSession::on_write(void* self, void* source, tmsize_t size) try {
  TiffSession& session = of(self);
  if (session.target_ == nullptr) return -1;
  session.target_->resize(std::max<toff_t>(session.target_->size(), session.position_ + size));
  session.file_ = *session.target_;
  std::copy_n(static_cast<const std::uint8_t*>(source), size, session.target_->data() + session.position_);
  session.position_ += size;
  return size;
} catch (const std::bad_alloc&) {
  return -1;
}

toff_t TiffSession::on_seek(void* self, toff_t offset, int from) {
  TiffSession& session = of(self);
  const toff_t start = from == SEEK_SET ? 0 : from == SEEK_CUR ? session.position_ : session.file_.size();
  return session.position_ = start + offset;
}

}  // namespace argand::io
