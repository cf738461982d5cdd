#include "io/sound.hpp"

#include <sndfile.h>

#include <cstdio>
#include <memory>
#include <vector>

#include "io/parsing.hpp"

namespace argand::io {
namespace {

struct CloseSound {
  void operator()(SNDFILE* sound) const { sf_close(sound); }
};
using Sound = std::unique_ptr<SNDFILE, CloseSound>;

/// libsndfile reading from memory.
class Reader {
 public:
  explicit Reader(Bytes file) : file_(file) {
    SF_VIRTUAL_IO calls{.get_filelen = [](void* self) -> sf_count_t { return std::ssize(of(self).file_); },
                        .seek = seek,
                        .read = copy,
                        .write = nullptr,
                        .tell = [](void* self) { return of(self).position_; }};
    sound_.reset(sf_open_virtual(&calls, SFM_READ, &info_, this));
    if (!sound_)
      fail(ErrorCode::bad_file, "the sound file is damaged or of a rare kind ({})", sf_strerror(nullptr));
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  [[nodiscard]] const SF_INFO& info() const { return info_; }

  /// For a stream whose header does not give its length.
  Index count_frames() {
    constexpr Index block_frames = 4096;
    std::vector<float> block(block_frames * info_.channels);
    Index frames = 0;
    while (const sf_count_t count = sf_readf_float(sound_.get(), block.data(), block_frames)) frames += count;
    return frames;
  }

  template <class T>
  Dataset read(Index frames, sf_count_t (*read_frames)(SNDFILE*, T*, sf_count_t)) {
    Dataset data = Dataset::of<T>(info_.channels == 1 ? Shape{frames} : Shape{frames, info_.channels});
    const sf_count_t found = read_frames(sound_.get(), data.span<T>().data(), frames);
    if (found != frames) {
      fail(ErrorCode::bad_file, "the file is cut off or damaged: it has {} of its {} frames", found, frames);
    }
    data.medium = Medium::sound;
    data.full_scale = std::is_integral_v<T> ? 0x1p31 : 1;
    data.rate = info_.samplerate;
    return data;
  }

 private:
  static Reader& of(void* self) { return *static_cast<Reader*>(self); }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    Reader& reader = of(self);
    const sf_count_t origin = whence == SEEK_SET   ? 0
                              : whence == SEEK_CUR ? reader.position_
                                                   : std::ssize(reader.file_);
    if (offset < -origin || offset > SF_COUNT_MAX - origin) return -1;
    return reader.position_ = origin + offset;
  }

  static sf_count_t copy(void* target, sf_count_t wanted, void* self) {
    Reader& reader = of(self);
    const sf_count_t count = std::min<sf_count_t>(wanted, std::ssize(reader.file_) - reader.position_);
    if (count <= 0) return 0;
    std::copy_n(reader.file_.begin() + reader.position_, count, static_cast<std::uint8_t*>(target));
    reader.position_ += count;
    return count;
  }

