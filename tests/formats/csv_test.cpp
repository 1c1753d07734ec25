#include "kempe/formats/text/csv.hpp"

#include <string>

#include <gmock/gmock.h>

namespace kempe::test {
namespace {

using testing::ElementsAre;

TEST(Csv, KeepsEmptyFields) {
  EXPECT_THAT(csv_fields("", ','), ElementsAre(""));
  EXPECT_THAT(csv_fields(" , a ,", ','), ElementsAre("", "a", ""));
  EXPECT_THAT(csv_fields("\t\ta b\t", '\t'), ElementsAre("", "", "a b", ""));
}

TEST(Csv, AStrayQuoteTakesNoOtherFieldOrRow) {
  EXPECT_THAT(csv_fields(R"("Hard" one,a "b" c,5",)", ','), ElementsAre("Hard one", R"(a "b" c)", "5\"", ""));
  EXPECT_THAT(csv_fields(R"("a"b;"c;d")", ';'), ElementsAre("ab", "c;d"));
  EXPECT_TRUE(RowSplitter(',').add(R"("Hard" one,2)"));
  EXPECT_FALSE(RowSplitter(',').add(R"(1,"open)"));
  EXPECT_THAT(csv_fields(R"(1,"open)", ','), ElementsAre("1", "open"));
}

TEST(Csv, QuotesOnlyWhatNeedsItAndReadsItBack) {
  EXPECT_EQ(as_csv_field("a b"), "a b");
  EXPECT_EQ(as_csv_field(R"(a "b";c)"), R"("a ""b"";c")");
  for (const std::string text : {"a,b", "a;b", "a\tb", "\"", "a\nb"}) {
    for (const char separator : {',', ';', '\t'}) {
      EXPECT_THAT(csv_fields(as_csv_field(text) + separator + "z", separator), ElementsAre(text, "z"));
    }
  }
}

}  // namespace
}  // namespace kempe::test
