#include "kempe/core/text.hpp"

#include <gtest/gtest.h>

namespace kempe::test {
namespace {

TEST(Excerpts, ShowTextAsItWasTyped) {
  EXPECT_EQ(excerpt("R\u00E4tsel \u6570\u72EC \U0001F600?"), "R\u00E4tsel \u6570\u72EC \U0001F600?");
  EXPECT_EQ(excerpt(std::string(40, 'a')), std::string(40, 'a'));
  EXPECT_EQ(excerpt(std::string(39, 'a') + "\u00E4\u00E4"), std::string(39, 'a') + "\u00E4...");
}

TEST(Excerpts, SpellOutWhatCannotBeSeen) {
  EXPECT_EQ(excerpt("a\tb\n\x1B[2J"), R"(a\tb\n\x1B[2J)");
  EXPECT_EQ(excerpt("1\u00A02\u200B\u009B"), R"(1\u00A02\u200B\u009B)");
  // A lone byte, a form that is too long, half of a surrogate pair, and a character that is cut off.
  EXPECT_EQ(excerpt("\xE4 \xC0\xAF \xED\xA0\x80 \xE2\x82"), R"(\xE4 \xC0\xAF \xED\xA0\x80 \xE2\x82)");
}

}  // namespace
}  // namespace kempe::test
