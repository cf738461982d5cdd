#include "io/sound/sound.hpp"

#include <sndfile.h>

#include <cerrno>
#include <cmath>
#include <memory>

#include "base/text.hpp"
#include "io/format.hpp"
#include "io/parsing.hpp"
#include "io/samples.hpp"
#include "io/sound/reader.hpp"

namespace argand::io {
namespace {

struct CloseSound {
  void operator()(SNDFILE* sound) const { sf_close(sound); }
};
using Sound = std::unique_ptr<SNDFILE, CloseSound>;

template <SoundStreams (*find_streams)(Bytes)>
Decoder decoder_of(const FileToRead& file) {
  return sound_decoder(find_streams(without_tag(file.bytes)));
}

SoundStreams one_stream(Bytes file) { return {{{file}}}; }

/// Its first frame has a valid layer, bit rate and sample rate. UTF-16's mark would pass for layer I.
bool is_mp3(Bytes file) {
  const Bytes sound = without_tag(file);
  if (sound.size() < 4) return false;
  const bool has_frame = sound[0] == 0xff && (sound[1] & 0xe0) == 0xe0 && (sound[1] & 6) != 0 &&
                         sound[1] < 0xfe && sound[2] < 0xf0 && (sound[2] & 12) != 12;
  return has_frame || (sound.size() < file.size() && sound[0] == 0);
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
    if (!sound_ && target_.file.is_stream() && sf_error(nullptr) != SF_ERR_SYSTEM) {
      fail(ErrorCode::unsupported,
           "it is a pipe, and a {} file's length is filled in at its start when all is written; name a file",
           target_.format.name);
    }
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
    .decoder = decoder_of<chunked_streams>,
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
    .decoder = decoder_of<chunked_streams>,
};

extern constinit const FileFormat flac_format{
    .name = "FLAC",
    .kind = FileKind::sound,
    .extensions = {".flac"},
    .recognises = [](const FileToRead& file) { return sound_has(file, 0, "fLaC"); },
    .decoder = decoder_of<flac_streams>,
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
    .decoder = decoder_of<ogg_streams>,
};

extern constinit const FileFormat mp3_format{
    .name = "MP3",
    .kind = FileKind::sound,
    .recognises = [](const FileToRead& file) { return is_mp3(file.bytes); },
    .decoder = decoder_of<mp3_streams>,
};

/// W64, CAF, AU, SPHERE and the rest.
extern constinit const FileFormat other_sound_format{
    .name = "other sound",
    .kind = FileKind::sound,
    .recognises =
        [](const FileToRead& file) {
          // libsndfile does not open all of these if they are cut off, but it can say why.
          return sound_has(file, 0, "caff") || sound_has(file, 0, ".snd") || sound_has(file, 0, "riff") ||
                 is_sound(without_tag(file.bytes));
        },
    .decoder = decoder_of<one_stream>,
};

}  // namespace argand::io