  Bytes file_;
  sf_count_t position_ = 0;
  SF_INFO info_{};
  Sound sound_;
};

bool is_wav(Bytes file) {
  return has_text_at(file, 8, "WAVE") &&
         (has_text_at(file, 0, "RIFF") || has_text_at(file, 0, "RIFX") || has_text_at(file, 0, "RF64"));
}

bool is_aiff(Bytes file) { return has_text_at(file, 0, "FORM") && has_text_at(file, 8, "AIF"); }
bool is_ogg(Bytes file) { return has_text_at(file, 0, "OggS"); }

/// A program that writes to a pipe cannot go back to fill in a length, and leaves one near 2^31 or 2^32.
bool is_placeholder(std::uint64_t length) {
  return (length >= 0x7f000000 && length <= 0x80000000) || (length >= 0xffff0000 && length <= 0xffffffff);
}

/// libsndfile takes a WAV or AIFF file that ends early for a shorter recording, so this finds the length
/// promised.
void check_samples_chunk(Bytes file) {
  const bool rf64 = has_text_at(file, 0, "RF64");
  const std::endian order = rf64 || has_text_at(file, 0, "RIFF") ? std::endian::little : std::endian::big;
  for (std::size_t chunk = 12; chunk + 8 <= file.size();) {
    std::uint64_t length = unsigned_at(file, chunk + 4, 4, order);
    if (has_text_at(file, chunk, "data") || has_text_at(file, chunk, "SSND")) {
      if (rf64) length = unsigned_at(file, 28, 8, order);
      const std::size_t found = file.size() - chunk - 8;
      if (length <= found || is_placeholder(length)) return;
      fail(ErrorCode::bad_file, "the file is cut off: it has {} of its {} bytes of samples", found, length);
    }
    chunk += 8 + length + length % 2;
  }
  if (unsigned_at(file, 4, 4, order) + 8 > file.size()) fail_cut_off();
}

/// The same for Ogg, whose last page is marked as such.
void check_last_page(Bytes file) {
  constexpr std::size_t header_bytes = 27;
  constexpr std::uint64_t last_page_flag = 4;
  const auto byte_at = [&](std::size_t offset) { return unsigned_at(file, offset, 1, std::endian::little); };
  bool ended = false;
  std::size_t page = 0;
  while (has_text_at(file, page, "OggS")) {
    ended = (byte_at(page + 5) & last_page_flag) != 0;
    const std::size_t segments = byte_at(page + header_bytes - 1);
    std::size_t length = header_bytes + segments;
    for (std::size_t i = 0; i < segments; ++i) length += byte_at(page + header_bytes + i);
    page += length;
  }
  if (!ended || page > file.size()) fail_cut_off();
}

/// Some taggers put an ID3v2 block before any kind of sound file. Its length has seven bits in each of four
/// bytes.
Bytes without_tag(Bytes file) {
  constexpr std::size_t header_bytes = 10;
  if (!has_text_at(file, 0, "ID3") || file.size() < header_bytes) return file;
  std::size_t length = 0;
  for (const std::uint8_t byte : file.subspan(6, 4)) length = length << 7 | (byte & 127);
  return file.subspan(std::min(header_bytes + length, file.size()));
}

}  // namespace

bool is_sound(Bytes file) {
  file = without_tag(file);
  return is_wav(file) || is_aiff(file) || is_ogg(file) || has_text_at(file, 0, "fLaC");
}

Dataset decode_sound(Bytes file) {
  file = without_tag(file);
  if (is_wav(file) || is_aiff(file)) check_samples_chunk(file);
  if (is_ogg(file)) check_last_page(file);
  Reader reader(file);
  const Index frames =
      reader.info().frames == SF_COUNT_MAX ? Reader(file).count_frames() : reader.info().frames;
  switch (reader.info().format & SF_FORMAT_SUBMASK) {
    case SF_FORMAT_DOUBLE:
      return reader.read(frames, sf_readf_double);
    case SF_FORMAT_FLOAT:
    case SF_FORMAT_VORBIS:
    case SF_FORMAT_OPUS:
      return reader.read(frames, sf_readf_float);
    default:
      return reader.read(frames, sf_readf_int);
  }
}

void write_wav(OutputFile& file, const Dataset& sound, int bits) {
  const bool floating = sound.number() == number_of<float>;
  const int integer_encoding = bits == 8    ? SF_FORMAT_PCM_U8
                               : bits == 16 ? SF_FORMAT_PCM_16
                                            : SF_FORMAT_PCM_24;
  // The lengths in a plain WAV header have 32 bits; this leaves room for the header.
  const bool fits = element_count(sound.shape()) * (bits / 8) < 0xff000000;
  SF_INFO info{};
  info.samplerate = sound.rate;
  info.channels = sound.shape().size() == 2 ? static_cast<int>(sound.shape()[1]) : 1;
  info.format = (fits ? SF_FORMAT_WAV : SF_FORMAT_RF64) | (floating ? SF_FORMAT_FLOAT : integer_encoding);

  Sound writer(sf_open_fd(file.descriptor(), SFM_WRITE, &info, SF_FALSE));
  if (!writer) throw Error(ErrorCode::io, sf_strerror(nullptr));
  sf_command(writer.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);  // It holds the time of day.
  const Index frames = sound.shape()[0];
  const sf_count_t written = floating ? sf_writef_float(writer.get(), sound.span<float>().data(), frames)
                                      : sf_writef_int(writer.get(), sound.span<int>().data(), frames);
  if (written != frames) throw Error(ErrorCode::io, sf_strerror(writer.get()));
  if (const int code = sf_close(writer.release()); code != 0)
    throw Error(ErrorCode::io, sf_error_number(code));
}

}  // namespace argand::io
