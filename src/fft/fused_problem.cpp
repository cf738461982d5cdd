#include "fft/fused_problem.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/layout.hpp"
#include "fft/names.hpp"

namespace argand::fft {
namespace {

using device::ElementType;

Shape zeros_like(const Shape& shape) { return Shape(std::vector<Index>(shape.size())); }

void check_rank(const Shape& given, const char* name, const Shape& transform) {
  if (given.size() == transform.size()) return;
  fail(ErrorCode::invalid_argument, "{} is {}, but the transform has {} ax{}s", name, to_string(given),
       transform.size(), transform.size() == 1 ? 'i' : 'e');
}

void check_types(const FusedProblem& problem) {
  const ElementType input = problem.loading.type;
  const ElementType output = problem.storing.type;
  const char* kind = name_of(problem.transform.kind);
  if (device::is_complex(input) && !device::is_complex(problem.source_type()))
    fail(ErrorCode::invalid_argument, "this {} transform reads real numbers, and the input is complex", kind);
  if (device::number_of(output) == ElementType::i16 || device::number_of(output) == ElementType::u8)
    fail(ErrorCode::invalid_argument, "the output cannot be {}; only an input can", device::name_of(output));
  if (static_cast<std::size_t>(problem.storing.measure) >= std::size(measure_names))
    fail(ErrorCode::invalid_argument, "the measure is not one of the named values");
  const bool gives_complex =
      device::is_complex(problem.result_type()) && problem.storing.measure == Measure::value;
  if (gives_complex == device::is_complex(output)) return;
  fail(ErrorCode::invalid_argument, "the {} of this {} transform is {}, and so must the output be",
       name_in(measure_names, problem.storing.measure), kind, gives_complex ? "complex" : "real");
}

/// What is read must be the transform's source, less some padding.
void check_padding(const FusedProblem& problem, const char* name) {
  const Shape& read = problem.loading.shape;
  const Shape& needed = problem.source_shape();
  check_rank(read, name, needed);
  for (Index axis = 0; axis < std::ssize(read); ++axis) {
    if (read[axis] == needed[axis] ||
        (problem.transforms(axis) && read[axis] > 0 && read[axis] < needed[axis]))
      continue;
    fail(ErrorCode::invalid_argument, "{} is {}, and axis {} of it cannot be padded to {}: {}", name,
         to_string(read), axis, to_string(needed),
         !problem.transforms(axis) ? "it is not transformed"
         : read[axis] > 0          ? "it is longer"
                                   : "it is empty");
  }
}

/// The number of the last element that the frames read, plus one.
Index reach_of(const Loading& loading) {
  check_rank(loading.strides, "before.strides", loading.shape);
  long double reach = 1;
  for (std::size_t axis = 0; axis < loading.shape.size(); ++axis) {
    if (loading.strides[axis] < 0 || loading.strides[axis] > max_element_count)
      fail(ErrorCode::invalid_argument, "before.strides cannot hold {}", loading.strides[axis]);
    reach +=
        static_cast<long double>(loading.shape[axis] - 1) * static_cast<long double>(loading.strides[axis]);
  }
  if (element_count(loading.shape) == 0) return 0;
  return static_cast<Index>(std::min(reach, static_cast<long double>(2 * max_element_count)));
}

void choose_what_is_read(FusedProblem& problem, const Before& before) {
  Loading& loading = problem.loading;
  if (before.strides.empty()) {
    if (!before.frames.empty()) fail(ErrorCode::invalid_argument, "before.frames needs before.strides");
    if (!before.shape.empty()) loading.input_shape = loading.shape = before.shape;
    check_padding(problem, "before.shape");
    loading.strides = row_major_strides(loading.shape);
    return;
  }
  if (!before.frames.empty()) loading.shape = before.frames;
  check_padding(problem, "before.frames");
  loading.strides = before.strides;
  const Index reach = reach_of(loading);
  loading.input_shape = before.shape.empty() ? Shape{reach} : before.shape;
  if (element_count(loading.input_shape) >= reach) return;
  fail(ErrorCode::invalid_argument,
       "frames of shape {} with the strides {} need {} elements, and the input has {}",
       to_string(loading.shape), to_string(loading.strides), reach, element_count(loading.input_shape));
}

void choose_what_is_kept(FusedProblem& problem, const After& after) {
  Storing& storing = problem.storing;
  const Shape& whole = problem.result_shape();
  if (!after.first.empty()) storing.first = after.first;
  if (!after.shape.empty()) storing.shape = after.shape;
  check_rank(storing.first, "after.first", whole);
  check_rank(storing.shape, "after.shape", whole);
  const bool halves = problem.transform.kind == Kind::real && problem.direction == Direction::forward;
  for (Index axis = 0; axis < std::ssize(whole); ++axis) {
    const Index first = storing.first[axis];
    if (after.shape.empty() && first > 0) storing.shape[axis] -= first;
    const Index count = storing.shape[axis];
    if (!problem.transforms(axis)) {
      if (first == 0 && count == whole[axis]) continue;
      fail(ErrorCode::invalid_argument, "axis {} is not transformed, so it cannot be cropped", axis);
    }
    if (first < 0 || count < 1 || first > whole[axis] - count) {
      fail(ErrorCode::invalid_argument,
           "axis {} of the result has {} elements, so {} from number {} on cannot be kept", axis, whole[axis],
           count, first);
    }
    if (after.shift && !(halves && axis == problem.transform.axes.back()))
      storing.first[axis] = (first + (whole[axis] + 1) / 2) % whole[axis];
  }
}

Broadcast broadcast(std::shared_ptr<const detail::FactorNumbers> factor, const char* name, const Shape& shape,
                    ElementType type) {
  if (!factor) return {};
  if (factor->is_complex && !device::is_complex(type))
    fail(ErrorCode::invalid_argument, "{} is complex, and the numbers that it multiplies are real", name);
  const Strides own = row_major_strides(factor->shape);
  Strides strides = zeros_like(shape);
  for (Index axis = std::ssize(own) - 1, place = std::ssize(shape) - 1; axis >= 0; --axis, --place) {
    if (place < 0 || (factor->shape[axis] != 1 && factor->shape[axis] != shape[place])) {
      fail(ErrorCode::invalid_argument, "{} has the shape {}, which cannot be broadcast to {}", name,
           to_string(factor->shape), to_string(shape));
    }
    if (factor->shape[axis] > 1) strides[place] = own[axis];
  }
  return {std::move(factor), strides};
}

}  // namespace

std::shared_ptr<const detail::FactorNumbers> detail::copy_factor(const void* data, ElementType type,
                                                                 const Shape& shape, const Strides& strides) {
  const Index count = element_count(shape);
  if (data == nullptr && count > 0) fail(ErrorCode::invalid_argument, "the factor is null");
  std::vector<std::byte> bytes(count * device::element_bytes(type));
  copy_strided(shape, device::element_bytes(type), data, strides, bytes.data(), row_major_strides(shape));
  const kernel::StorageType& storage = device::storage_of(type);
  std::vector<double> numbers(bytes.size() / storage.bytes);
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = storage.read(&bytes[i * storage.bytes]);
  return std::make_shared<FactorNumbers>(FactorNumbers{shape, device::is_complex(type), std::move(numbers)});
}

FusedProblem::FusedProblem(const Problem& problem, Direction of)
    : transform(problem),
      direction(of),
      loading{source_type(), source_shape(), source_shape(), row_major_strides(source_shape())},
      storing{result_type(), zeros_like(problem.shape), result_shape()} {}

FusedProblem::FusedProblem(const FusedOptions& options, ElementType input, ElementType output)
    : FusedProblem(Problem(options.transform,
                           device::is_f64(input) || device::is_f64(output) ? Precision::f64 : Precision::f32),
                   options.inverse ? Direction::inverse : Direction::forward) {
  loading.type = input;
  storing.type = output;
  storing.measure = options.after.measure;
  check_types(*this);
  choose_what_is_read(*this, options.before);
  choose_what_is_kept(*this, options.after);
  loading.factor = broadcast(options.before.factor.numbers_, "before.factor", loading.shape, source_type());
  storing.factor = broadcast(options.after.factor.numbers_, "after.factor", storing.shape, result_type());
}

const Shape& FusedProblem::source_shape() const {
  return direction == Direction::forward ? transform.shape : transform.spectrum_shape;
}

const Shape& FusedProblem::result_shape() const {
  return direction == Direction::forward ? transform.spectrum_shape : transform.shape;
}

ElementType FusedProblem::source_type() const {
  return direction == Direction::forward ? transform.signal_type() : transform.spectrum_type();
}

ElementType FusedProblem::result_type() const {
  return direction == Direction::forward ? transform.spectrum_type() : transform.signal_type();
}

Shape FusedProblem::output_shape() const {
  Shape shape = storing.shape;
  if (storing.sums_rows) shape[0] = 1;
  return shape;
}

bool FusedProblem::has_steps_after() const {
  return storing.type != result_type() || storing.shape != result_shape() ||
         storing.first != zeros_like(storing.first) || storing.factor || storing.measure != Measure::value;
}

bool FusedProblem::transforms(Index axis) const { return std::ranges::count(transform.axes, axis) > 0; }

Axes FusedProblem::order_of_axes() const {
  std::vector<Index> axes(transform.axes.begin(), transform.axes.end());
  if (direction == Direction::forward || transform.kind != Kind::real)
    std::rotate(axes.begin(), axes.end() - 1, axes.end());
  return Axes(axes);
}

std::string FusedProblem::describe() const {
  const auto numbers = [](ElementType type) {
    return fmt::format("{}{}", device::is_complex(type) ? "complex " : "", device::name_of(type));
  };
  return fmt::format("{}{}, from {} {} to the {} in {} {}", direction == Direction::inverse ? "inverse " : "",
                     transform.describe(), numbers(loading.type), to_string(loading.input_shape),
                     name_in(measure_names, storing.measure), numbers(storing.type),
                     to_string(output_shape()));
}

}  // namespace argand::fft
