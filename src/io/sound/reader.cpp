#include "io/sound/reader.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <deque>
#include <memory>

#include "base/text.hpp"
#include "io/parsing.hpp"

namespace argand::io {
namespace {

/// An MP3 decoder may leave a tag and a few frames unread.
constexpr Index longest_unread_tail = 1 << 14;

std::string name_of_format(int format) {
  SF_FORMAT_INFO info{.format = format, .name = "unknown", .extension = nullptr};
  sf_command(nullptr, SFC_GET_FORMAT_INFO, &info, sizeof info);
  const std::string_view name = info.name;
  return std::string(name.substr(0, name.find(" (")));
}

/// The bits of the integers that an encoding gives; 0 if it gives floats.
int integer_bits(int encoding) {
  switch (encoding) {
    case SF_FORMAT_FLOAT:
    case SF_FORMAT_DOUBLE:
    case SF_FORMAT_VORBIS:
    case SF_FORMAT_OPUS:
    case SF_FORMAT_MPEG_LAYER_I:
    case SF_FORMAT_MPEG_LAYER_II:
    case SF_FORMAT_MPEG_LAYER_III:
      return 0;
    case SF_FORMAT_PCM_S8:
    case SF_FORMAT_PCM_U8:
    case SF_FORMAT_DPCM_8:
      return 8;
    case SF_FORMAT_ALAC_20:
      return 20;
    case SF_FORMAT_PCM_24:
    case SF_FORMAT_ALAC_24:
    case SF_FORMAT_DWVW_24:
      return 24;
    case SF_FORMAT_PCM_32:
    case SF_FORMAT_ALAC_32:
      return 32;
    default:
      return 16;
  }
}

/// A stream as a file that libsndfile can open.
class MemoryFile {
 public:
  explicit MemoryFile(const SoundStream& stream) : stream_(stream) {}

  /// Null if that fails.
  SNDFILE* open(SF_INFO& info) {
    SF_VIRTUAL_IO calls{.get_filelen = [](void* self) { return of(self).size(); },
                        .seek = seek,
                        .read = copy,
                        .write = nullptr,
                        .tell = [](void* self) { return of(self).position_; }};
    position_ = 0;
    info = {};
    return sf_open_virtual(&calls, SFM_READ, &info, this);
  }

  [[nodiscard]] sf_count_t size() const { return std::ssize(stream_.bytes); }
  [[nodiscard]] sf_count_t unread() const { return size() - position_; }

 private:
  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }

  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    MemoryFile& file = of(self);
    const sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? file.position_ : file.size();
    if (offset < -origin || offset > SF_COUNT_MAX - origin) return -1;
    return file.position_ = origin + offset;
  }

  static sf_count_t copy(void* target, sf_count_t wanted, void* self) {
    MemoryFile& file = of(self);
    const sf_count_t count = std::min(wanted, file.unread());
    if (count <= 0) return 0;
    auto* const bytes = static_cast<std::uint8_t*>(target);
    std::copy_n(file.stream_.bytes.begin() + file.position_, count, bytes);
    for (Index i = 0; file.stream_.missing_length && i < 4; ++i) {
      const Index place = *file.stream_.missing_length + i - file.position_;
      if (place >= 0 && place < count) bytes[place] = 0xff;  // To the end of the file.
    }
    file.position_ += count;
    return count;
  }

  SoundStream stream_;
  sf_count_t position_ = 0;
};

using OpenSound = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

class StreamReader {
 public:
  explicit StreamReader(const SoundStream& stream) : file_(stream) {
    rewind();
    if (!stream.is_checked) check_log();
    // The length of an MP3 may be an estimate.
    const bool is_mpeg = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG;
    frames = info.frames == SF_COUNT_MAX || is_mpeg ? skip(SF_COUNT_MAX) : info.frames;
    if (is_mpeg && file_.unread() > longest_unread_tail) unread_bytes = file_.unread();
  }

  [[nodiscard]] int encoding() const { return info.format & SF_FORMAT_SUBMASK; }

  /// Into the frames of `data` from `at` on.
  void read(Index first, Index count, Dataset& data, Index at) {
    // Not every codec can seek to the sample, but each can be decoded again. Only an edge ever needs it.
    if (first < next_frame_) rewind();
    if (skip(first) != first) fail_short();
    const Index start = at * info.channels;
    next_frame_ += data.number() == number_of<int>
                       ? sf_readf_int(sound_.get(), &data.span<int>()[start], count)
                   : data.number() == number_of<float>
                       ? sf_readf_float(sound_.get(), &data.span<float>()[start], count)
                       : sf_readf_double(sound_.get(), &data.span<double>()[start], count);
    if (next_frame_ != first + count) fail_short();
  }

  SF_INFO info{};
  Index frames = 0;
  Index unread_bytes = 0;

