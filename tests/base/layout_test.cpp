#include "base/layout.hpp"

#include <numeric>
#include <random>
#include <set>

#include "argand/view.hpp"
#include "base/memory.hpp"
#include "support/errors.hpp"

namespace argand {
namespace {

using test::fails_with;

std::vector<Index> offsets_of(const Shape& shape, const Strides& strides) {
  std::vector<Index> offsets{0};
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    std::vector<Index> longer;
    for (const Index offset : offsets) {
      for (Index i = 0; i < shape[axis]; ++i) longer.push_back(offset + i * strides[axis]);
    }
    offsets = longer;
  }
  return offsets;
}

TEST(Shape, ImpossibleShapesAreRefused) {
  const auto code = ErrorCode::invalid_argument;
  EXPECT_TRUE(fails_with(code, "negative", [] { element_count({4, -1}); }));
  EXPECT_TRUE(fails_with(code, "2^54", [] { element_count({Index{1} << 32, Index{1} << 32}); }));
  EXPECT_TRUE(fails_with(code, "2^54", [] { element_count({0, Index{1} << 40, Index{1} << 40}); }));
  EXPECT_TRUE(fails_with(code, "32 axes", [] { return Shape(std::vector<Index>(33, 1)); }));
  EXPECT_EQ(element_count({Index{1} << 20, Index{1} << 20}), Index{1} << 40);
}

TEST(View, ChecksItsContainerAndStrides) {
  std::vector<float> values(6);
  const auto code = ErrorCode::invalid_argument;
  EXPECT_EQ(View(values, {2, 3}).strides(), (Strides{3, 1}));
  EXPECT_TRUE(fails_with(code, "needs 8 elements", [&] { return View(values, {2, 4}); }));
  EXPECT_TRUE(fails_with(code, "one stride", [&] { return View(values.data(), {2, 3}, {1}); }));
  EXPECT_TRUE(fails_with(code, "past any memory", [&] { return View(values.data(), {3}, {INT64_MIN}); }));
}

TEST(Layout, CopyFollowsBothLayouts) {
  std::vector<float> source(6);
  std::iota(source.begin(), source.end(), 0.0F);
  std::vector<float> target(6);
  copy_strided({2, 3}, sizeof(float), &source[2], {3, -1}, target.data(), {1, 2});
  EXPECT_EQ(target, (std::vector<float>{2, 5, 1, 4, 0, 3}));
}

TEST(Layout, OverlapAgreesWithListingEveryElement) {
  std::mt19937 generator(7);
  const auto between = [&](int low, int high) { return Index{low} + Index(generator() % (high - low + 1)); };
  const std::vector<float> memory(1000);
  int touching = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    const Shape a_shape{between(1, 4), between(1, 4)};
    const Shape b_shape{between(1, 4), between(1, 3)};
    const Strides a_strides{between(-20, 20), between(-5, 5)};
    const Strides b_strides{between(-10, 10), between(-5, 5)};
    const Index shift = between(-30, 30);
    const std::vector<Index> a_offsets = offsets_of(a_shape, a_strides);
    const std::set<Index> used(a_offsets.begin(), a_offsets.end());
    bool expected = false;  // The elements of b are two floats wide.
    for (const Index offset : offsets_of(b_shape, b_strides)) {
      expected = expected || used.contains(shift + 2 * offset) || used.contains(shift + 2 * offset + 1);
    }
    touching += expected ? 1 : 0;
    ASSERT_EQ(overlap({&memory[500], a_shape, a_strides, 4}, {&memory[500 + shift], b_shape, b_strides, 8}),
              expected);
    ASSERT_TRUE(used.size() == a_offsets.size() || overlaps_itself(a_shape, a_strides));
  }
  EXPECT_GT(touching, 500);
  EXPECT_LT(touching, 4500);
}

TEST(Layout, SlicesDoNotOverlapThemselves) {
  EXPECT_FALSE(overlaps_itself({4, 1, 3}, {-1, 0, 8}));
  EXPECT_TRUE(overlaps_itself({4, 3}, {2, 1}));
}

TEST(Memory, BlocksAreAlignedAndAnAbsurdOneIsRefused) {
  for (const Index size : {1, 1000, 3 << 20}) {
    AlignedArray<char> block(size);
    block[size - 1] = 1;
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block.data()) % cache_line_bytes, 0U);
  }
  EXPECT_TRUE(fails_with(ErrorCode::out_of_memory, "MiB", [] { return AlignedArray<char>(Index{1} << 50); }));
}

}  // namespace
}  // namespace argand
