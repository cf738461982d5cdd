// What each system's folder in base/os must do.
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <random>

#include "base/file.hpp"
#include "base/os/machine.hpp"
#include "base/os/numbers.hpp"
#include "base/os/pages.hpp"
#include "base/os/places.hpp"
#include "base/os/shared_library.hpp"
#include "base/text.hpp"
#include "support/errors.hpp"

namespace argand::os {
namespace {

constexpr std::string_view system_name = ARGAND_SYSTEM;

class Files : public testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(path_named(folder)); }
  void TearDown() override { std::filesystem::remove_all(path_named(folder)); }

  const std::string folder =
      testing::TempDir() + "argand-höhe-频谱-🌊-" + std::to_string(std::random_device()());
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

TEST_F(Files, ANamelessOneLastsOnlyIfItIsNamed) {
  std::optional<File> file = File::create_nameless(folder, 0600);
  if (!file) GTEST_SKIP() << "this file system has no nameless files";
  file->write(contents);
  file.reset();
  EXPECT_TRUE(std::filesystem::is_empty(path_named(folder)));

  file = File::create_nameless(folder, 0600);
  file->write(contents);
  file->give_name(path);
  file->close();
  EXPECT_EQ(std::filesystem::file_size(path_named(path)), contents.size());
}

TEST_F(Files, AnInputCanBeReplacedWhileItIsRead) {
  File::create(path, 0600).write(contents);
  {
    const InputFile input(path);
    OutputFile output(path);
    output.write(input.bytes().first(2));
    output.commit();
    EXPECT_EQ(input.bytes().back(), 3);
  }
  EXPECT_EQ(InputFile(path).bytes().size(), 2U);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path_named(folder)), {}), 1);
}

TEST_F(Files, ARenameReplacesTheOldFileAndKeepsPermissions) {
  File::create(path, 0600);
  File::create(path + "-new", 0600).set_permissions(0666);
  rename_file(path + "-new", path);
  EXPECT_EQ(status_of(path).value().permissions, system_name == "Windows" ? 0 : 0666U);
  EXPECT_FALSE(status_of(path + "-new"));
  EXPECT_FALSE(status_of(folder).value().is_regular);
}

TEST(Pages, AHugeBlockIsAlignedAndWritableToItsEnd) {
  const std::size_t bytes = huge_page_bytes + 1;
  auto* block = static_cast<std::uint8_t*>(map_huge_pages(bytes));
  ASSERT_NE(block, nullptr);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block) % (system_name == "Linux" ? huge_page_bytes : 4096), 0U);
  block[bytes - 1] = 1;
  unmap_huge_pages(block, bytes);
}

TEST(Machine, IsKnown) {
  EXPECT_GE(allowed_processors(), 1);
  EXPECT_GT(memory_bytes(), 1 << 28);
  EXPECT_TRUE(std::filesystem::exists(path_named(own_binary())));
}

TEST(Numbers, AreReadAsTheStandardSays) {
  const auto read = [](std::string_view text) {
    double value = 7;
    const auto [end, error] = from_chars(text.data(), text.data() + text.size(), value);
    return std::tuple(value, end - text.data(), error);
  };
  EXPECT_EQ(read("-2.5e1,"), std::tuple(-25, 6, std::errc()));
  EXPECT_EQ(read("0x10"), std::tuple(0, 1, std::errc()));
  EXPECT_EQ(read("+1"), std::tuple(7, 0, std::errc::invalid_argument));
  EXPECT_EQ(read(" 1"), std::tuple(7, 0, std::errc::invalid_argument));
  EXPECT_EQ(read("1e999"), std::tuple(7, 5, std::errc::result_out_of_range));
}

TEST(SharedLibrary, NamesWhatIsMissing) {
  const auto code = ErrorCode::device_unavailable;
  const std::string absent = library_file("argand-absent", "1");
  EXPECT_TRUE(test::fails_with(code, absent + " did not load", [&] { return SharedLibrary(absent); }));
  const SharedLibrary math(system_name == "Windows"  ? "msvcrt.dll"
                           : system_name == "Darwin" ? library_file("System", "B")
                                                     : library_file("m", "6"));
  EXPECT_EQ(reinterpret_cast<double (*)(double)>(math.symbol("floor"))(2.5), 2);
  EXPECT_TRUE(test::fails_with(code, "no function absent", [&] { return math.symbol("absent"); }));
}

}  // namespace
}  // namespace argand::os
