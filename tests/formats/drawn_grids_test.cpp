// Seeded grids in every mix of the ways in which people and programs draw them.

#include <array>
#include <regex>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/core/random.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "support/puzzle_texts.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Texts = std::vector<std::string>;

struct Blocks {
  int height = 3;
  int width = 3;
  int size() const { return height * width; }
};

std::string any_of(const Texts& choices, Random& random) {
  return choices[random.below(static_cast<int>(choices.size()))];
}

// One row is often empty. In the others the diagonal is given, so that the digits show where the columns are.
std::string random_cells(Blocks blocks, Random& random) {
  const int size = blocks.size();
  const int shift = random.below(size);
  const std::array places = {0, size - 1, random.below(size), size};
  const int empty_row = places[random.below(4)];
  std::string cells;
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const bool is_given = row != empty_row && (row == column || random.below(5) < 2);
      const int digit = blocks.width * (row % blocks.height) + row / blocks.height + size - column + shift;
      cells += is_given ? symbol_of(digit % size) : '.';
    }
  }
  return cells;
}

std::string framed_row(const std::string& cells, const std::string& pad) {
  return '|' + pad + rows(cells, cells.size(), pad + "|\n", pad + '|' + pad);
}

std::string in_markdown(const std::string& cells, int size, Random random) {
  const std::string pad = any_of({"", " "}, random);
  const std::string rule = any_of({"-", "--", "---", " --- ", ":-:", ":---:", "---:"}, random);
  const std::string letters = "ABCDEFGHIJKLMNOPQRSTUVWXY";
  const bool has_labels = random.below(3) == 0;
  const std::string header = any_of({std::string(size, ' '), letters.substr(0, size)}, random);
  std::string text = framed_row((has_labels ? " " : "") + header, pad);
  text += replaced(framed_row(std::string(size + (has_labels ? 1 : 0), '#'), ""), "#", rule);
  for (std::size_t at = 0; at < cells.size(); at += size) {
    if (has_labels) text += fmt::format("|{0}{1}{0}", pad, at / size + 1);
    text += framed_row(cells.substr(at, size), pad);
  }
  return text;
}

std::string in_boxes(const std::string& cells, int size, Random random) {
  const std::string pad = any_of({"", " "}, random);
  const std::string border = replaced(replaced(framed_row(std::string(size, '-'), pad), " ", "-"), "|", "+");
  std::string text = border;
  for (std::size_t at = 0; at < cells.size(); at += size) text += framed_row(cells.substr(at, size), pad) + border;
  return text;
}

std::string in_blocks(const std::string& cells, Blocks blocks, Random random) {
  const std::size_t size = blocks.size();
  const std::string gap = any_of({"", " ", "  "}, random);
  const bool has_frame = random.below(2) == 0 || cells.find(' ') != std::string::npos;
  const auto row_of = [&](const std::string& row) {
    const std::string text = rows(row, blocks.width, gap + '|' + gap, gap);
    return (has_frame ? '|' + gap : "") + text.substr(0, text.size() - (has_frame ? gap.size() : 2 * gap.size() + 1));
  };
  const std::string spaced = row_of(std::string(size, '-'));
  const std::string solid = replaced(spaced, " ", "-");
  const std::string border = any_of({replaced(solid, "|", "+"), replaced(solid, "|", "-"), replaced(solid, "|", " "),
                                     solid, replaced(spaced, "|", "+"), std::string(spaced.size(), '='),
                                     rows(std::string(size + 2, '-'), 99, "", " ")},
                                    random) +
                             '\n';
  std::string text;
  for (std::size_t row = 0; row < size; ++row) {
    if (row % blocks.height == 0 && (row > 0 || has_frame)) text += border;
    text += row_of(cells.substr(row * size, size)) + '\n';
  }
  return has_frame ? text + border : text;
}

TEST(DrawnGrids, ReadInAnyMixOfStyles) {
  constexpr std::array<Blocks, 7> kShapes = {{{3, 3}, {3, 3}, {3, 3}, {2, 3}, {3, 4}, {4, 4}, {5, 5}}};
  for (int round = 0; round < 1500; ++round) {
    Random random(1, round);
    const Blocks blocks = kShapes[random.below(kShapes.size())];
    const char blank = any_of({".", "0", "-", "_", " "}, random).front();
    const int way = random.below(4);
    const std::string title = any_of({"", "From the paper\n"}, random);
    const Random style(2, round);
    Texts puzzles(1 + random.below(2));
    std::string text;
    for (std::string& cells : puzzles) {
      cells = random_cells(blocks, random);
      const std::string shown = with_blank(cells, blank);
      text += title;
      if (way == 0) text += in_markdown(shown, blocks.size(), style);
      if (way == 1) text += in_boxes(shown, blocks.size(), style);
      if (way > 1) text += in_blocks(shown, blocks, style);
      text += '\n';
    }
    ASSERT_EQ(read_all(text), puzzles) << text;
  }
}

