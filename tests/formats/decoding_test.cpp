#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include <gmock/gmock.h>

#include "kempe/core/types.hpp"
#include "kempe/formats/exact/house_list.hpp"
#include "kempe/formats/text/line_source.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "support/puzzle_texts.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

template <class Text>
std::string bytes_of_units(const Text& text, bool is_big_endian) {
  constexpr int kWidth = sizeof(typename Text::value_type);
  std::string bytes;
  for (const char32_t unit : text) {
    for (int at = 0; at < kWidth; ++at) bytes += static_cast<char>(unit >> 8 * (is_big_endian ? kWidth - 1 - at : at));
  }
  return bytes;
}

// Like a pipe whose writer has sent these bytes one by one, and now waits for an answer.
class OpenPipe : public std::streambuf {
 public:
  explicit OpenPipe(std::string sent) : sent_(std::move(sent)) {}

  bool was_waited_on() const { return was_waited_on_; }

 private:
  std::streamsize showmanyc() override { return static_cast<std::streamsize>(sent_.size() - given_); }

  int_type underflow() override {
    was_waited_on_ = given_ == sent_.size();
    if (was_waited_on_) return traits_type::eof();
    char* const next = &sent_[given_++];
    setg(next, next, next + 1);
    return traits_type::to_int_type(*next);
  }

  std::string sent_;
  std::size_t given_ = 0;
  bool was_waited_on_ = false;
};

std::string decoded(std::streambuf&& buffer) {
  std::istream stream(&buffer);
  return LineSource(stream, 1 << 20).rest();
}

TEST(Decoding, FollowsTheMarkHoweverTheBytesArrive) {
  const std::string text = "a\u00B7\u2502\n\n\U0001F600\u010A\n";
  const std::u16string two = u"\uFEFFa\u00B7\u2502\r\n\r\U0001F600\u010A";
  const std::u32string four = U"\uFEFFa\u00B7\u2502\r\n\r\U0001F600\u010A";
  for (const std::string& bytes : {text, "\uFEFF" + text, bytes_of_units(two, false), bytes_of_units(two, true),
                                   bytes_of_units(four, false), bytes_of_units(four, true)}) {
    EXPECT_EQ(decoded(std::stringbuf(bytes)), text);
    EXPECT_EQ(decoded(OpenPipe(bytes)), text);
  }
}

