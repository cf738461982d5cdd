// What argand asks of the libraries that decode text, split cells and parse dates.
#include <gtest/gtest.h>

#include "io/encoding.hpp"
#include "io/parsing.hpp"
#include "io/table/splitter.hpp"
#include "io/table/time/timestamp.hpp"

namespace argand::io {
namespace {

using std::string_view_literals::operator""sv;

TEST(Encoding, AFewWordsAreEnough) {
  for (const std::string_view bytes :
       {"\xb5s;1"sv, "\xc2\xb5s;1"sv, "\xef\xbb\xbf\xc2\xb5s;1"sv, "\xb5\0s\0;\0\x31\0"sv,
        "\0\xb5\0s\0;\0\x31"sv, "\xff\xfe\xb5\0s\0;\0\x31\0"sv}) {
    EXPECT_TRUE(is_text(as_bytes(bytes)));
    EXPECT_EQ(decode_text(as_bytes(bytes)), "\u00b5s;1");
  }
  EXPECT_FALSE(is_text(as_bytes("\x81\x02\x93\x04\xa5\x06")));
  EXPECT_THROW(decode_text(as_bytes("\xff\xfe\x31\0\n"sv)), Error);
}

TEST(Encoding, ALongTextKeepsEachCharacterWhereverItFalls) {
  std::string mixed;
  std::string expected;
  for (int i = 0; i < 20000; ++i) {
    mixed += "\U0001f5fb\xe2\x88 ";
    expected += "\U0001f5fb\u00e2\u0088 ";
  }
  EXPECT_TRUE(as_utf8(mixed + "\xe9") == expected + "\u00e9");
}

TEST(Splitter, UndoesQuotesThatPairAndKeepsOthers) {
  CellSplitter splitter;
  EXPECT_EQ(splitter.split(R"( "a, ""b""" , 5" disk,,)", ','), (Cells{R"(a, "b")", R"(5" disk)", "", ""}));
  EXPECT_EQ(splitter.split(R"("1","Bob" Smith,2)", ','), (Cells{"1", R"("Bob" Smith)", "2"}));
  EXPECT_EQ(splitter.split("\t1\t\t", '\t'), (Cells{"", "1", "", ""}));
  EXPECT_EQ(splitter.split("", ','), Cells{""});
}

TEST(Splitter, TakesARunOfSpacesForOneDelimiter) {
  std::string line = " \"\" \"a b\"\t\t1  + 2i \u00a0 3 ";
  CellSplitter splitter;
  splitter.split(line, ' ');
  const Cells cells = splitter.copy_to(line.data());
  EXPECT_EQ(splitter.split("  ", ' '), Cells{""});
  EXPECT_EQ(cells, (Cells{"", "a b", "1 + 2i", "3"}));
}

TEST(Timestamps, EachFormGivesItsDayAndItsSeconds) {
  struct Case {
    const char* text;
    std::optional<Index> day;
    std::optional<double> seconds;
  };
  TimestampParser parser;
  for (const Case& form :
       {Case{"2024-01-31", 19753, {}}, Case{"31.1.24 24:00", 19753, 86400},
        Case{"1/31/2024 9:30:05 PM", 19753, 77405}, Case{"2024/01/31T10:00:00,25+01:00", 19753, 32400.25},
        Case{"31-01-2024 00:00:01.000001 UTC", 19753, 1.000001}, Case{"10:00-5", {}, 54000},
        Case{"12:30am", {}, 1800}, Case{"0:30 PM", {}, 45000}, Case{"37:15:00Z", {}, 134100}}) {
    SCOPED_TRACE(form.text);
    const std::optional<Timestamp> stamp = parser.parse(form.text).either();
    ASSERT_TRUE(stamp);
    EXPECT_EQ(stamp->day, form.day);
    EXPECT_EQ(stamp->seconds, form.seconds);
  }
  for (const char* text :
       {"", "1.5", "2023-02-29", "1.2.34567", "2024-01/31", "10:60", "100:00", "x 10:00"}) {
    EXPECT_FALSE(parser.parse(text).either()) << text;
  }
}

TEST(Timestamps, OnlyADateWithSlashesOrDashesAndItsYearLastHasTwoReadings) {
  TimestampParser parser;
  const TimestampReadings slashes = parser.parse("01/02/1970");
  EXPECT_EQ(slashes.day_first.value().day, 31);
  EXPECT_EQ(slashes.month_first.value().day, 1);
  EXPECT_EQ(parser.parse("01.02.1970").month_first.value().day, 31);
}

}  // namespace
}  // namespace argand::io