TEST(DrawnGrids, NeverTakeABorderForALostRow) {
  for (int round = 0; round < 500; ++round) {
    Random random(3, round);
    const std::string cells = with_blank(random_cells({}, random), any_of({".", "0", " "}, random).front());
    std::string text = in_blocks(cells, {}, random);
    const std::size_t digit = text.find_first_of("123456789", text.size() / 2);
    const std::size_t start = text.rfind('\n', digit);
    text.erase(start, text.find('\n', digit) - start);
    EXPECT_THAT(read_all(text), testing::Each(HasSubstr(": "))) << text;
  }
}

// Without a frame, bars between the blocks still show where the spaces are cells.
std::string between_bars(const std::string& cells, const std::string& gap) {
  std::string text;
  for (std::size_t at = 0; at < 81; at += 9) {
    const std::string row = rows(with_blank(cells.substr(at, 9), ' '), 3, fmt::format("{0}|{0}", gap), " ");
    if (at == 27 || at == 54) text += "------+------+------\n";
    text += row.substr(0, row.size() - 2 * gap.size() - 1) + '\n';
  }
  return text;
}

TEST(DrawnGrids, MayHaveSpacesForBlanksAndNoFrame) {
  for (int round = 0; round < 200; ++round) {
    Random random(4, round);
    const std::string cells = random_cells({}, random);
    std::string text = between_bars(cells, any_of({"", " "}, random));
    if (round % 2 == 0) text = std::regex_replace(text, std::regex(" +\n"), "\n");
    ASSERT_THAT(read_all(fmt::format("{0}\n{0}", text)), ElementsAre(cells, cells)) << text;
  }
}

std::string in_layout(const std::string& cells, int layout, Random random) {
  const std::string shown = with_blank(cells, any_of({".", "0", " "}, random).front());
  const std::string sheet = replaced(rows(cells, 9, "\n", ","), ".", "");
  const Texts layouts = {in_markdown(shown, 9, random),
                         in_boxes(shown, 9, random),
                         in_blocks(shown, {}, random),
                         between_bars(cells, " "),
                         rows(cells, 9, "\n"),
                         rows(rows(cells, 9, "\n", " "), 54, "\n"),
                         each_line(rows(cells, 9, "\n", " "), "{1} {0}"),
                         sheet,
                         each_line(sheet, ",{0},"),
                         std::regex_replace(sheet, std::regex(",+\n"), "\n")};
  return layouts[layout];
}

// Loses or doubles the row of some digit below any header.
std::string damaged(std::string text, Random& random) {
  const int below = static_cast<int>(text.size()) / 4;
  const std::size_t start = text.rfind('\n', text.find_first_of("123456789", below + random.below(2 * below))) + 1;
  const std::string row = text.substr(start, text.find('\n', start) + 1 - start);
  return random.below(2) == 0 ? text.erase(start, row.size()) : text.insert(start, row);
}

TEST(DrawnGrids, ThatLostOrDoubledARowAreNoOtherPuzzle) {
  for (int round = 0; round < 600; ++round) {
    Random random(5, round);
    const std::string cells = random_cells({}, random);
    const std::string whole = in_layout(cells, round % 10, random);
    const std::string text = damaged(whole, random);
    EXPECT_THAT(read_all(text), testing::Each(HasSubstr(": "))) << text;
    if (read_all(whole) != Texts{cells}) continue;
    const std::string three = fmt::format("{0}\n{1}\n{0}", whole, text);
    EXPECT_THAT(read_all(three), testing::AllOf(testing::Each(testing::AnyOf(cells, HasSubstr(": "))),
                                                testing::Contains(HasSubstr(": "))))
        << three;
  }
}

