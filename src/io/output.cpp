#include "io/output.hpp"

#include <array>
#include <cmath>

#include "io/csv.hpp"
#include "io/jpeg.hpp"
#include "io/npy.hpp"
#include "io/parsing.hpp"
#include "io/sound.hpp"

namespace argand::io {
namespace {

/// The imaginary part's share of the L2 norm above which it is data. An f32 round trip leaves about 2e-7.
constexpr double significant_share = 1e-4;

/// In the order of `FileType`.
constexpr std::array<std::string_view, 5> extensions{".npy", ".csv", ".png", ".jpg", ".wav"};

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

int checked_bit_depth(FileType type, std::optional<int> wanted) {
  if (!wanted) return type == FileType::wav ? 16 : 8;
  const int bits = *wanted;
  const auto require = [&](bool holds, std::string_view rule) {
    if (!holds) fail(ErrorCode::invalid_argument, "the bit depth cannot be {}: {}", bits, rule);
  };
  require(type != FileType::npy && type != FileType::csv, "only pictures and sound have one");
  require(type != FileType::png || bits == 8 || bits == 16, "a PNG has 8 or 16");
  require(type != FileType::jpeg || bits == 8, "a JPEG has 8");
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

/// Gives `take` the index and the real part of each element of an array of floats, doubles or 16-bit samples.
template <class Take>
void for_each_real_part(const Dataset& data, const Take& take) {
  double energy = 0;
  double imaginary_energy = 0;
  const auto visit = [&](const auto& numbers) {
    const std::size_t step = data.is_complex() ? 2 : 1;
    for (std::size_t i = 0; i * step < numbers.size(); ++i) {
      const double real = numbers[i * step] / data.full_scale;
      const double imaginary = data.is_complex() ? numbers[i * step + 1] / data.full_scale : 0;
      if (!std::isfinite(real) || !std::isfinite(imaginary)) {
        fail(ErrorCode::unsupported, "the result has NaN or infinite values; write it to .npy");
      }
      energy += real * real + imaginary * imaginary;
      imaginary_energy += imaginary * imaginary;
      take(i, real);
    }
  };
  if (data.number() == number_of<float>) {
    visit(data.span<float>());
  } else if (data.number() == number_of<std::uint16_t>) {
    visit(data.span<std::uint16_t>());
  } else {
    visit(data.span<double>());
  }
  if (imaginary_energy > significant_share * significant_share * energy) {
    fail(ErrorCode::unsupported,
         "the result is complex ({:.3g}% of its magnitude is imaginary); write it to .npy, or "
         "draw a picture's spectrum with 'argand spectrum'",
         100 * std::sqrt(imaginary_energy / energy));
  }
}

/// Integers from `lowest` to `highest`, with `unit` standing for 1, which are stored times `step`.
struct Levels {
  double unit;
  double lowest;
  double highest;
  double step = 1;
};

template <class T>
Dataset quantize(const Dataset& data, const Levels& levels, Index& clipped) {
  Dataset samples = Dataset::of<T>(data.shape());
  const std::span<T> to = samples.span<T>();
  for_each_real_part(data, [&](std::size_t i, double value) {
    const double nearest = std::rint(value * levels.unit);
    const double kept = std::clamp(nearest, levels.lowest, levels.highest);
    clipped += kept != nearest ? 1 : 0;
    to[i] = static_cast<T>(kept * levels.step);
  });
  return samples;
}

}  // namespace

std::optional<FileType> file_type_of(std::string name) {
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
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
  return type_ == FileType::wav ? Medium::sound : Medium::array;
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
}

Index Output::write(const Dataset& data, const PngText& text) {
  check_shape(data.shape(), data.is_complex());
  return naming_file(path_, [&] {
    Index clipped = 0;
    if (type_ == FileType::npy) {
      write_npy(*file_, data);
    } else if (type_ == FileType::csv) {
      write_csv(data, [&](std::string_view piece) { file_->write(as_bytes(piece)); });
    } else {
      clipped = type_ == FileType::wav ? write_sound(data) : write_picture(data, text);
    }
    file_->commit();
    return clipped;
  });
}

Index Output::write_picture(const Dataset& data, const PngText& text) {
  Index clipped = 0;
  std::optional<Dataset> quantized;
  if (data.number() != number_of<std::uint8_t>) {
    const double white = (1 << bit_depth_) - 1;
    const Levels levels{.unit = white, .lowest = 0, .highest = white};
    quantized = bit_depth_ == 8 ? quantize<std::uint8_t>(data, levels, clipped)
                                : quantize<std::uint16_t>(data, levels, clipped);
  }
  const Dataset& samples = quantized ? *quantized : data;
  if (type_ == FileType::png) {
    write_png(*file_, samples, text);
  } else {
    write_jpeg(*file_, samples);
  }
  return clipped;
}

Index Output::write_sound(const Dataset& data) {
  Index clipped = 0;
  const auto as_floats = [&] {
    Dataset floats = Dataset::of<float>(data.shape());
    for_each_real_part(
        data, [&](std::size_t i, double value) { floats.span<float>()[i] = static_cast<float>(value); });
    return floats;
  };
  const double unit = std::ldexp(1, bit_depth_ - 1);
  const Levels levels{.unit = unit, .lowest = -unit, .highest = unit - 1, .step = 0x1p31 / unit};
  Dataset samples = bit_depth_ == 32 ? as_floats() : quantize<std::int32_t>(data, levels, clipped);
  samples.rate = data.rate;
  write_wav(*file_, samples, bit_depth_);
  return clipped;
}

}  // namespace argand::io
