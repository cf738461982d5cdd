#include "io/output.hpp"

#include <array>

#include "base/text.hpp"
#include "io/array/npy.hpp"
#include "io/image/jpeg.hpp"
#include "io/parsing.hpp"
#include "io/table/csv.hpp"

namespace argand::io {
namespace {

/// In the order of `FileType`.
constexpr std::array<std::string_view, 7> extensions{".npy", ".csv", ".png", ".jpg", ".wav", ".flac", ".svg"};

FileType type_of(const std::string& path, std::initializer_list<FileType> allowed) {
  std::string choices;
  for (const FileType& type : allowed) {
    if (file_type_of(path) == type) return type;
    const std::string_view extension = extensions[static_cast<int>(type)];
    choices.append(choices.empty() ? "" : &type + 1 == allowed.end() ? " or " : ", ").append(extension);
  }
  fail(ErrorCode::invalid_argument, "the name of the output must end in {}, and '{}' does not", choices,
       path);
}

std::optional<int> checked_bit_depth(FileType type, std::optional<int> wanted) {
  if (!wanted) return wanted;
  const int bits = *wanted;
  const auto require = [&](bool holds, std::string_view rule) {
    if (!holds) fail(ErrorCode::invalid_argument, "the bit depth cannot be {}: {}", bits, rule);
  };
  require(type != FileType::npy && type != FileType::csv && type != FileType::svg,
          "only pictures and sound have one");
  require(type != FileType::png || bits == 8 || bits == 16, "a PNG has 8 or 16");
  require(type != FileType::jpeg || bits == 8, "a JPEG has 8");
  require(type != FileType::flac || bits == 8 || bits == 16 || bits == 24, "a FLAC has 8, 16 or 24");
  require(bits == 8 || bits == 16 || bits == 24 || bits == 32, "a WAV has 8, 16, 24 or 32");
  return bits;
}

template <class Action>
auto naming_file(const std::string& path, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    fail(error.code(), "cannot write '{}': {}", path, error.what());
  }
}

}  // namespace

std::optional<FileType> file_type_of(std::string name) {
  name = lowercase(name);
  for (std::size_t type = 0; type < extensions.size(); ++type) {
    if (name.ends_with(extensions[type])) return static_cast<FileType>(type);
  }
  return name.ends_with(".jpeg") ? std::optional(FileType::jpeg) : std::nullopt;
}

Output::Output(const std::string& path, std::initializer_list<FileType> allowed, std::optional<int> bit_depth)
    : path_(path), type_(type_of(path, allowed)), bit_depth_(checked_bit_depth(type_, bit_depth)) {
  naming_file(path_, [&] { file_.emplace(path_); });
}

Medium Output::medium() const {
  if (type_ == FileType::png || type_ == FileType::jpeg) return Medium::picture;
  return type_ == FileType::wav || type_ == FileType::flac ? Medium::sound : Medium::array;
}

void Output::check_shape(const Shape& shape, bool complex) const {
  const std::size_t rank = shape.size();
  const auto require = [&](FileType type, bool holds, std::string_view rule) {
    if (type_ != type || holds) return;
    fail(ErrorCode::unsupported, "cannot write '{}': the result has the shape {}, and {}", path_,
         to_string(shape), rule);
  };
  require(FileType::csv, rank == 1 || (rank == 2 && !complex),
          "a table has one axis, or two of real numbers; write it to .npy");
  require(FileType::png, rank == 2 || (rank == 3 && shape[2] <= 4),
          "a PNG has rows, columns and up to 4 channels");
  require(FileType::jpeg, rank == 2 || (rank == 3 && (shape[2] == 1 || shape[2] == 3)),
          "a JPEG has rows, columns and 1 or 3 channels");
  require(FileType::wav, rank == 1 || (rank == 2 && shape[1] <= max_sound_channels),
          "a WAV has frames and up to 1024 channels");
  require(FileType::flac, rank == 1 || (rank == 2 && shape[1] <= max_flac_channels),
          "a FLAC has frames and up to 8 channels");
}

Index Output::write(const Dataset& data, const PngText& text) {
  start(data.shape(), data.is_complex());
  if (medium() != Medium::picture) {
    append(data);
    return finish();
  }
  naming_file(path_, [&] {
    if (data.number() == number_of<std::uint8_t>) return write_picture(data, text);
    write_picture(to_pixels(data, bit_depth_for(data), tally_), text);
  });
  return finish();
}

void Output::start(const Shape& shape, bool complex) {
  check_shape(shape, complex);
  shape_ = shape;
}

void Output::append(const Dataset& rows) {
  naming_file(path_, [&] {
    if (medium() == Medium::picture) return append_picture(rows);
    if (medium() == Medium::sound) return append_sound(rows);
    if (type_ == FileType::csv) {
      return write_csv(
          rows, [&](std::string_view piece) { file_->write(as_bytes(piece)); }, rows_done_);
    }
    if (rows_done_ == 0) file_->write(as_bytes(npy_header(shape_, rows.number(), rows.is_complex())));
    file_->write(rows.span<std::uint8_t>());
  });
  if (!shape_.empty()) rows_done_ += rows.shape()[0];
}

Index Output::finish() {
  naming_file(path_, [&] {
    tally_.check_real();
    if (picture_) write_picture(*picture_, {});
    if (sound_) sound_->finish();
    file_->commit();
  });
  return tally_.clipped;
}

void Output::write_text(std::string_view text) {
  naming_file(path_, [&] { file_->write(as_bytes(text)); });
  finish();
}

int Output::bit_depth_for(const Dataset& data) const {
  const int own = data.medium == medium() ? data.bit_depth : 0;
  if (medium() == Medium::picture) return bit_depth_.value_or(type_ == FileType::png && own > 8 ? 16 : 8);
  return bit_depth_.value_or(std::clamp(own, 16, type_ == FileType::flac ? 24 : 32));
}

void Output::append_picture(const Dataset& rows) {
  const Dataset pixels = to_pixels(rows, bit_depth_for(rows), tally_);
  if (!picture_) picture_.emplace(shape_, pixels.number());
  const std::span<std::uint8_t> bytes = picture_->span<std::uint8_t>();
  std::ranges::copy(pixels.span<std::uint8_t>(), &bytes[bytes.size() / shape_[0] * rows_done_]);
}

void Output::append_sound(const Dataset& rows) {
  using enum SoundWriter::Container;
  if (!sound_)
    sound_.emplace(*file_, type_ == FileType::flac ? flac : wav, shape_, rows.rate, bit_depth_for(rows));
  sound_->append(to_sound_samples(rows, bit_depth_for(rows), tally_));
}

void Output::write_picture(const Dataset& samples, const PngText& text) {
  if (type_ == FileType::png) {
    write_png(*file_, samples, text);
  } else {
    write_jpeg(*file_, samples);
  }
}

}  // namespace argand::io
