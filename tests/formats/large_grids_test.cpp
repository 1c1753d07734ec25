// Alphabets, and the regions of jigsaws.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/alphabet.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "support/files.hpp"
#include "support/puzzle_texts.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string spelled(std::string cells, std::string_view alphabet) {
  for (char& symbol : cells) symbol = symbol == '.' ? '.' : alphabet.at(digit_of(symbol).value());
  return cells;
}

std::string numbered(const std::string& cells, int size, int first, const std::string& blank) {
  std::string text;
  for (int at = 0; at < size * size; ++at) {
    text += cells[at] == '.' ? blank : std::to_string(digit_of(cells[at]).value() + first);
    text += (at + 1) % size == 0 ? '\n' : ' ';
  }
  return text;
}

std::string example(int size) {
  return read_all(read_file(source_path(fmt::format("examples/{0}x{0}.txt", size)))).at(0);
}

TEST(Alphabet, IsDetectedInAnyLayoutAndCase) {
  for (const int size : {9, 16, 25}) {
    const std::string cells = size == 9 ? kExample : example(size);
    const std::string letters = spelled(cells, "ABCDEFGHIJKLMNOPQRSTUVWXY");
    std::vector<std::string> spellings = {cells, with_blank(cells, '0'), letters, with_blank(letters, '0')};
    if (size > 9) spellings.push_back(spelled(cells, "0123456789ABCDEFGHIJKLMNO"));
    for (const std::string& upper : spellings) {
      for (const std::string& line : {upper, lower_case(upper)}) {
        for (const std::string& text :
             {line, rows(line, size, "\n"), rows(line, size, "\n", " "), rows(line, size, "\n", ",")}) {
          EXPECT_THAT(read_all("A large one\n" + text), ElementsAre(cells)) << text;
        }
      }
    }
    EXPECT_THAT(read_all(numbered(cells, size, 1, "0")), ElementsAre(cells));
    EXPECT_THAT(read_all(each_line(numbered(cells, size, 1, "."), "{1} | {0}")), ElementsAre(cells));
    if (size > 9) {
      EXPECT_THAT(read_all(numbered(cells, size, 0, ".")), ElementsAre(cells));
    }
  }
}

TEST(Alphabet, IsAskedForWhereZeroMayBeEither) {
  std::string full;
  for (int cell = 0; cell < 256; ++cell) full += symbol_of((cell / 16 * 4 + cell / 64 + cell) % 16);
  const std::string hex = spelled(full, "0123456789ABCDEF");
  EXPECT_THAT(read_all(hex), ElementsAre(HasSubstr("settle it with --alphabet 0-F or --alphabet 1-G")));
  EXPECT_THAT(read_all(hex, "classic", "0-F"), ElementsAre(full));
  EXPECT_THAT(read_all(numbered(full, 16, 0, "."), "classic", "0-15"), ElementsAre(full));
  std::string holes = hex;
  std::ranges::replace(holes, '0', '.');
  EXPECT_THAT(read_all(hex, "classic", "1-9a-g"), ElementsAre(holes));
  EXPECT_THAT(read_all("0." + full.substr(2)), ElementsAre(HasSubstr("--alphabet")));
}

TEST(Alphabet, MayBeAnyWord) {
  const std::string word = spelled(kExample, "WORDPLAYS");
  EXPECT_THAT(read_all(word + '\n' + rows(lower_case(word), 9, "\n"), "classic", "wordplays"),
              ElementsAre(kExample, kExample));
  EXPECT_THAT(read_all(word), ElementsAre(HasSubstr("1: ")));
  EXPECT_THAT(read_all(kExample, "classic", "A-P"), ElementsAre(HasSubstr("16 symbols, but the grid has 9")));
  EXPECT_THAT(read_all(kExample, "classic", "A-I"), ElementsAre(HasSubstr("r1c1 is '3'")));
  for (const char* text : {"", "ab", "2", "36", "abca", "P-A", "0-Z", "a.cd", "1-99"})
    EXPECT_THROW(Alphabet{text}, InputError) << text;
}

TEST(Regions, MayFollowTheCells) {
  const std::string regions = "111222333111222333114222333144555666444555666444555667888999677888999777888999777";
  const std::string jigsaw = kExample + ' ' + regions;
  const std::string letters = spelled(regions, "abcdefghi");
  const std::vector<std::string> texts = {
      jigsaw,
      kExample + ';' + letters + ";7.1",
      kExample + ':' + spelled(regions, "012345678"),
      with_blank(kExample, '0') + regions,
      kExample + '\n' + regions,
      kExample + "\n\n" + regions,
      kExample + '\n' + rows(regions, 9, "\n"),
      "Puzzle: " + kExample + "\nRegions: " + regions,
      ":0000:x:" + kExample + ":::\n" + regions,
      fmt::format(R"({{"puzzle": "{}", "layout": "{}"}})", kExample, regions),
      rows(kExample + regions, 9, "\n"),
      rows(kExample, 9, "\n", " ") + "\nRegions:\n" + rows(letters, 9, "\n", " "),
      fmt::format(R"({{"grid": "{}", "regions": [{})", kExample, rows(regions, 81, "]}", ","))};
  for (const std::string& text : texts) {
    EXPECT_THAT(read_all(fmt::format("{0}\n{0}\n", text)), ElementsAre(jigsaw, jigsaw)) << text;
  }
  EXPECT_THAT(read_all(fmt::format("{0}\n{1}\n{0} {2}\n", kExample, jigsaw, kExampleSolution)),
              ElementsAre(kExample, jigsaw, kExample));
  EXPECT_THAT(read_all(jigsaw, "jigsaw:" + letters + "+diagonals"), ElementsAre(jigsaw));
  EXPECT_THAT(read_all(jigsaw, "2x3"), ElementsAre(HasSubstr("not those of --geometry")));
  EXPECT_THAT(read_all(kExample + " 2" + regions.substr(1)), ElementsAre(HasSubstr("region '2' has 10 cells")));
  EXPECT_THAT(read_all(kExample + ' ' + regions.substr(1)), ElementsAre(HasSubstr("80")));

  std::string utf16 = "\xFF\xFE";
  for (const char symbol : fmt::format("{}\r\n{}\r\n", kExample, regions)) utf16 += {symbol, '\0'};
  EXPECT_THAT(read_all(utf16), ElementsAre(jigsaw));

  const auto stray = HasSubstr("regions of a jigsaw, but no puzzle took them");
  EXPECT_THAT(read_all(rows(regions, 9, "\n") + '\n' + kExample), ElementsAre(stray, kExample));
  EXPECT_THAT(read_all(fmt::format("{0}\n{0}\n{0}\n{1}\n", kExample, regions)),
              ElementsAre(kExample, kExample, kExample, stray));
}

}  // namespace
}  // namespace kempe::test
