// The numbers of a file, in memory.
#pragma once

#include <complex>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "argand/view.hpp"
#include "base/memory.hpp"
#include "base/shape.hpp"

namespace argand::io {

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

/// A row-major array of any numeric type, in the machine's byte order.
class Dataset {
 public:
  /// The contents are unspecified. Throws `Error` if they would not fit in memory.
  Dataset(const Shape& shape, Number number, bool complex = false);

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

  /// A copy of the elements that lie at `strides` from element `first`.
  [[nodiscard]] Dataset gathered(const Shape& shape, const Strides& strides, Index first = 0) const;

  Medium medium = Medium::array;
  /// The stored number that stands for 1: for example 255 in an 8-bit picture.
  double full_scale = 1;
  /// Frames a second, or 0 if unknown.
  int rate = 0;
  /// The stored number by which the file marks missing data.
  std::optional<double> no_data;
  /// What the user should know of how the file was understood.
  std::vector<std::string> remarks;

 private:
  /// Another array with the same meaning.
  [[nodiscard]] Dataset sibling(const Shape& shape, Number number, bool complex) const;

  Shape shape_;
  Number number_;
  bool complex_;
  AlignedArray<std::uint8_t> bytes_;
};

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

inline Index channels_of_picture(const Shape& shape) { return shape.size() == 3 ? shape[2] : 1; }

}  // namespace argand::io
