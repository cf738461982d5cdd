// The fuzzers' seeds and finds. A file is named "good-..." if it must be accepted, and "bad-..." if not.
#include <gtest/gtest.h>

#include <filesystem>

#include "parsers.hpp"

namespace argand::test {
namespace {

TEST(Corpus, EachFileIsAcceptedOrRefusedAsItsNameSays) {
  int count = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(ARGAND_CORPUS)) {
    if (entry.is_directory()) continue;
    const std::filesystem::path& path = entry.path();
    SCOPED_TRACE(path.string());
    EXPECT_EQ(parse(path.parent_path().filename().string(), InputFile(path).bytes()),
              path.filename().string().starts_with("good-"));
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace argand::test
