// The files and links of other programs, made here by their definitions.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "support/files.hpp"
#include "support/puzzle_texts.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// The example with 7 placed in r1c2, and with 2 deleted from r1c3, which leaves only 4 there.
const std::string kPlayed = ":0000:x:3+7" + kExample.substr(2) + ":213::";
const std::string kPlacedOnly = ":0000:x:3+7" + kExample.substr(2) + ":::";

std::string geometry_of(const std::string& text) { return read_position(text).geometry().name(); }

std::string in_base(int number, int base, std::size_t width) {
  std::string text(width, '0');
  for (; width > 0; number /= base) text[--width] = "0123456789abcdefghijklmnopqrstuvwxyz"[number % base];
  return text;
}

int candidate_bits(const Position& position, Cell cell) {
  int bits = 0;
  for (const Digit digit : position.candidates(cell)) bits |= 1 << digit;
  return bits;
}

std::string packed_in_version_b(const Position& position, const std::string& regions = "") {
  std::string text;
  for (Cell cell = 0; cell < 81; ++cell) {
    const int digit = position.filling()[cell] + 1;
    const int content = position.is_given(cell) ? digit : digit > 0 ? 9 + digit : 18 + candidate_bits(position, cell);
    text += regions.empty() ? in_base(content, 36, 2) : in_base((regions[cell] - '1') * 1024 + content, 36, 3);
  }
  return text;
}

TEST(SudokuWiki, PacksProgressInTwoWays) {
  const std::string link = "https://www.sudokuwiki.org/sudoku.htm?bd=";
  const std::string packed = "S9B" + packed_in_version_b(position_of(kPlayed));
  for (const std::string& text :
       {packed, link + packed, fmt::format("See {}{}.", link, packed), fmt::format("7,{}{},hard", link, packed),
        fmt::format("[Load]({0}{1}) or [start]({0}{2})", link, packed, kExample),
        fmt::format(R"({{"link": "{}{}"}})", link, packed)}) {
    EXPECT_THAT(read_all(text), ElementsAre(kPlayed)) << text;
  }
  EXPECT_THAT(read_all(packed + ' ' + kFourSolutions), ElementsAre(kPlayed, kFourSolutions));
  EXPECT_THAT(read_all(packed.substr(0, 100) + packed.substr(101)),
              ElementsAre(HasSubstr("164 characters, expected 165")));
  EXPECT_THAT(read_all("S9Bzz" + packed.substr(5)), ElementsAre(HasSubstr("no valid cell at character 4")));
  EXPECT_THAT(read_all(link + "S9C" + packed.substr(3)), ElementsAre(HasSubstr("only version B")));

  const Position position = position_of(":0000:x:3+7" + kExample.substr(2) + ":214::");
  std::string old;
  for (Cell cell = 0; cell < 81; ++cell)
    old += in_base(2 * candidate_bits(position, cell) + (position.is_given(cell) ? 1 : 0), 32, 2);
  Position settled = position;  // this form cannot tell a single candidate from a placed digit
  for (Cell cell = 0; cell < 81; ++cell) {
    if (position.candidates(cell).size() == 1) settled.place({cell, position.candidates(cell).front()});
  }
  for (const std::string& text : {old, link + old}) EXPECT_THAT(read_all(text), ElementsAre(position_line(settled)));
  EXPECT_THAT(read_all(link + old.substr(1)), ElementsAre(HasSubstr("not in a form that SudokuWiki packs")));
}

