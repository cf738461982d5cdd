#include "io/sound/sound.hpp"

#include <sndfile.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <memory>
#include <vector>

#include "base/text.hpp"
#include "io/format.hpp"
#include "io/parsing.hpp"
#include "io/samples.hpp"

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
class SoundReader {
 public:
  explicit SoundReader(Bytes file) : file_(file) {
    rewind();
    frames_ = info_.frames == SF_COUNT_MAX ? skip(SF_COUNT_MAX) : info_.frames;
    format_ =
        fmt::format("{}, {}", name_of_format(info_.format & SF_FORMAT_TYPEMASK), name_of_format(encoding()));
  }
  SoundReader(const SoundReader&) = delete;
  SoundReader& operator=(const SoundReader&) = delete;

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

  static SoundReader& of(void* self) { return *static_cast<SoundReader*>(self); }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    SoundReader& reader = of(self);
    const sf_count_t origin = whence == SEEK_SET   ? 0
                              : whence == SEEK_CUR ? reader.position_
                                                   : std::ssize(reader.file_);
    if (offset < -origin || offset > SF_COUNT_MAX - origin) return -1;
    return reader.position_ = origin + offset;
  }

  static sf_count_t copy(void* target, sf_count_t wanted, void* self) {
    SoundReader& reader = of(self);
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

/// Floats as they are stored, and integers of any width in the high bits of 32. `check_end` sees the file
/// first.
Decoder sound_decoder(const FileToRead& file, void (*check_end)(Bytes) = nullptr) {
  const Bytes bytes = without_tag(file.bytes);
  if (check_end != nullptr) check_end(bytes);
  const auto reader = std::make_shared<SoundReader>(bytes);
  return {reader->shape(), [reader](Index first, Index count) { return reader->read(first, count); }};
}

bool sound_has(const FileToRead& file, std::size_t offset, std::string_view text) {
  return has_text_at(without_tag(file.bytes), offset, text);
}

[[noreturn]] void fail_to_write(SNDFILE* sound) {
  const std::error_code cause(errno, std::generic_category());
  throw Error(ErrorCode::io, sf_error(sound) == SF_ERR_SYSTEM ? reason_for(cause) : sf_strerror(sound));
}

class SoundEncoder final : public Encoder {
 public:
  /// `format` is libsndfile's container and encoding.
  SoundEncoder(const FileToWrite& target, int format, double highest_rate)
      : target_(target), format_(format), highest_rate_(highest_rate) {}

  void append(const Dataset& rows, Index /*rows_before*/) override {
    if (!sound_) open(rows.rate);
    const Dataset frames = to_sound_samples(rows, target_.bit_depth, target_.tally);
    const Index count = frames.shape()[0];
    const sf_count_t written = frames.number() == number_of<float>
                                   ? sf_writef_float(sound_.get(), frames.span<float>().data(), count)
                                   : sf_writef_int(sound_.get(), frames.span<int>().data(), count);
    if (written != count) fail_to_write(sound_.get());
  }

  void finish() override {
    if (const int code = sf_close(sound_.release()); code != 0)
      throw Error(ErrorCode::io, sf_error_number(code));
  }

 private:
  void open(double rate) {
    if (!(rate >= 1 && rate <= highest_rate_)) {
      fail(ErrorCode::unsupported, "its rate must be from 1 to {} Hz, not {:.6g}", highest_rate_, rate);
    }
    SF_INFO info{};
    info.samplerate = static_cast<int>(std::lround(rate));
    info.channels = target_.shape.size() == 2 ? static_cast<int>(target_.shape[1]) : 1;
    info.format = format_;
    sound_.reset(sf_open_fd(target_.file.descriptor(), SFM_WRITE, &info, SF_FALSE));
    if (!sound_) fail_to_write(nullptr);
    sf_command(sound_.get(), SFC_SET_ADD_PEAK_CHUNK, nullptr, SF_FALSE);  // It holds the time of day.
  }

  FileToWrite target_;
  int format_;
  double highest_rate_;
  Sound sound_;
};

/// 32 bits are floats. Containers differ in whether a byte has a sign.
int sound_encoding(int bits, int of_bytes) {
  return bits == 32   ? SF_FORMAT_FLOAT
         : bits == 24 ? SF_FORMAT_PCM_24
         : bits == 16 ? SF_FORMAT_PCM_16
                      : of_bytes;
}

std::unique_ptr<Encoder> wav_encoder(const FileToWrite& target) {
  // The lengths in a plain WAV header have 32 bits; this leaves room for the header.
  const bool fits = element_count(target.shape) * (target.bit_depth / 8) < 0xff000000;
  const int container = fits ? SF_FORMAT_WAV : SF_FORMAT_RF64;
  return std::make_unique<SoundEncoder>(
      target, container | sound_encoding(target.bit_depth, SF_FORMAT_PCM_U8), INT32_MAX);
}

std::unique_ptr<Encoder> flac_encoder(const FileToWrite& target) {
  return std::make_unique<SoundEncoder>(
      target, SF_FORMAT_FLAC | sound_encoding(target.bit_depth, SF_FORMAT_PCM_S8), 655350);
}

bool has_frames(const Shape& shape, Index most_channels) {
  return shape.size() == 1 || (shape.size() == 2 && shape[1] <= most_channels);
}

}  // namespace

extern constinit const FileFormat wav_format{
    .name = "WAV",
    .kind = FileKind::sound,
    .extensions = {".wav"},
    .recognises =
        [](const FileToRead& file) {
          return sound_has(file, 8, "WAVE") &&
                 (sound_has(file, 0, "RIFF") || sound_has(file, 0, "RIFX") || sound_has(file, 0, "RF64"));
        },
    .decoder = [](const FileToRead& file) { return sound_decoder(file, check_samples_chunk); },
    .encoder = wav_encoder,
    .holds = [](const Shape& shape, bool) { return has_frames(shape, max_sound_channels); },
    .shape_rule = "a WAV has frames and up to 1024 channels",
    .bit_depths = {8, 16, 24, 32},
    .usual_bit_depth = 16,
};

extern constinit const FileFormat aiff_format{
    .name = "AIFF",
    .kind = FileKind::sound,
    .recognises =
        [](const FileToRead& file) { return sound_has(file, 0, "FORM") && sound_has(file, 8, "AIF"); },
    .decoder = [](const FileToRead& file) { return sound_decoder(file, check_samples_chunk); },
};

extern constinit const FileFormat flac_format{
    .name = "FLAC",
    .kind = FileKind::sound,
    .extensions = {".flac"},
    .recognises = [](const FileToRead& file) { return sound_has(file, 0, "fLaC"); },
    .decoder = [](const FileToRead& file) { return sound_decoder(file); },
    .encoder = flac_encoder,
    .holds = [](const Shape& shape, bool) { return has_frames(shape, 8); },
    .shape_rule = "a FLAC has frames and up to 8 channels",
    .bit_depths = {8, 16, 24},
    .usual_bit_depth = 16,
};

extern constinit const FileFormat ogg_format{
    .name = "Ogg",
    .kind = FileKind::sound,
    .recognises = [](const FileToRead& file) { return sound_has(file, 0, "OggS"); },
    .decoder = [](const FileToRead& file) { return sound_decoder(file, check_last_page); },
};

}  // namespace argand::io
