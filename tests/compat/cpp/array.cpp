// Shapes, views, devices, arrays and errors.
#include <algorithm>
#include <argand/array.hpp>
#include <argand/device.hpp>
#include <argand/error.hpp>
#include <argand/shape.hpp>
#include <argand/view.hpp>
#include <array>
#include <stdexcept>
#include <utility>
#include <vector>

#include "check.hpp"

using argand::ErrorCode;

namespace {

void shapes() {
  argand::Shape shape{2, 3};
  shape.push_back(5);
  shape[2] = 4;
  check(shape.size() == 3 && !shape.empty() && shape[0] == 2 && shape.back() == 4, "a shape's entries");
  check(argand::element_count(shape) == 24 && argand::element_count({}) == 1, "element_count");
  const std::vector<argand::Shape::value_type> lengths(shape.begin(), shape.end());
  check(argand::Shape(lengths) == shape && shape != argand::Shape{2, 3}, "shapes compare");
  const argand::Shape::const_iterator first = shape.begin();
  check(*first == 2 && argand::Shape::max_rank >= 32, "a shape is a range of up to 32 entries");
  check(argand::Axes{-1}[0] == -1 && argand::Strides{}.empty(), "axes and strides");
  check(throws(ErrorCode::invalid_argument, [] { argand::element_count({-1}); }), "a negative length");
}

void views() {
  std::array<float, 6> values{0, 1, 2, 3, 4, 5};
  const argand::View whole(values, {2, 3});
  const argand::View<const float> read_only = whole;
  check(read_only.data() == values.data() && read_only.shape() == argand::Shape{2, 3}, "a container's view");
  check(argand::View(values.data(), {2, 3}).strides() == argand::Strides{3, 1}, "views are row-major");
  check(argand::View(&values[5], {3}, {-2}).strides()[0] == -2, "strides are signed");
  check(throws(ErrorCode::invalid_argument, [&] { argand::View(values, {7}); }), "too few elements");
}

void devices() {
  const argand::DeviceOptions options{.threads = 1};
  const argand::Device cpu = argand::Device::open("cpu", options);
  check(cpu.name() == "cpu" && !cpu.description().empty(), "the CPU");
  const std::vector<argand::DeviceInfo> all = argand::devices();
  for (const char* name : {"cpu", "cuda", "gl:compute", "gl:float", "gl:rgba8"}) {
    const auto found = std::find_if(
        all.begin(), all.end(), [&](const argand::DeviceInfo& info) { return info.name.starts_with(name); });
    check(found != all.end(), "each kind of device is listed");
    check(found->available == found->reason.empty(), "a missing device has a reason");
    check(found->available != found->description.empty(), "a present device has a description");
    check(found->name != "cpu" || (found->available && !found->software), "the CPU is no software GPU");
  }
  check(throws(ErrorCode::invalid_argument, [] { argand::Device::open("abacus"); }), "an unknown device");
}

template <class T>
void arrays() {
  const argand::Device cpu = argand::Device::open("cpu");
  const std::vector<T> values{0, 1, 2, 3, 4, 5};
  argand::Array<T> uploaded = argand::upload(cpu, argand::View(values, {2, 3}));
  const argand::Array<T> moved = std::move(uploaded);
  check(argand::download(moved) == values && moved.device().name() == "cpu", "upload and download");

  argand::Array<T> turned(cpu, {3, 2});
  turned.write(argand::View(values.data(), {3, 2}, {1, 3}));
  std::vector<T> result(6);
  turned.read(argand::View(result, turned.shape()));
  check(result == std::vector<T>{0, 3, 1, 4, 2, 5}, "write and read");
}

void errors() {
  int number = 0;
  for (const ErrorCode code :
       {ErrorCode::invalid_argument, ErrorCode::unsupported, ErrorCode::device_unavailable,
        ErrorCode::device_failure, ErrorCode::out_of_memory, ErrorCode::io, ErrorCode::bad_file,
        ErrorCode::cancelled}) {
    check(static_cast<int>(code) == ++number, "the numbers of the codes");
  }
  const argand::Error error(ErrorCode::io, "text");
  const std::runtime_error& base = error;
  check(error.code() == ErrorCode::io && std::string(base.what()) == "text", "an error's code and message");
}

}  // namespace

int main() {
  shapes();
  views();
  devices();
  arrays<float>();
  arrays<double>();
  arrays<std::complex<float>>();
  arrays<std::complex<double>>();
  errors();
}