TEST(SudokuWiki, NamesTheVariantByPageOrHeader) {
  const std::string site = "https://www.sudokuwiki.org/";
  const std::string packed = packed_in_version_b(position_of(kExample));
  std::string regions;
  for (Cell cell = 0; cell < 81; ++cell) regions += static_cast<char>('1' + (cell + 1) % 81 / 9);
  EXPECT_EQ(geometry_of("X9B" + packed), "classic+diagonals");
  EXPECT_EQ(geometry_of("W9B" + packed), "classic+windoku");
  EXPECT_EQ(geometry_of(site + "SudokuX.aspx?bd=" + kExample), "classic+diagonals");
  EXPECT_EQ(geometry_of(site + "sudoku.htm?bd=" + kExample), "classic");
  EXPECT_EQ(geometry_of("J9B" + packed_in_version_b(position_of(kExample), regions)), "jigsaw:" + regions);
  EXPECT_EQ(geometry_of(site + "jigsaw.aspx?bd=" + kExample + "&jigmap=" + regions), "jigsaw:" + regions);
  EXPECT_THAT(read_all(site + "jigsaw.aspx?shape=3&bd=" + kExample), ElementsAre(HasSubstr("no regions")));
  const std::vector<std::string> killers = {"L9B" + packed + packed, site + "killersudoku.aspx?bd=" + kExample};
  for (const std::string& text : killers) {
    EXPECT_THAT(read_all(text), ElementsAre("1: SudokuWiki's Killer is not read"));
  }
}

TEST(WorkbenchLinks, KeepTheirGeometryAndLoseNoMoves) {
  const std::string link = "http://127.0.0.1:8642/#v=1&puzzle=" + kExample + "&geometry=classic%2Bwindoku&moves=";
  EXPECT_EQ(geometry_of(link), "classic+windoku");
  EXPECT_THAT(read_all(link + "r1c2=7,r1c3-2"), ElementsAre(HasSubstr("the link has moves")));
}

TEST(OpenSudoku, HasAColourForEachCellInVersionFive) {
  const std::string cells = each_cell(kExample, "{}|0|0|2|0|", "0|12|3|1|1|").replace(10, 1, "7");
  EXPECT_THAT(read_all(fmt::format("<game cells_data='version: 5&#10;{}'/>", cells)), ElementsAre(kPlacedOnly));
  EXPECT_THAT(read_all(fmt::format("<game cells_data='version: 6&#10;{}'/>", cells)),
              ElementsAre(HasSubstr("versions 1 to 5")));
}

TEST(GnomeSudoku, KeepsGivensAndPlacedDigits) {
  const auto entry = [](int cell, int value, bool is_fixed) {
    return fmt::format(R"({{"position": [{}, {}], "value": {}, "fixed": {}, "earmarks": [2, 4]}})", cell / 9, cell % 9,
                       value, is_fixed);
  };
  const auto game = [&](std::string entries) {
    for (Cell cell = 0; cell < 81; ++cell) {
      if (kExample[cell] != '.') entries += ",\n" + entry(cell, kExample[cell] - '0', true);
    }
    return read_all(R"({"difficulty_category": "hard", "time_elapsed": -1, "cells": [)" + entries + "]}");
  };
  EXPECT_THAT(game(entry(1, 7, false) + ',' + entry(2, 0, false)), ElementsAre(kPlacedOnly));
  for (const std::string& bad : {entry(81, 7, false), entry(1, 10, false), entry(0, 4, true)}) {
    EXPECT_THAT(game(bad), ElementsAre(HasSubstr("a cell of GNOME Sudoku"))) << bad;
  }
}

std::string ksudoku_file(const std::string& graph, const std::string& history = "") {
  return fmt::format(
      "<!DOCTYPE ksudoku>\n<ksudoku>\n<game>\n<puzzle>\n{}\n<values>b__e_e__________</values>\n"
      "<solution>bcdedebccbededcb</solution>\n</puzzle>\n<history>{}</history>\n</game>\n</ksudoku>\n",
      graph, history);
}

std::string custom_graph(const std::string& parts, const std::string& type = "Plain", int side = 4) {
  return fmt::format(
      "<graph order='4' type='custom' specific-type='{0}' name='{0}' sizeX='{1}' sizeY='{1}' sizeZ='1'>{2}</graph>",
      type, side, parts);
}

