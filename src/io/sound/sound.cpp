#include "io/sound/sound.hpp"

#include <sndfile.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <memory>
#include <vector>

#include "base/text.hpp"
#include "io/parsing.hpp"

namespace argand::io {
namespace {

struct CloseSound {
  void operator()(SNDFILE* sound) const { sf_close(sound); }
};
using Sound = std::unique_ptr<SNDFILE, CloseSound>;

std::string name_of_format(int format) {
  SF_FORMAT_INFO info{.format = format, .name = "unknown", .extension = nullptr};
  sf_command(nullptr, SFC_GET_FORMAT_INFO, &info, sizeof info);
  const std::string_view name = info.name;
  return std::string(name.substr(0, name.find(" (")));
}

/// The depth that keeps the samples of an encoding.
int bit_depth_of(int encoding) {
  if (encoding == SF_FORMAT_PCM_24) return 24;
  return encoding == SF_FORMAT_PCM_32 || encoding == SF_FORMAT_FLOAT || encoding == SF_FORMAT_DOUBLE ? 32
                                                                                                     : 16;
}

/// libsndfile reading from memory.
class Reader {
 public:
  explicit Reader(Bytes file) : file_(file) {
    rewind();
    frames_ = info_.frames == SF_COUNT_MAX ? skip(SF_COUNT_MAX) : info_.frames;
    format_ =
        fmt::format("{}, {}", name_of_format(info_.format & SF_FORMAT_TYPEMASK), name_of_format(encoding()));
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;

  [[nodiscard]] Shape shape() const { return series_shape(frames_, info_.channels); }

  Dataset read(Index first, Index count) {
    if (count > 0) go_to(first);
    switch (encoding()) {
      case SF_FORMAT_DOUBLE:
        return read_as(count, sf_readf_double);
      case SF_FORMAT_FLOAT:
      case SF_FORMAT_VORBIS:
      case SF_FORMAT_OPUS:
        return read_as(count, sf_readf_float);
      default:
        return read_as(count, sf_readf_int);
    }
  }

 private:
  [[nodiscard]] int encoding() const { return info_.format & SF_FORMAT_SUBMASK; }

  void rewind() {
    SF_VIRTUAL_IO calls{.get_filelen = [](void* self) -> sf_count_t { return std::ssize(of(self).file_); },
                        .seek = seek,
                        .read = copy,
                        .write = nullptr,
                        .tell = [](void* self) { return of(self).position_; }};
    sound_.reset();
    position_ = next_frame_ = 0;
    info_ = {};
    sound_.reset(sf_open_virtual(&calls, SFM_READ, &info_, this));
    if (!sound_)
      fail(ErrorCode::bad_file, "the sound file is damaged or of a rare kind ({})", sf_strerror(nullptr));
  }

  /// Decodes up to that frame, or to the end, and returns where it got to.
  Index skip(Index frame) {
    constexpr Index block_frames = 4096;
    std::vector<float> block(block_frames * info_.channels);
    while (const sf_count_t count =
               sf_readf_float(sound_.get(), block.data(), std::min(block_frames, frame - next_frame_))) {
      next_frame_ += count;
    }
    return next_frame_;
  }

  /// Not every codec can seek to the sample, but each can be decoded again. Only an edge ever needs it.
  void go_to(Index frame) {
    if (frame < next_frame_) rewind();
    if (skip(frame) != frame) fail_short();
  }

  [[noreturn]] void fail_short() const {
    fail(ErrorCode::bad_file, "the file is cut off or damaged: it has {} of its {} frames", next_frame_,
         frames_);
  }

  template <class T>
  Dataset read_as(Index count, sf_count_t (*read_frames)(SNDFILE*, T*, sf_count_t)) {
    Dataset data = Dataset::of<T>(series_shape(count, info_.channels));
    const sf_count_t found = read_frames(sound_.get(), data.span<T>().data(), count);
    next_frame_ += found;
    if (found != count) fail_short();
    data.medium = Medium::sound;
    data.format = format_;
    data.full_scale = std::is_integral_v<T> ? 0x1p31 : 1;
    data.bit_depth = bit_depth_of(encoding());
    data.rate = info_.samplerate;
    return data;
  }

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
  Index next_frame_ = 0;
  Index frames_ = 0;
  std::string format_;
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

[[noreturn]] void fail_to_write(SNDFILE* sound) {
  const std::error_code cause(errno, std::generic_category());
  throw Error(ErrorCode::io, sf_error(sound) == SF_ERR_SYSTEM ? reason_for(cause) : sf_strerror(sound));
}

}  // namespace

bool is_sound(Bytes file) {
  file = without_tag(file);
  return is_wav(file) || is_aiff(file) || is_ogg(file) || has_text_at(file, 0, "fLaC");
}

Decoder sound_decoder(Bytes file) {
  file = without_tag(file);
  if (is_wav(file) || is_aiff(file)) check_samples_chunk(file);
  if (is_ogg(file)) check_last_page(file);
  const auto reader = std::make_shared<Reader>(file);
  return {reader->shape(), [reader](Index first, Index count) { return reader->read(first, count); }};
}

struct SoundWriter::State {
  Sound sound;
};

SoundWriter::SoundWriter(OutputFile& file, Container container, const Shape& shape, double rate, int bits)
    : state_(std::make_unique<State>()) {
  const bool is_flac = container == Container::flac;
  const double highest_rate = is_flac ? 655350 : INT32_MAX;
  if (!(rate >= 1 && rate <= highest_rate)) {
    fail(ErrorCode::unsupported, "its rate must be from 1 to {} Hz, not {:.6g}", highest_rate, rate);
  }
  const int encoding = bits == 32   ? SF_FORMAT_FLOAT
                       : bits == 24 ? SF_FORMAT_PCM_24
                       : bits == 16 ? SF_FORMAT_PCM_16
                       : is_flac    ? SF_FORMAT_PCM_S8
                                    : SF_FORMAT_PCM_U8;
  // The lengths in a plain WAV header have 32 bits; this leaves room for the header.
  const bool fits = element_count(shape) * (bits / 8) < 0xff000000;
  SF_INFO info{};
  info.samplerate = static_cast<int>(std::lround(rate));
  info.channels = shape.size() == 2 ? static_cast<int>(shape[1]) : 1;
  info.format = (is_flac ? SF_FORMAT_FLAC : fits ? SF_FORMAT_WAV : SF_FORMAT_RF64) | encoding;
  state_->sound.reset(sf_open_fd(file.descriptor(), SFM_WRITE, &info, SF_FALSE));
  if (!state_->sound) fail_to_write(nullptr);
  sf_command(state_->sound.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);  // It holds the time of day.
}

SoundWriter::~SoundWriter() = default;

void SoundWriter::append(const Dataset& frames) {
  SNDFILE* sound = state_->sound.get();
  const Index count = frames.shape()[0];
  const sf_count_t written = frames.number() == number_of<float>
                                 ? sf_writef_float(sound, frames.span<float>().data(), count)
                                 : sf_writef_int(sound, frames.span<int>().data(), count);
  if (written != count) fail_to_write(sound);
}

void SoundWriter::finish() {
  if (const int code = sf_close(state_->sound.release()); code != 0)
    throw Error(ErrorCode::io, sf_error_number(code));
}

}  // namespace argand::io
