// What transforms, fused transforms and convolutions have in common behind one handle.
#pragma once

#include <optional>

#include "c/boundary.hpp"

namespace argand::c {

/// The input or the output of a plan.
class Side {
 public:
  Side(ElementType type, const Shape& shape, const std::int64_t* strides)
      : type_(type), shape_(shape), count_(static_cast<std::size_t>(element_count(shape))) {
    if (strides != nullptr) strides_ = read_strides(shape, strides);
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }

  [[nodiscard]] detail::Place place_of(const void* data) const {
    if (strides_) [[unlikely]]
      return {.data = data, .shape = &shape_, .strides = &*strides_};
    return {.data = data, .count = count_};
  }

  /// Throws `Error` if the array has another type.
  [[nodiscard]] detail::Place place_of(const argand_array* array, const char* name) const;

 private:
  ElementType type_;
  Shape shape_;
  std::size_t count_;
  std::optional<Strides> strides_;
};

}  // namespace argand::c

struct argand_plan {  // NOLINT(readability-identifier-naming): the name is that of argand.h.
  argand_plan(const argand::c::Side& reads, const argand::c::Side& writes, std::string text)
      : input(reads), output(writes), description(std::move(text)) {}
  argand_plan(const argand_plan&) = delete;
  argand_plan& operator=(const argand_plan&) = delete;
  virtual ~argand_plan() = default;

  /// On host memory. It is apart from `run` so that a short transform builds its operands only once.
  virtual void run_on_host(const void* from, void* to) const = 0;
  virtual void run(const argand::detail::Place& from, const argand::detail::Place& to) const = 0;
  virtual void set_kernel(const argand_view& kernel);

  argand::c::Side input;
  argand::c::Side output;
  std::string description;
};