TEST(KSudoku, KeepsGivensAndHistory) {
  const std::string plain = "<graph order='4' type='sudoku' specific-type='Plain'/>";
  EXPECT_THAT(read_all(ksudoku_file(plain) + kExample), ElementsAre("1..4.4..........", kExample));
  const std::string history =
      "<simple-event index='1' value='3'/><simple-event index='2' value='3'/><simple-event index='2' markers='0110'/>"
      "<complex-event><simple-event index='1' value='2'/><simple-event index='15' value='2' "
      "given='true'/></complex-event>";
  EXPECT_THAT(read_all(ksudoku_file(plain, history)), ElementsAre(":0000:x:1+2.4.4.........2:::"));
  EXPECT_THAT(read_all(ksudoku_file(plain, "<simple-event index='16' value='1'/>")),
              ElementsAre(HasSubstr("'16' is not")));
  EXPECT_THAT(read_all(replaced(ksudoku_file(plain), "b__e", "b__f")), ElementsAre(HasSubstr("have 'f'")));
  EXPECT_THAT(read_all(replaced(ksudoku_file(plain), "</game>", "")), ElementsAre(HasSubstr("not well-formed")));
}

TEST(KSudoku, HasItsOwnHousesOrIsRefused) {
  const std::string blocks = "<sudokugroups at='0' withblocks='1'/>";
  const std::string lines = "<sudokugroups at='0' withblocks='0'/>";
  const auto geometry = [](const std::string& parts) { return geometry_of(ksudoku_file(custom_graph(parts))); };
  EXPECT_EQ(geometry(blocks), "classic");
  EXPECT_EQ(geometry(lines), "latin");
  EXPECT_EQ(geometry(blocks + "<clique>12 9 6 3</clique><clique>0 5 10 15 </clique>"), "classic+diagonals");
  EXPECT_EQ(geometry(blocks + "<clique>0 3 12 15</clique>"), "classic+houses:r1c1,r1c4,r4c1,r4c4");
  EXPECT_EQ(
      geometry(
          lines +
          "<clique>0 1 2 4</clique><clique>3 6 7 11</clique><clique>5 8 9 12</clique><clique>10 13 14 15</clique>"),
      "jigsaw:1112132233423444");
  for (const auto& [graph, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {custom_graph(blocks + "<cage operator='4' value='3' size='2'>0 1</cage>", "KillerSudoku"),
            "'KillerSudoku' has cages"},
           {custom_graph(lines, "Mathdoku"), "'Mathdoku' has cages"},
           {custom_graph(blocks + blocks, "TinySamurai", 10), "'TinySamurai' is not one square grid"},
           {custom_graph(blocks + "<roxdokugroups at='0'/>"), "is not one square grid"},
           {"<graph order='4' type='roxdoku' specific-type='Roxdoku'/>", "'Roxdoku' is not one square grid"}}) {
    EXPECT_THAT(read_all(ksudoku_file(graph)), ElementsAre(HasSubstr(cause)));
  }
}

TEST(BenchmarkInstances, HaveMinusOneForABlank) {
  const std::string numbers = each_cell(rows(kExample, 9, "\t\n", "\t"), "{}", "-1");
  EXPECT_THAT(read_all(fmt::format("3\n1\n{0}3\n1\n{0}", numbers)), ElementsAre(kExample, kExample));
  EXPECT_THAT(read_all("3\n1\n" + numbers.substr(numbers.find('\n') + 1)), ElementsAre("1: 8 rows, expected 9"));
  const std::string square = "order 4\n   0  -1  -1   3\n  -1   3  -1  -1\n  -1  -1  -1  -1\n  -1  -1   1  -1\n";
  EXPECT_THAT(read_all(square), ElementsAre("1..4.4........2."));
  EXPECT_EQ(geometry_of(square), "latin");
  EXPECT_THAT(read_all(square + "-1 -1 -1 -1"), ElementsAre("1: 5 rows, expected 4"));
  EXPECT_THAT(read_all(replaced(square, "  3", "  4")), ElementsAre("1: row 1 has 4, expected 0 to 3 or -1"));
  EXPECT_THAT(read_all("order 4\n0 1 2 3\n1 2 3 0\n2 3 0 1\n3 0 1 2"), ElementsAre("1234234134124123"));
  EXPECT_THAT(read_all("order 40\n-1 -1\n-1 -1"), ElementsAre(HasSubstr("not 40")));
  EXPECT_THAT(read_all("Order 9\n" + rows(with_blank(kExample, '0'), 9, "\n", " ")), ElementsAre(kExample));
}

