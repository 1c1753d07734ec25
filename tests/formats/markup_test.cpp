#include "kempe/formats/text/markup.hpp"

#include <gtest/gtest.h>

namespace kempe::test {
namespace {

TEST(Markup, KeepsTextAsText) {
  EXPECT_EQ(escape_markup("<a b=\"c\" d='e'>&amp;"), "&lt;a b=&quot;c&quot; d=&#39;e&#39;&gt;&amp;amp;");
  EXPECT_EQ(escape_markup("Pelánek → 𝑥\n"), "Pelánek → 𝑥\n");
}

TEST(Markup, ReplacesWhatXmlForbids) {
  EXPECT_EQ(escape_markup("a\x01z"), "a\uFFFDz");
  EXPECT_EQ(escape_markup("\xc3<"), "\uFFFD&lt;");
  EXPECT_EQ(escape_markup("\xc0\xbc"), "\uFFFD\uFFFD");            // a long form of <
  EXPECT_EQ(escape_markup("\xed\xa0\x80"), "\uFFFD\uFFFD\uFFFD");  // a surrogate
  EXPECT_EQ(escape_markup("\xe2\x82"), "\uFFFD\uFFFD");
}

}  // namespace
}  // namespace kempe::test
