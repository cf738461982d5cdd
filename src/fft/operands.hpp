// Checks of what callers pass to a plan.
#pragma once

#include "base/shape.hpp"
#include "device/backend.hpp"

namespace argand::fft {

/// What a plan expects of one operand.
class OperandRule {
 public:
  OperandRule(const Shape& shape, device::ElementType type)
      : shape_(shape), strides_(row_major_strides(shape)), count_(element_count(shape)), type_(type) {}

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] const Strides& row_major() const { return strides_; }
  [[nodiscard]] Index count() const { return count_; }
  [[nodiscard]] Index bytes() const { return count_ * static_cast<Index>(device::element_bytes(type_)); }
  [[nodiscard]] device::ElementType type() const { return type_; }

  /// True for a container or view that is row-major and has the right size, which is the usual case.
  [[nodiscard]] bool is_met_plainly(const argand::detail::Place& place) const {
    if (place.data == nullptr) return false;
    if (place.shape == nullptr) return place.count == static_cast<std::size_t>(count_);
    return same(*place.shape, shape_) && same(*place.strides, strides_);
  }

 private:
  /// Unlike ==, this never becomes a call to memcmp, which takes as long as a short transform.
  static bool same(const Shape& a, const Shape& b) {
    bool equal = a.size() == b.size();
    for (std::size_t axis = 0; equal && axis < a.size(); ++axis) equal = a[axis] == b[axis];
    return equal;
  }

  Shape shape_;
  Strides strides_;
  Index count_;
  device::ElementType type_;
};

/// An operand that has passed its rule.
struct CheckedOperand {
  /// Throws `Error`, calling the operand `role`, if it has another shape or lies on another device.
  CheckedOperand(const argand::detail::Place& place, const OperandRule& its_rule, const Device& device,
                 const char* role);

  const OperandRule& rule;
  /// Null if the elements are on a GPU.
  void* host_data = nullptr;
  const Strides* strides;
  /// Both are null unless the operand is an `Array`.
  device::Buffer* buffer = nullptr;
  const Device* array_device = nullptr;
};

/// Throws `Error` if two elements of `output` share memory.
void check_writable(const CheckedOperand& output);

/// Throws `Error` unless the two are disjoint, or are the same elements.
void check_same_or_disjoint(const CheckedOperand& input, const CheckedOperand& output);

/// Throws `Error` unless the two are disjoint.
void check_disjoint(const CheckedOperand& input, const CheckedOperand& output);

}  // namespace argand::fft