TEST(SimpleSudoku, HasMovesBelowItsGrid) {
  const std::string grid = digit_grid(position_of(kExample).geometry(), position_of(kExample).givens());
  EXPECT_THAT(read_all(fmt::format("{0}\n\nI017\nE02002\n\n{0}", grid)), ElementsAre(kPlayed, kExample));
  for (const auto& [moves, cause] : {std::pair{"I817", "'I817' is not a move"},
                                     {"I017\nE0202", "'E0202' is not a move"},
                                     {"E0109", "'E0109' is not a move"},
                                     {"\nI0814", "'I0814' is not a move"},
                                     {"I004", "I004 changes the digit in r1c1"},
                                     {"E01007\nI017", "r1c2=7 is both filled in and deleted"}}) {
    EXPECT_THAT(read_all(grid + moves), ElementsAre(HasSubstr(cause)));
  }
  for (const std::string& below : {grid, rows(kExample, 9, "\n")}) {
    EXPECT_THAT(read_all(fmt::format("I017\n{0}\nI017\n{0}E0109\n{0}", below)),
                ElementsAre(kExample, kExample, kExample));
  }
  EXPECT_THAT(read_all(kExample + "\n\nI017"), ElementsAre(kExample, "3: 'I017' is not a puzzle"));
}

TEST(ThreeGrids, AreOnePosition) {
  const Position played = position_of(kPlayed);
  ASSERT_EQ(played.candidates(2).size(), 1);
  const std::string givens = digit_grid(played.geometry(), played.givens()) + "\n\n";
  const std::string values = digit_grid(played.geometry(), played.filling()) + "\n\n";
  const std::string all = givens + values + candidate_grid(played) + '\n';
  EXPECT_THAT(read_all(all + all), ElementsAre(kPlayed, kPlayed));
  const std::string struck = ":0000:x:" + kExample + ":213::";
  EXPECT_THAT(read_all(givens + candidate_grid(position_of(struck))), ElementsAre(struck));
  // Grids that are not of one puzzle, or have no candidates, stay apart.
  EXPECT_THAT(read_all(givens + values), ElementsAre(kExample, cells_line(played.filling())));
  EXPECT_EQ(read_all(givens + candidate_grid(position_of(kFourSolutions))).size(), 2);
}

TEST(QQWing, PrintsSolutionsStepsAndTimesThatAreNoPuzzles) {
  const std::string remarks = "1. Round: 1 - Mark given (Row: 1 - Column: 1 - Value: 3)\n\nTime: 0.5 milliseconds\n";
  const std::vector<std::string> outputs = {kExample + '\n' + kExampleSolution + '\n',
                                            kExample + '\n' + kExampleSolution + '\n' + remarks,
                                            rows(kExample, 9, "\n") + '\n' + rows(kExampleSolution, 9, "\n") + '\n'};
  for (const std::string& one : outputs) {
    EXPECT_THAT(read_all(fmt::format("{0}{0}{0}3 puzzles solved in 0.004 seconds.\n", one)),
                ElementsAre(kExample, kExample, kExample))
        << one;
  }
  const std::string clashing = "33" + kExampleSolution.substr(2);
  const std::string nearly = '.' + kExampleSolution.substr(1);
  for (const auto& [first, second] : {std::pair{kExample, clashing},
                                      {kFourSolutions, kExampleSolution},
                                      {nearly, kExampleSolution},
                                      {kExampleSolution, kExampleSolution},
                                      {std::string(81, '.'), kExampleSolution}}) {
    EXPECT_THAT(read_all(fmt::format("{0}\n{1}\n{0}\n{1}\n", first, second)),
                ElementsAre(first, second, first, second));
  }
}

