#include "base/disk_cache.hpp"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fstream>

namespace argand {
namespace {

namespace fs = std::filesystem;

class Cache : public testing::Test {
 protected:
  void SetUp() override { fs::create_directories(root); }
  void TearDown() override { fs::remove_all(root); }

  [[nodiscard]] fs::path only_file() const { return fs::directory_iterator(folder)->path(); }
  [[nodiscard]] auto file_count() const { return std::distance(fs::directory_iterator(folder), {}); }

  const fs::path root = testing::TempDir() + "argand-cache-" + std::to_string(getpid());
  const fs::path folder = root / "made" / "here";
  const DiskCache cache{folder};
};

/// Runs `body` in a new process, whose exit status is 0 if it gives true.
template <class Body>
void spawn(const Body& body) {
  if (fork() == 0) _exit(body() ? 0 : 1);
}

bool next_child_succeeds() {
  int status = -1;
  return wait(&status) > 0 && status == 0;
}

TEST_F(Cache, GivesBackAnyBytesInAPrivateFolder) {
  const std::string value("\0\n\xff value", 9);
  EXPECT_EQ(cache.find("key"), std::nullopt);
  cache.store("key", value);
  cache.store("", "");
  EXPECT_EQ(DiskCache(folder).find("key"), value);
  EXPECT_EQ(cache.find(""), "");
  EXPECT_EQ(cache.find("kex"), std::nullopt);
  EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
}

TEST_F(Cache, TakesAnyDamageForAbsenceAndMendsIt) {
  cache.store("key", "value");
  const auto size = static_cast<long>(fs::file_size(only_file()));
  for (long place = 0; place < size; ++place) {
    std::fstream(only_file()).seekp(place).put('~');
    EXPECT_EQ(cache.find("key"), std::nullopt) << place;
    cache.store("key", "value");
    fs::resize_file(only_file(), place);
    EXPECT_EQ(cache.find("key"), std::nullopt) << place;
    cache.store("key", "value");
  }
  EXPECT_EQ(cache.find("key"), "value");
}

TEST_F(Cache, TellsTwoKeysWithOneFileApart) {
  cache.store("one", "value");
  const fs::path first = only_file();
  fs::remove(first);
  cache.store("two", "other");
  fs::rename(only_file(), first);
  EXPECT_EQ(cache.find("one"), std::nullopt);
}

TEST_F(Cache, KeepsNothingWhereThereIsNoFolder) {
  std::ofstream(root / "made") << "a file is in the way";
  for (const DiskCache& none : {cache, DiskCache("")}) {
    none.store("key", "value");
    EXPECT_EQ(none.find("key"), std::nullopt);
  }
}

TEST_F(Cache, IsReadWhereItCannotBeWritten) {
  cache.store("key", "value");
  fs::permissions(only_file(), fs::perms(0444));
  for (const fs::path& path : {root, root / "made"}) fs::permissions(path, fs::perms(0755));
  fs::permissions(folder, fs::perms(0555));
  spawn([&] {
    constexpr uid_t nobody = 65534;
    if (geteuid() == 0 && setuid(nobody) != 0) return false;  // Root writes anywhere.
    cache.store("new", "value");
    return cache.find("key") == "value" && !cache.find("new");
  });
  EXPECT_TRUE(next_child_succeeds());
  fs::permissions(folder, fs::perms::owner_all);
}

TEST_F(Cache, ProcessesNeverSeeHalfOfAnEntry) {
  for (const char letter : {'a', 'b', 'c', 'd'}) {
    spawn([&] {
      for (int round = 0; round < 50; ++round) {
        cache.store("key", std::string(100'000, letter));
        const std::string found = cache.find("key").value_or("?");
        if (found != std::string(100'000, found[0])) return false;
      }
      return true;
    });
  }
  for (int child = 0; child < 4; ++child) EXPECT_TRUE(next_child_succeeds());
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Cache, DropsWhatWasUsedLongestAgoAndNothingOfOthers) {
  const DiskCache small(folder, 2500);
  const std::string value(1000, 'v');
  small.store("used", value);
  small.store("unused", value);
  std::ofstream(folder / "notes.txt") << std::string(5000, 'n');
  for (const auto& file : fs::directory_iterator(folder))
    fs::last_write_time(file, file.last_write_time() - std::chrono::hours(1));
  EXPECT_TRUE(small.find("used"));
  small.store("new", value);
  EXPECT_TRUE(small.find("used") && small.find("new") && fs::exists(folder / "notes.txt"));
  EXPECT_FALSE(small.find("unused"));
}

}  // namespace
}  // namespace argand