TEST(Decoding, ReplacesWhatIsNoCharacter) {
  for (const auto& [bytes, text] : {std::pair{"R\xE4t\xB7\xB7\nb\xE2\x82", "R\uFFFDt\uFFFD\uFFFD\nb\uFFFD\n"},
                                    {"\xFE\xFF\x25\x02\xD8\x01\x25\x02\x25", "\u2502\uFFFD\u2502\uFFFD\n"}}) {
    EXPECT_EQ(decoded(std::stringbuf(bytes)), text);
    EXPECT_EQ(decoded(OpenPipe(bytes)), text);
  }
  // ASCII ends a character that the piece before it began.
  EXPECT_EQ(decoded(OpenPipe("1\n\xE2\x82-\n")), "1\n\uFFFD-\n");
  // Three times as long as its bytes, and longer than one piece.
  EXPECT_EQ(decoded(std::stringbuf(std::string(200'000, '\xB7'))),
            replaced(std::string(200'000, '.'), ".", "\uFFFD") + '\n');
}

TEST(Decoding, NeverWaitsForMoreThanTheLine) {
  for (const std::string& bytes :
       {std::string("1\n"), std::string("1\r"), std::string("1\r\n"),
        bytes_of_units(std::u16string(u"\uFEFF1\r\n"), false), bytes_of_units(std::u16string(u"1\r\n"), false)}) {
    OpenPipe pipe(bytes);
    std::istream stream(&pipe);
    LineSource lines(stream, 100);
    EXPECT_EQ(lines.next().value().text, "1");
    EXPECT_FALSE(lines.has_more());
    EXPECT_FALSE(pipe.was_waited_on());
  }
}

TEST(Decoding, CountsZerosTowardsTheLimitOfALine) {
  OpenPipe zeros(std::string(1000, '\0'));
  std::istream stream(&zeros);
  EXPECT_THAT([&] { LineSource(stream, 100).next(); }, testing::ThrowsMessage<InputError>(HasSubstr("limit of 100")));
  EXPECT_FALSE(zeros.was_waited_on());
}

TEST(Decoding, LeavesThePuzzleInUtf16WithoutAMark) {
  const std::u16string rule = std::u16string(17, u'\u2500') + u'\n';
  const std::string grid = rows(kExample, 9, "\r\n", " ");
  const std::u16string line(kExample.begin(), kExample.end());
  std::u16string dotted = line;
  for (char16_t& unit : dotted) unit = unit == u'.' ? u'\u00B7' : unit;
  const std::vector<std::u16string> wide_texts = {line, dotted, rule + std::u16string(grid.begin(), grid.end()) + rule};
  for (const std::u16string& text : wide_texts) {
    EXPECT_THAT(read_all(bytes_of_units(text, false)), ElementsAre(kExample));
    EXPECT_THAT(read_all(bytes_of_units(text, true)), ElementsAre(kExample));
  }
  EXPECT_THAT(read_all(std::string("#\0\n", 3) + kExample), ElementsAre(kExample));
}

TEST(Decoding, LeavesThePuzzleInAnEightBitEncoding) {
  const std::string dotted = with_blank(kExample, '\xB7');
  const std::string cyrillic = "\xD1\xF3\xE4\xEE\xEA\xF3";
  const std::vector<std::string> texts = {dotted,
                                          dotted + " ED=7.1/1.2/1.2",
                                          rows(dotted, 9, "\n"),
                                          rows(dotted, 9, "\n", " "),
                                          replaced(kExample, ".", "\uFFFD"),
                                          rows(kExample, 9, "\n", "\xA0"),
                                          rows(with_blank(kExample, '0'), 9, "\n", "\xA0"),
                                          "R\xE4tsel 1\n" + rows(dotted, 9, "\n"),
                                          cyrillic + "\n" + rows(kExample, 9, "\n"),
                                          cyrillic + " 12\n\n" + kExample,
                                          kExample + ' ' + cyrillic};
  for (const std::string& text : texts) {
    EXPECT_THAT(read_all(text), ElementsAre(kExample)) << text;
  }
  // A title of nine letters is no row, and a gap beside a puzzle no cell.
  const std::vector<std::string> titled = {
      cyrillic + " \xE4\xED\xFF\n" + rows(kExample, 9, "\n"),
      cyrillic + "\n:0000:x:" + kExample + ":::", "7\xA0" + kExample + "\xA0(hard)"};
  for (const std::string& text : titled) {
    EXPECT_THAT(read_all(text), ElementsAre(kExample)) << text;
  }
  const std::string small = "1..4.4....4.4..1";
  EXPECT_THAT(read_all(rows(with_blank(small, '\xB7'), 16, "\n", " ") + kExample), ElementsAre(small, kExample));
  const std::string open_top = std::string(9, '.') + kExample.substr(9);
  EXPECT_THAT(read_all(rows(with_blank(open_top, '\xB7'), 9, "\n")), ElementsAre(open_top));
  EXPECT_THAT(read_all(std::string(81, '\xB7') + '\n' + kExample), ElementsAre(std::string(81, '.'), kExample));

  std::istringstream houses("latin\nd\xE9j\xE0: r1c1\xA0r1c4 r4c1 r4c4\n");
  EXPECT_EQ(read_houses(houses).name(), "latin+houses:r1c1,r1c4,r4c1,r4c4");
}

TEST(LostCharacters, AreNoCellWhereBlanksAreWritten) {
  EXPECT_THAT(read_all(rows(kExample, 9, "\xA0\n")), ElementsAre(kExample));
  EXPECT_THAT(read_all(kExample + "\xA0\xA0 hard"), ElementsAre(kExample));
  EXPECT_THAT(read_all(with_blank(kExample, '\xB7') + " 7.1"), ElementsAre(kExample));
  std::string damaged = kExample;
  damaged.at(7) = '\xE9';
  EXPECT_THAT(read_all(damaged), ElementsAre(testing::HasSubstr("cells, expected 81")));
}

}  // namespace
}  // namespace kempe::test
