// What each system's folder in base/os must do.
#include <gtest/gtest.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "base/os/file.hpp"
#include "base/os/pages.hpp"
#include "base/os/places.hpp"
#include "base/os/shared_library.hpp"
#include "support/errors.hpp"

namespace argand::os {
namespace {

class Files : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  const std::string folder = testing::TempDir() + "argand-os-" + std::to_string(getpid());
  const std::string path = folder + "/file";
  const std::vector<std::uint8_t> contents{1, 2, 3};
};

TEST_F(Files, WhatIsWrittenCanBeReadOrMapped) {
  File written = File::create(path, 0600);
  written.write(contents);
  written.close();

  File file = File::open_to_read(path);
  const std::span<const std::uint8_t> mapped = file.map();
  release_pages(mapped);
  EXPECT_EQ(std::vector(mapped.begin(), mapped.end()), contents);
  unmap(mapped);
  std::vector<std::uint8_t> bytes(contents.size());
  EXPECT_EQ(file.read(bytes), contents.size());
  EXPECT_EQ(bytes, contents);
  EXPECT_EQ(file.read(bytes), 0U);
}

TEST_F(Files, ARefusalGivesTheCause) {
  EXPECT_TRUE(test::fails_with(ErrorCode::io, "no such file", [&] { File::open_to_read(path); }));
  File::create(path, 0600);
  EXPECT_TRUE(test::fails_with(ErrorCode::io, "exists", [&] { File::create(path, 0600); }));
}

TEST_F(Files, ANamelessOneAppearsOnlyWhenItIsNamed) {
  std::optional<File> file = File::create_nameless(folder, 0600);
  if (!file) GTEST_SKIP() << "this file system has no nameless files";
  file->write(contents);
  EXPECT_TRUE(std::filesystem::is_empty(folder));
  file->give_name(path);
  EXPECT_EQ(std::filesystem::file_size(path), contents.size());
}

TEST_F(Files, ARenameReplacesTheOldFileAndKeepsPermissions) {
  File::create(path, 0600);
  File::create(path + "-new", 0600).set_permissions(0666);
  rename_file(path + "-new", path);
  EXPECT_EQ(status_of(path).value().permissions, 0666U);
  EXPECT_FALSE(status_of(path + "-new"));
  EXPECT_FALSE(status_of(folder).value().is_regular);
}

TEST(Pages, AHugeBlockIsAlignedAndWritableToItsEnd) {
  const std::size_t bytes = huge_page_bytes + 1;
  auto* block = static_cast<std::uint8_t*>(map_huge_pages(bytes));
  ASSERT_NE(block, nullptr);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block) % huge_page_bytes, 0U);
  block[bytes - 1] = 1;
  unmap_huge_pages(block, bytes);
}

TEST(SharedLibrary, NamesWhatIsMissing) {
  const auto code = ErrorCode::device_unavailable;
  EXPECT_TRUE(test::fails_with(code, "libargand-absent.so.1 did not load",
                               [] { SharedLibrary(library_file("argand-absent", "1")); }));
  const SharedLibrary math(library_file("m", "6"));
  EXPECT_EQ(reinterpret_cast<double (*)(double)>(math.symbol("floor"))(2.5), 2);
  EXPECT_TRUE(test::fails_with(code, "no function absent", [&] { return math.symbol("absent"); }));
}

}  // namespace
}  // namespace argand::os