TEST(QQWing, IsNotEveryListWithASolution) {
  for (const auto& [format, count] : {std::pair{"{0}\n{1}\n", 1},
                                      {"{0}\n{1}\n{0}\n", 3},
                                      {"{0}\n{1}\n{0}\n{0}\n{1}\n", 5},
                                      {"{0}\n{0}\n{0}\n{1}\n", 4},
                                      {"{2}\n{1}\n", 2},
                                      {"{0} 7.1\n{1}\n", 2},
                                      {"Mine\n{0}\n{1}\n", 2}}) {
    EXPECT_THAT(read_all(fmt::format(fmt::runtime(format), kExample, kExampleSolution, with_blank(kExample, '0'))),
                testing::AllOf(testing::SizeIs(count), testing::Each(testing::AnyOf(kExample, kExampleSolution))))
        << format;
  }
}

TEST(VariantFormats, AreNotSeenInIdsAndTitles) {
  for (const char* format :
       {"d9b1c2e3f4a5b6c7d8e9f0a1b2c3d4e5,{}", "s9bkq2e3f4a5z6c7d8e9f0a1b2c3d4e5,{}",
        R"({{"id": "b9b1c2e3f4a5b6c7d8e9f0a1b2c3d4e5", "data": "{}"}})", "9x9:easy\n{}", "3x3:level1\n{}"}) {
    EXPECT_THAT(read_all(fmt::format(fmt::runtime(format), kExample)), ElementsAre(kExample)) << format;
  }
}

TEST(VariantFormats, AreOnlyNotesBesideCellsIfTheyDoNotRead) {
  for (const char* format : {"{} https://f-puzzles.com/?load=N4Igzglg", "3x3:{}", "9x9:{}"}) {
    for (const char blank : std::string_view(".0_x")) {
      EXPECT_THAT(read_all(fmt::format(fmt::runtime(format), with_blank(kExample, blank))), ElementsAre(kExample))
          << format;
    }
  }
}

TEST(CorpusReader, ReadsOrRefusesTheFilesOfOtherPrograms) {
  KEMPE_NEEDS_SHARED("inputs/faults");
  const auto read = [](const std::string& name) { return read_all(read_file(shared_path("inputs/faults/" + name))); };
  const std::string puzzle = "....531..2..7......8......9......4...12.4.38.5........9546.......3..8.....82...1.";
  for (const char* name : {"qqwing-with-solution.txt", "qqwing-timer.csv", "sudokuwiki-s9b.txt", "sudokuwiki-162.txt",
                           "gnome.save", "ksudoku.xml", "minus-one-blanks.txt", "inner-bars-space-blanks.txt",
                           "iss.txt", "solo-id.txt", "f-puzzles.json", "f-puzzles-link.txt"}) {
    EXPECT_THAT(read(name), ElementsAre(puzzle)) << name;
  }
  EXPECT_THAT(read("backticks.txt"), ElementsAre(":0000:x:" + puzzle + "::::marks"));
  EXPECT_THAT(read("qwh.pls"), ElementsAre("1.34.23.51.45.24.12.51..4"));
  EXPECT_THAT(read("version-5.opensudoku"), testing::Each(":0000:x:3+1" + kExample.substr(2) + ":::"));
  EXPECT_EQ(read("cells-colon-deletions.txt"), read("blames-right-digit.txt"));
  EXPECT_EQ(read("three-grids.txt"), read("progress.ss"));
  EXPECT_EQ(position_of(read("progress.ss").front()).deleted().size(), 8);
  for (const auto& [name, cause] : {std::pair{"digits-0-8.txt", "--alphabet"}, {"dropped-cage.json", "'cages'"}}) {
    EXPECT_THAT(read(name), ElementsAre(HasSubstr(cause))) << name;
  }
}

}  // namespace
}  // namespace kempe::test