TEST(DrawnGrids, InAStackAreAllInDoubtIfOneIsDamaged) {
  const std::string grid = rows(kExample, 9, "\n");
  EXPECT_THAT(read_all(grid.substr(10) + grid + grid), ElementsAre(HasSubstr("26 rows")));
  EXPECT_THAT(read_all(grid + grid + grid.substr(0, 10) + grid), ElementsAre(HasSubstr("28 rows")));
  EXPECT_THAT(read_all(grid + grid.substr(1) + grid), ElementsAre(kExample, HasSubstr("has 8 cells"), kExample));
  EXPECT_THAT(read_all("123456789\n" + grid.substr(10)), ElementsAre(HasSubstr("8 rows of 9 cells")));
  const std::string clash = "1........1" + std::string(71, '.');
  EXPECT_THAT(read_all(rows(clash, 9, "\n")), ElementsAre(clash));
}

TEST(DrawnGrids, NeverTakeTheHeaderOfMarkdownForALostRow) {
  const auto table = [](const std::string& header, char blank) {
    std::string text = framed_row(header, " ") + "|---|---|---|\n";
    for (std::size_t at = 9; at < 81; at += 9) text += framed_row(with_blank(kExample.substr(at, 9), blank), " ");
    return text;
  };
  const std::string empty(9, ' ');
  Texts tables = {table("123456789", '.'), table("123456789", ' ')};
  for (const char blank : std::string_view(".0-_*?xX ")) tables.push_back(table(empty, blank));
  for (const std::string& text : tables) {
    EXPECT_THAT(read_all(text), ElementsAre(HasSubstr("8 rows"))) << text;
  }
  EXPECT_THAT(read_all(table(kExample.substr(0, 9), '.')), ElementsAre(kExample));
}

TEST(DrawnGrids, NeverTakeLabelsForAColumn) {
  const std::string body = each_line(replaced(rows(kExample, 9, "|\n", ","), ",", "|"), "|{1}|{0}");
  const std::string table = framed_row(" 123456789", "") + "|---|---|---|\n" + body;
  EXPECT_THAT(read_all(table), ElementsAre(kExample));
  EXPECT_THAT(read_all(table + body.substr(body.rfind("\n|9|") + 1) + '\n' + table),
              ElementsAre("1: the labels of the rows do not count through 9 rows", kExample));
}

TEST(DrawnGrids, MayStartWithABorderAsWideAsGridsSideBySide) {
  const std::string grid = rows(kExample, 9, "\n", " ");
  for (const char* border : {"|---|---|---|---|---|---|---|---|---|\n", "--------- ---------\n"}) {
    EXPECT_THAT(read_all(border + grid), ElementsAre(kExample));
    EXPECT_THAT(read_all(border), ElementsAre("1: no puzzle found"));
  }
}

TEST(DrawnGrids, MayHaveBordersOfUnderscoresOrStars) {
  const std::string open = std::string(9, '.') + kExample.substr(9);
  for (const char* border : {"_____________________\n", "______|_______|______\n", "* * * * * * * * * * *\n"}) {
    for (const char blank : {'.', '_', '*'}) {
      std::string text = border;
      for (std::size_t at = 0; at < 81; at += 27)
        text += rows(with_blank(open.substr(at, 27), blank), 9, "\n", " ") + border;
      EXPECT_THAT(read_all(text), ElementsAre(open)) << text;
    }
  }
}

TEST(DrawnGrids, MayHaveDashesBothAsBlanksAndAroundThem) {
  const std::string line = "---------\n";
  const std::string grid = rows(with_blank(kExample, '-'), 9, "\n");
  EXPECT_THAT(read_all("A title\n" + line + grid), ElementsAre(kExample));
  EXPECT_THAT(read_all(line + grid + line), ElementsAre(kExample));
  EXPECT_THAT(read_all(line + grid + line + grid + line + grid), ElementsAre(kExample, kExample, kExample));
  const std::string open = std::string(9, '.') + kExample.substr(9);
  const std::string open_grid = line + grid.substr(10);
  EXPECT_THAT(read_all(open_grid + grid), ElementsAre(open, kExample));
  EXPECT_THAT(read_all(each_line(open_grid, "{3} {0}")), ElementsAre(open));
  EXPECT_THAT(read_all("[Puzzle]\n" + open_grid + "[State]\n" + open_grid), ElementsAre(open));
  // Either of two lines may be the row.
  EXPECT_THAT(read_all(open_grid + line), ElementsAre(HasSubstr("10 rows")));
}

}  // namespace
}  // namespace kempe::test