 private:
  void rewind() {
    sound_.reset();
    next_frame_ = 0;
    sound_.reset(file_.open(info));
    if (!sound_)
      fail(ErrorCode::bad_file, "the sound file is cut off, damaged or of a rare kind ({})",
           sf_strerror(nullptr));
  }

  /// libsndfile takes a file that ends early for a shorter recording, and says so only in its log, as in
  /// "Data Size : 8000 (should be 3976)".
  void check_log() {
    std::string log(4096, 0);
    log.resize(sf_command(sound_.get(), SFC_GET_LOG_INFO, log.data(), static_cast<int>(log.size())));
    constexpr std::string_view marker = " (should be ";
    for (std::size_t at = 0; (at = log.find(marker, at + 1)) != std::string::npos;) {
      const std::size_t start = log.rfind(' ', at - 1) + 1;
      const std::size_t found = at + marker.size();
      const std::optional<Index> promised = parse_integer(log.substr(start, at - start));
      const std::optional<Index> there = parse_integer(log.substr(found, log.find(')', found) - found));
      if (promised && there && *promised > *there + 8 && *there > file_.size() / 2 &&
          !is_placeholder(*promised))
        fail_cut_off();
    }
  }

  /// Decodes up to that frame, or to the end, and returns where it got to.
  Index skip(Index frame) {
    constexpr Index block_frames = 4096;
    std::vector<float> block(block_frames * info.channels);
    while (const sf_count_t count =
               sf_readf_float(sound_.get(), block.data(), std::min(block_frames, frame - next_frame_))) {
      next_frame_ += count;
    }
    return next_frame_;
  }

  [[noreturn]] void fail_short() const {
    fail(ErrorCode::bad_file, "the file is cut off or damaged: it has {} of its {} frames", next_frame_,
         frames);
  }

  MemoryFile file_;
  Index next_frame_ = 0;
  OpenSound sound_{nullptr, sf_close};
};

Meaning meaning_of(const StreamReader& stream) {
  const int encoding = stream.encoding();
  const int bits = integer_bits(encoding);
  const bool is_float = encoding == SF_FORMAT_FLOAT || encoding == SF_FORMAT_DOUBLE;
  return {.medium = Medium::sound,
          .format = fmt::format("{}, {}", name_of_format(stream.info.format & SF_FORMAT_TYPEMASK),
                                name_of_format(encoding)),
          .full_scale = bits > 0 ? 0x1p31 : 1,
          .bit_depth = is_float ? 32 : std::max<int>(16, static_cast<int>(round_up(bits, 8))),
          .resolution = bits > 0 ? std::ldexp(2, -bits) : 0,
          .is_lossy = bits == 0 ? !is_float
                                : bits == 16 && encoding != SF_FORMAT_PCM_16 && encoding != SF_FORMAT_ALAC_16,
          .rate = static_cast<double>(stream.info.samplerate)};
}

}  // namespace

bool is_sound(Bytes file) {
  SF_INFO info;
  MemoryFile memory({file});
  return OpenSound(memory.open(info), sf_close) != nullptr;
}

Decoder sound_decoder(const SoundStreams& found) {
  const auto readers = std::make_shared<std::deque<StreamReader>>();
  Index frames = 0;
  Index unread = found.unread_bytes;
  for (const SoundStream& stream : found.streams) {
    const StreamReader& reader = readers->emplace_back(stream);
    const SF_INFO& first = readers->front().info;
    if (reader.info.samplerate != first.samplerate || reader.info.channels != first.channels ||
        integer_bits(reader.encoding()) != integer_bits(readers->front().encoding())) {
      fail(ErrorCode::unsupported,
           "it holds {} recordings, and number {} differs from the first in rate, channels or depth; part "
           "them",
           found.streams.size(), readers->size());
    }
    frames += reader.frames;
    unread += reader.unread_bytes;
  }
  Meaning meaning = meaning_of(readers->front());
  if (readers->size() > 1)
    meaning.remarks.push_back(
        fmt::format("it holds {} recordings, which are read one after the other", readers->size()));
  if (found.streams[0].missing_length)
    meaning.remarks.emplace_back("its header gives no length, so it is read to its end");
  if (unread > 0)
    meaning.remarks.push_back(
        fmt::format("the {} bytes after the end that its header gives are not read", unread));

  const int channels = readers->front().info.channels;
  const int encoding = readers->front().encoding();
  const Number number = encoding == SF_FORMAT_DOUBLE  ? number_of<double>
                        : integer_bits(encoding) == 0 ? number_of<float>
                                                      : number_of<int>;
  return {series_shape(frames, channels), [=](Index first, Index count) {
            Dataset data(series_shape(count, channels), number);
            static_cast<Meaning&>(data) = meaning;
            Index done = 0;
            for (StreamReader& reader : *readers) {
              const Index part = std::min(count - done, reader.frames - first);
              if (part > 0) reader.read(first, part, data, done);
              done += std::max<Index>(part, 0);
              first = std::max<Index>(first - reader.frames, 0);
            }
            return data;
          }};
}

}  // namespace argand::io
