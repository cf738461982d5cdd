#include "argand/array.hpp"

#include <numeric>
#include <thread>

#include "device/gpu_backend.hpp"
#include "support/devices.hpp"
#include "support/errors.hpp"

namespace argand {
namespace {

using Complex = std::complex<float>;
using Arrays = test::OnDevice;
using GlArrays = test::OnDevice;
using test::fails_with;

/// Values that all differ, and use the whole mantissa.
template <class T>
std::vector<T> distinct_values(Index count, float offset = 0) {
  std::vector<T> values(count);
  const std::span floats(reinterpret_cast<float*>(values.data()), count * sizeof(T) / sizeof(float));
  for (std::size_t i = 0; i < floats.size(); ++i) floats[i] = (static_cast<float>(i) + offset - 99) / 7;
  return values;
}

template <class T>
bool survives(const Device& device, const Shape& shape, float offset = 0) {
  const std::vector<T> values = distinct_values<T>(element_count(shape), offset);
  return download(upload(device, View(values, shape))) == values;
}

TEST_P(Arrays, KeepEveryBitWhateverTheShape) {
  for (const Shape& shape : std::vector<Shape>{
           {}, {0}, {3, 0}, {1}, {5}, {1000}, {7, 9}, {2, 3, 5}, {1, 40'001}, {40'001, 1}, {700, 501}}) {
    EXPECT_TRUE(survives<float>(device(), shape)) << to_string(shape);
    EXPECT_TRUE(survives<Complex>(device(), shape)) << to_string(shape);
  }
}

TEST_P(Arrays, CopyFromAndToStridedViews) {
  const std::vector<float> rows{1, 2, 3, 4, 5, 6};
  const Array<float> array = upload(device(), View(rows.data(), {3, 2}, {1, 3}));
  EXPECT_EQ(download(array), (std::vector<float>{1, 4, 2, 5, 3, 6}));
  std::vector<float> reversed(6);
  array.read(View(&reversed.back(), {3, 2}, {-2, -1}));
  EXPECT_EQ(reversed, (std::vector<float>{6, 3, 5, 2, 4, 1}));
}

TEST_P(Arrays, RefuseAViewOfAnotherShapeAndUseAfterAMove) {
  const std::vector<float> values(6);
  Array<float> array(device(), {2, 3});
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "(3, 2)", [&] { array.write(View(values, {3, 2})); }));
  const Array<float> taken = std::move(array);
  // NOLINTNEXTLINE(bugprone-use-after-move)
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, "moved", [&] { download(array); }));
}

TEST_P(Arrays, ThreadsShareADevice) {
  std::vector<int> intact(4);
  {
    std::vector<std::jthread> threads;
    for (int id = 0; id < 4; ++id) {
      threads.emplace_back([&, id] {
        for (int i = 0; i < 25; ++i)
          intact[id] += survives<Complex>(device(), {31, 17 + id}, static_cast<float>(i));
      });
    }
  }
  EXPECT_EQ(intact, std::vector<int>(4, 25));
}

TEST_P(GlArrays, RefuseWhatTheDeviceCannotHold) {
  const device::Limits& limits = device::GpuBackend::of(device())->limits();
  const bool has_f64 = limits.compute && limits.compute->has_f64;
  EXPECT_NE(bool(fails_with(ErrorCode::unsupported, "no f64", [&] { Array<double>(device(), {4}); })),
            has_f64);
  const Index most = max_elements(limits, device::ElementType::c64);
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, "at most " + std::to_string(most),
                         [&] { Array<Complex>(device(), {most + 1}); }));
}

INSTANTIATE_TEST_SUITE_P(On, Arrays, test::all_devices(), test::device_label);
INSTANTIATE_TEST_SUITE_P(On, GlArrays, test::gl_devices(), test::device_label);

}  // namespace
}  // namespace argand
