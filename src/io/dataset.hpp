// The numbers of a file, in memory.
#pragma once

#include <complex>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "argand/view.hpp"
#include "base/memory.hpp"
#include "base/shape.hpp"

namespace argand::io {

/// Texts that a picture carries beside its pixels, by keyword.
using Annotations = std::map<std::string, std::string>;

/// What the axes mean. Pictures are (rows, columns[, channels]), sound is (frames[, channels]), and tables
/// are (rows[, columns]).
enum class Medium { array, picture, sound, table };

/// A real number, or one part of a complex one, named as in NumPy.
struct Number {
  enum class Kind : char { boolean = 'b', signed_integer = 'i', unsigned_integer = 'u', floating = 'f' };

  Kind kind;
  int bytes;

  friend bool operator==(Number, Number) = default;
};

template <class T>
inline constexpr bool is_complex = !std::is_arithmetic_v<T>;

template <class T>
inline constexpr Number number_of{std::is_floating_point_v<T> ? Number::Kind::floating
                                  : std::is_signed_v<T>       ? Number::Kind::signed_integer
                                                              : Number::Kind::unsigned_integer,
                                  sizeof(T)};

template <class Real>
inline constexpr Number number_of<std::complex<Real>> = number_of<Real>;

/// Of a table. Either part may be empty.
struct Column {
  /// "voltage (V)".
  [[nodiscard]] std::string label() const { return unit.empty() ? name : name + " (" + unit + ")"; }

  std::string name{};
  std::string unit{};
};

/// How the text of a table was understood.
struct TableLayout {
  char delimiter;
  char decimal_mark;
  Index first_line;
  /// The lines, up to the last row of numbers, that are none: titles, names, comments and empty ones.
  Index skipped_lines;
  /// Counted from 1; the first of them if the time has several. 0 if there is none.
  Index time_column = 0;
};

/// What a file says of its numbers.
struct Meaning {
  /// "Hz", or "cycles/year".
  [[nodiscard]] std::string frequency_unit() const { return axis.unit == "s" ? "Hz" : "cycles/" + axis.unit; }

  Medium medium = Medium::array;
  /// The kind of file, for people. It is the format's name, unless its reader says more.
  std::string format{};
  /// The stored number that stands for 1: for example 255 in an 8-bit picture.
  double full_scale = 1;
  /// Of the file's samples, if it is a picture or a sound.
  int bit_depth = 0;
  /// Whether they are unsigned integers of a picture or a stack, from black to white.
  bool has_levels = false;
  /// Whether those samples keep their stored values, here and in a picture or sound that is made of them.
  bool is_stored = false;
  /// The finest difference that the values can be trusted to show, after scaling. It is 0 for floats, and
  /// infinite after an interpolation.
  double resolution = 0;
  /// Whether a codec has changed the samples.
  bool is_lossy = false;
  /// Whether the first axis counts pictures.
  bool is_stack = false;
  /// What the first axis of a series measures.
  Column axis{"time", "s"};
  /// Frames in a unit of that axis, or 0 if unknown.
  double rate = 0;
  /// Where the first frame lies on it, if the file says.
  std::optional<double> start{};
  /// Where a table or an archive has its axis: "column 1 ('Time')".
  std::string axis_source{};
  /// One for each column of a table, if any has a name.
  std::vector<Column> columns{};
  std::optional<TableLayout> table{};
  /// The stored number by which the file marks missing data.
  std::optional<double> no_data{};
  /// The texts that argand has put into a PNG file.
  Annotations annotations{};
  /// What the user should know of how the file was understood.
  std::vector<std::string> remarks{};
};

/// A row-major array of any numeric type, in the machine's byte order.
class Dataset : public Meaning {
 public:
  /// The contents are unspecified. Throws `Error` if they would not fit in memory.
  Dataset(const Shape& shape, Number number, bool complex = false);
  Dataset(Dataset&&) noexcept;
  Dataset& operator=(Dataset&&) noexcept;
  ~Dataset();

  template <class T>
  static Dataset of(const Shape& shape) {
    return {shape, number_of<T>, io::is_complex<T>};
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] Number number() const { return number_; }
  [[nodiscard]] bool is_complex() const { return complex_; }
  [[nodiscard]] int element_bytes() const { return number_.bytes * (complex_ ? 2 : 1); }

  /// The storage as elements of `T`: the stored type, its real part, or bytes.
  template <class T>
  [[nodiscard]] std::span<T> span() {
    return {reinterpret_cast<T*>(bytes_.data()), bytes_.size() / sizeof(T)};
  }
  template <class T>
  [[nodiscard]] std::span<const T> span() const {
    return {reinterpret_cast<const T*>(bytes_.data()), bytes_.size() / sizeof(T)};
  }

  /// A copy as `Real` (float or double), or as complex numbers of `Real`, divided by `full_scale`. A real
  /// copy of complex numbers is their real part.
  template <class Real>
  [[nodiscard]] Dataset converted(bool complex) const;

  /// The same with each axis cropped, or padded with zeros, at its end.
  [[nodiscard]] Dataset resized(const Shape& shape) &&;

  /// The same numbers in another shape, and with `complex` in pairs.
  [[nodiscard]] Dataset reshaped(const Shape& shape, bool complex) &&;

  /// A copy of the elements that lie at `strides` from element `first`.
  [[nodiscard]] Dataset gathered(const Shape& shape, const Strides& strides, Index first = 0) const;

  /// Another array with the same meaning.
  [[nodiscard]] Dataset sibling(const Shape& shape, Number number, bool complex) const;

 private:
  Shape shape_;
  Number number_;
  bool complex_;
  AlignedArray<std::uint8_t> bytes_;
};

/// A file that is decoded in parts, as they are needed.
struct Decoder {
  Shape shape;
  /// `count` indices of the first axis, which may be none.
  std::function<Dataset(Index first, Index count)> read;
};

/// As in NumPy: "int16", "complex64".
std::string type_name(Number number, bool complex);

/// Copies a block of the first axis into the `whole` of that `shape`, which the first block makes.
void gather_rows(std::optional<Dataset>& whole, const Shape& shape, const Dataset& rows, Index rows_before);

/// An array that was read with its axes in reverse order, as Fortran and MATLAB store them, set right.
Dataset transposed(const Dataset& stored);

Shape reversed(const Shape& shape);

/// Reverses the bytes of each number.
void swap_bytes(Dataset& data);

/// (frames), with a second axis only for several channels.
inline Shape series_shape(Index frames, Index channels) {
  return channels == 1 ? Shape{frames} : Shape{frames, channels};
}

/// Calls `action` with the real numbers, or parts, of an array of floats or doubles.
template <class Data, class Action>
auto with_reals(Data& data, const Action& action) {
  return data.number() == number_of<float> ? action(data.template span<float>())
                                           : action(data.template span<double>());
}

/// A picture turned as the orientation of Exif and TIFF, from 1 to 8, says.
Dataset turn_upright(Dataset stored, int orientation);

/// (rows, columns), with a third axis only for several channels.
Shape picture_shape(Index rows, Index columns, Index channels);

/// Pictures of one shape and type along a new first axis; a single one stays as it is. Throws `Error`.
Dataset stacked(std::vector<Dataset> pictures);

inline Index channels_of_picture(const Shape& shape) { return shape.size() == 3 ? shape[2] : 1; }

}  // namespace argand::io
