#include "io/dataset.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/layout.hpp"

namespace argand::io {
namespace {

struct Boolean {
  explicit operator double() const { return byte != 0 ? 1 : 0; }
  std::uint8_t byte;
};

/// IEEE 754 binary16.
struct Half {
  explicit operator double() const {
    const int exponent = bits >> 10 & 31;
    const int mantissa = bits & 1023;
    double magnitude = exponent == 0 ? std::ldexp(mantissa, -24) : std::ldexp(1024 + mantissa, exponent - 25);
    if (exponent == 31) magnitude = mantissa == 0 ? INFINITY : NAN;
    return bits >> 15 == 1 ? -magnitude : magnitude;
  }
  std::uint16_t bits;
};

/// Makes doubles of `count` stored numbers, divided by the full scale.
using Widening = void (*)(const void* stored, Index count, double full_scale, double* to);

template <class Stored>
void widen(const void* stored, Index count, double full_scale, double* to) {
  const auto* from = static_cast<const Stored*>(stored);
  for (Index i = 0; i < count; ++i) to[i] = static_cast<double>(from[i]) / full_scale;
}

/// For the first among `Types` that has this size, or null.
template <class... Types>
Widening widening_of_size(int bytes) {
  Widening found = nullptr;
  ((found = found == nullptr && sizeof(Types) == static_cast<std::size_t>(bytes) ? widen<Types> : found),
   ...);
  return found;
}

Widening widening_of(Number number) {
  switch (number.kind) {
    case Number::Kind::boolean:
      return widen<Boolean>;
    case Number::Kind::signed_integer:
      return widening_of_size<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(number.bytes);
    case Number::Kind::unsigned_integer:
      return widening_of_size<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(number.bytes);
    case Number::Kind::floating:
      return widening_of_size<Half, float, double, long double>(number.bytes);
  }
  return nullptr;
}

}  // namespace

Dataset::Dataset(const Shape& shape, Number number, bool complex)
    : shape_(shape), number_(number), complex_(complex) {
  const Index bytes = element_count(shape) * element_bytes();
  if (bytes > physical_memory_bytes()) {
    fail(ErrorCode::out_of_memory,
         "an array of shape {} takes {:.1f} GiB, and this machine has {:.1f} GiB of memory", to_string(shape),
         static_cast<double>(bytes) / 0x1p30, static_cast<double>(physical_memory_bytes()) / 0x1p30);
  }
  bytes_ = AlignedArray<std::uint8_t>(bytes);
}

Dataset::Dataset(Dataset&&) noexcept = default;
Dataset& Dataset::operator=(Dataset&&) noexcept = default;
Dataset::~Dataset() = default;

Dataset Dataset::sibling(const Shape& shape, Number number, bool complex) const {
  Dataset result(shape, number, complex);
  static_cast<Meaning&>(result) = *this;
  return result;
}

template <class Real>
Dataset Dataset::converted(bool complex) const {
  Dataset result = sibling(shape_, number_of<Real>, complex);
  result.full_scale = 1;
  const std::span<Real> to = result.span<Real>();
  if (complex == complex_ && number_ == number_of<Real> && full_scale == 1) {
    std::ranges::copy(span<Real>(), to.begin());  // Arithmetic could change the bits of a NaN.
    return result;
  }
  const Widening widening = widening_of(number_);
  if (widening == nullptr)
    fail(ErrorCode::unsupported, "its numbers are {}, which cannot be converted",
         type_name(number_, complex_));
  // A block of doubles between the two types stays in the cache, and saves a loop for each pair of them.
  constexpr Index block = 512;
  double wide[2 * block];
  const Index from_parts = complex_ ? 2 : 1;
  for (Index first = 0, total = element_count(shape_); first < total; first += block) {
    const Index count = std::min(block, total - first);
    widening(bytes_.data() + first * element_bytes(), count * from_parts, full_scale, wide);
    Real* part = to.data() + first * (complex ? 2 : 1);
    if (complex == complex_) {
      for (Index i = 0; i < count * from_parts; ++i) part[i] = static_cast<Real>(wide[i]);
    } else if (complex) {
      for (Index i = 0; i < count; ++i) {
        part[2 * i] = static_cast<Real>(wide[i]);
        part[2 * i + 1] = 0;
      }
    } else {
      for (Index i = 0; i < count; ++i) part[i] = static_cast<Real>(wide[2 * i]);
    }
  }
  return result;
}

template Dataset Dataset::converted<float>(bool) const;
template Dataset Dataset::converted<double>(bool) const;

Dataset Dataset::resized(const Shape& shape) && {
  if (shape == shape_) return std::move(*this);
  Dataset result = sibling(shape, number_, complex_);
  std::ranges::fill(result.span<std::uint8_t>(), 0);
  Shape common = shape;
  for (std::size_t i = 0; i < shape.size(); ++i) common[i] = std::min(shape[i], shape_[i]);
  copy_strided(common, element_bytes(), bytes_.data(), row_major_strides(shape_), result.bytes_.data(),
               row_major_strides(shape));
  return result;
}

Dataset Dataset::reshaped(const Shape& shape, bool complex) && {
  shape_ = shape;
  complex_ = complex;
  return std::move(*this);
}

Dataset Dataset::gathered(const Shape& shape, const Strides& strides, Index first) const {
  Dataset result = sibling(shape, number_, complex_);
  copy_strided(shape, element_bytes(), bytes_.data() + first * element_bytes(), strides, result.bytes_.data(),
               row_major_strides(shape));
  return result;
}

std::string type_name(Number number, bool complex) {
  using enum Number::Kind;
  const std::string integer = fmt::format("int{}", 8 * number.bytes);
  switch (number.kind) {
    case boolean:
      return "bool";
    case signed_integer:
      return (complex ? "complex " : "") + integer;
    case unsigned_integer:
      return (complex ? "complex u" : "u") + integer;
    case floating:
      return fmt::format("{}{}", complex ? "complex" : "float", number.bytes * (complex ? 16 : 8));
  }
  return "";
}

void gather_rows(std::optional<Dataset>& whole, const Shape& shape, const Dataset& rows, Index rows_before) {
  if (!whole) whole = rows.sibling(shape, rows.number(), rows.is_complex());
  const std::span<std::uint8_t> to = whole->span<std::uint8_t>();
  std::ranges::copy(rows.span<std::uint8_t>(), to.begin() + std::ssize(to) / shape[0] * rows_before);
}

Dataset transposed(const Dataset& stored) {
  return stored.gathered(reversed(stored.shape()), reversed(row_major_strides(stored.shape())));
}

Shape reversed(const Shape& shape) {
  Shape result;
  for (std::size_t axis = shape.size(); axis-- > 0;) result.push_back(shape[axis]);
  return result;
}

void swap_bytes(Dataset& data) {
  const std::span<std::uint8_t> bytes = data.span<std::uint8_t>();
  for (auto part = bytes.begin(); part != bytes.end(); part += data.number().bytes) {
    std::reverse(part, part + data.number().bytes);
  }
}

// Orientations 2 to 4 reverse the stored columns, both or the rows; 5 to 8 transpose as well.
Dataset turn_upright(Dataset stored, int orientation) {
  if (orientation == 1) return stored;
  const std::array reverses{orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7,
                            orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8};
  Shape shape = stored.shape();
  Strides strides = row_major_strides(shape);
  Index first = 0;
  for (const std::size_t axis : {0, 1}) {
    if (!reverses[axis]) continue;
    first += (shape[axis] - 1) * strides[axis];
    strides[axis] = -strides[axis];
  }
  if (orientation >= 5) {
    std::swap(shape[0], shape[1]);
    std::swap(strides[0], strides[1]);
  }
  return stored.gathered(shape, strides, first);
}

Dataset stacked(std::vector<Dataset> pictures) {
  Dataset& first = pictures[0];
  if (pictures.size() == 1) return std::move(first);
  for (const Dataset& page : pictures) {
    if (page.shape() == first.shape() && page.number() == first.number() &&
        page.is_complex() == first.is_complex())
      continue;
    fail(ErrorCode::unsupported, "page {} differs from the first in size or type; save one page alone",
         &page - &first + 1);
  }
  Shape shape{std::ssize(pictures)};
  for (const Index length : first.shape()) shape.push_back(length);
  Dataset stack = first.sibling(shape, first.number(), first.is_complex());
  stack.medium = Medium::array;
  stack.is_stack = true;
  auto target = stack.span<std::uint8_t>().begin();
  for (const Dataset& page : pictures) target = std::ranges::copy(page.span<std::uint8_t>(), target).out;
  return stack;
}

Shape picture_shape(Index rows, Index columns, Index channels) {
  return channels == 1 ? Shape{rows, columns} : Shape{rows, columns, channels};
}

}  // namespace argand::io
