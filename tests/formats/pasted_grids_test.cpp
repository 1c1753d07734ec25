// Grids as people paste them and programs save them.

#include <regex>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "support/puzzle_texts.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kTight = rows(kExample, 9, "\n");
const std::string kSpaced = rows(kExample, 9, "\n", " ");
const std::string kCommas = rows(kExample, 9, "\n", ",");
const std::string kSheet = replaced(kCommas, ".", "");

std::string drawn(const std::string& cells) {
  return digit_grid(position_of(cells).geometry(), position_of(cells).givens());
}

// Alone, and twice in a file.
void expect_example(const std::vector<std::string>& texts) {
  for (const std::string& text : texts) {
    EXPECT_THAT(read_all(text), ElementsAre(kExample)) << text;
    EXPECT_THAT(read_all(fmt::format("{0}\n\n{0}", text)), ElementsAre(kExample, kExample)) << text;
  }
}

TEST(PastedGrids, MayHaveLabels) {
  const std::string numbers = "    1 2 3   4 5 6   7 8 9\n";
  expect_example(
      {numbers + drawn(kExample), numbers + drawn(kExample) + numbers, numbers + kSpaced,
       numbers + each_line(drawn(kExample), "{3} {0}"), numbers + each_line(drawn(kExample), "{3} {0} {3}") + numbers,
       replaced(each_line(drawn(kExample), "{0} {3}"), "I", "J"),
       each_line(with_blank(drawn(kExample), ' '), "{1} {0}"), "  A B C D E F G H I\n" + each_line(kSpaced, "{1} {0}"),
       "   c1 c2 c3 c4 c5 c6 c7 c8 c9\n" + each_line(kSpaced, "r{1} {0}"),
       "  123456789\n" + each_line(kTight, "{3} {0}"), each_line(kTight, "Row {1}: {0}"), each_line(kTight, "{1}. {0}"),
       ",0,1,2,3,4,5,6,7,8\n" + each_line(kSheet, "{2},{0}"), "A,B,C,D,E,F,G,H,I\n" + kSheet,
       "0,1,2,3,4,5,6,7,8\n" + with_blank(kCommas, '0'),
       replaced("row,c1,c2,c3,c4,c5,c6,c7,c8,c9\n" + each_line(kSheet, "r{1},{0}"), ",", "\t"),
       "| | | | | | | | | |\n|:-:|:-:|:-:|\n" + each_line(replaced(kSheet, ",", " | "), "| {0} |")});
}

TEST(PastedGrids, KeepRowsAndColumnsThatOnlyLookLikeLabels) {
  std::string counted = "123456789" + std::string(72, '.');
  for (int row = 1; row < 9; ++row) counted[9 * row] = static_cast<char>('1' + row);
  for (const std::string& grid : {rows(counted, 9, "\n", " "), rows(counted, 9, "\n"), drawn(counted)}) {
    EXPECT_THAT(read_all(grid, "latin"), ElementsAre(counted)) << grid;
    EXPECT_THAT(read_all(grid + grid, "latin"), ElementsAre(counted, counted)) << grid;
    for (const std::string& other : {kSpaced, '\n' + kSpaced, drawn(kExample)}) {
      EXPECT_THAT(read_all(grid + other, "latin"), ElementsAre(counted, kExample)) << grid << other;
    }
  }
  EXPECT_THAT(read_all(each_line(kSpaced, "{3} {0}").replace(42, 2, "")), ElementsAre(HasSubstr("line 3 has 8 cells")));
}

TEST(PastedGrids, MayComeFromSpreadsheets) {
  const std::string empty = ",,,,,,,,,,\n";
  expect_example({each_line(kSheet, "{0},"), each_line(with_blank(kCommas, '0'), "{0},"), each_line(kSheet, ",{0},,"),
                  "My puzzle" + empty + empty + each_line(kSheet, ",{0},") + empty, "sep=,\n" + kSheet,
                  each_cell(kCommas, "{}.0", ""), each_cell(kCommas, "{}.0", "0.0"), each_cell(kCommas, "{}.0", "NaN"),
                  each_cell(replaced(kCommas, ",", ";"), "{},00", ""), each_cell(kCommas, "\"{}\"", "\"\""),
                  each_cell(kSpaced, "{}.000e+00", "0.000e+00"), replaced(rows(kExample, 81, "\n", ","), ".", "")});
  // With an empty first column, the spare field may be at either end.
  const std::string cells = '.' + std::string(79, '.') + '9';
  EXPECT_THAT(read_all(each_line(replaced(rows(cells, 9, "\n", ","), ".", ""), "{0},")),
              ElementsAre(HasSubstr("empty ones at both ends")));
  EXPECT_THAT(read_all(each_cell(kCommas, "{}.0", "").replace(0, 3, "3.5")), ElementsAre(HasSubstr("1: ")));
}

TEST(PastedGrids, MayComeFromForumsAndPrograms) {
  const std::string lists = each_line(with_blank(kCommas, '0'), " [{0}],");
  expect_example({"Code: Select all\n[CODE]" + drawn(kExample) + "[/CODE]",
                  "<pre>" + kSpaced + "</pre>",
                  "[code=text]" + kExample + "[/code]",
                  each_line(drawn(kExample), "> {0}"),
                  each_line(drawn(kExample), "{0}   <- row {1}"),
                  replaced(kSpaced, " ", "&nbsp;"),
                  replaced(kSpaced, " ", "\u202F"),
                  replaced(kSpaced, " ", "\xA0"),
                  replaced(kSpaced, ".", "\u2013"),
                  each_line(rows(rows(with_blank(kExample, ' '), 3, "|"), 12, "\n"), "|{0}"),
                  rows(kExample, 9, "/"),
                  "12.\n" + kTight,
                  "2026-12-25\n" + kTight,
                  "49151\n" + kExample,
                  "*****\n" + kTight,
                  kExample + "#name",
                  "grid = [\n" + lists + "]",
                  "int grid[9][9] = {" + replaced(replaced(lists, "[", "{"), "]", "}") + "};",
                  "array([" + each_line(each_cell(kCommas, "{}.", "0."), "[{0}],") + "])",
                  each_line(each_cell(kCommas, "'{}'", "None"), "[{0}],"),
                  "See https://example.org/play?" + kExample,
                  "https://example.org/#" + kExample,
                  "[url=https://example.org/?a=1&amp;bd=" + replaced(kExample, ".", "%2E") + "]this[/url]"});
}

TEST(PastedGrids, MayBeStyledOrStandInASentence) {
  const std::string zeros = with_blank(kExample, '0');
  const std::string fields = replaced(kCommas, ",", " | ");
  expect_example(
      {each_cell(kSpaced, "[b][color=red]{}[/color][/b]", "."), each_cell(kTight, "<span>{}</span>", "."),
       each_cell(kSpaced, "\x1B[1;31m{}\x1B[0m", "."), replaced(kSpaced, ".", "\u2B1C"),
       each_line(each_cell(fields, "**{}**", " "), "| {0} |"), each_line(each_cell(fields, "{}  ", "   "), "| {0} |"),
       "Try " + zeros + '.', "Try " + kExample + '!', "Is it " + kExample + '?', "**" + kExample + "**",
       fmt::format("[{0}](https://example.org/?{0})", zeros), each_line(kTight, "  '{0}',"),
       each_line(with_blank(kCommas, '0'), "  - [{0}]"), "9x9\n" + kSpaced, "9 9\n" + kSpaced, "10:45\n\n" + kSpaced,
       kExample + "\nCan anyone solve it?", kExample + "\nNumber of Givens: 24\nDifficulty: Expert"});
  // Here the full stop may be a blank.
  EXPECT_THAT(read_all("Try " + kExample + '.'), ElementsAre("1: 82 cells, expected 81"));
}

TEST(PastedGrids, MayPointAtTheirMarks) {
  const std::string grid = candidate_grid(position_of(kExample));
  ASSERT_THAT(grid, HasSubstr(" 127 "));
  ASSERT_THAT(read_all(grid), ElementsAre(testing::EndsWith(":marks")));
  for (const char* marks : {" *127 ", " 127* ", " #127 ", " a127 ", " (127) ", " 12-7 ", " 1+27 "}) {
    EXPECT_EQ(read_all(replaced(grid, " 127 ", marks)), read_all(grid)) << marks;
  }
  EXPECT_THAT(read_all(each_cell(kSpaced, "{}", "-1")), ElementsAre(HasSubstr("r1c2 is '-1'")));
}

TEST(PastedGrids, AreNotMistakenForTitlesWhenBroken) {
  EXPECT_THAT(read_all(with_blank(kSpaced, '~') + '\n' + kExample),
              ElementsAre(HasSubstr("1: the grid has '~'"), kExample));
  EXPECT_THAT(read_all(kExample.substr(0, 30) + " my first one\n\n" + kExample),
              ElementsAre(HasSubstr("1: "), kExample));
  EXPECT_THAT(read_all("<tr>" + each_cell(kExample.substr(0, 9), "<td>{}</td>", "<td></td>") + '\n' + kExample),
              ElementsAre(HasSubstr("1: a grid in HTML"), kExample));
  const std::string frame = drawn(kExample);
  EXPECT_THAT(read_all(std::string(frame).erase(26, 26) + frame), ElementsAre(HasSubstr("8 rows"), kExample));
  EXPECT_THAT(read_all("N/A" + kSheet.substr(1)), ElementsAre(HasSubstr("line 1 does not read as a row")));
  EXPECT_THAT(read_all(kExample + "\nPuzzle 2: lost"), ElementsAre(kExample, HasSubstr("2: ")));
}

TEST(PastedGrids, AreReportedOnceIfTheirBlankIsUnknown) {
  const std::string large = rows("12345678........" + std::string(224, '.') + "........9ABCDEFG", 16, "\n", " ");
  for (const char* blank : {"\u25CB", "\u25A0", "\u3007", "o", "@"}) {
    for (const std::string& grid : {kTight, kSpaced, kCommas, drawn(kExample), large}) {
      const std::string odd = replaced(grid, ".", blank);
      const auto error = HasSubstr(fmt::format("'{}'", blank));
      EXPECT_THAT(read_all(fmt::format("{0}{0}\n{1}", odd, kExample)), ElementsAre(error, error, kExample)) << odd;
    }
  }
  const std::string figures = "| sets | 235 | 12 |\n| asks | 109 | 31 |\n| sees | 751 | 17 |\n| sums | 225 | 10 |\n\n";
  expect_example({figures + kSpaced, "~~~~~~~~~\n" + kTight, "\u25CB\u25CB 1 \u25CB\u25CB\n" + kSpaced});
}

TEST(PastedGrids, NameACharacterThatIsNoCell) {
  const auto error = ElementsAre(HasSubstr("has '\u00E9', which is neither"));
  EXPECT_THAT(read_all(std::string(kExample).replace(5, 1, "\u00E9")), error);
  EXPECT_THAT(read_all(std::string(kTight).replace(42, 1, "\u00E9")), error);
  EXPECT_THAT(read_all(std::string(kSpaced).replace(38, 1, "\u00E9")), error);
}

TEST(PastedGrids, InHtmlAreReportedOnce) {
  for (const char* end : {"", "\n"}) {
    const std::string cells = each_cell(kTight, "<td>{}</td>!", "<td>&nbsp;</td>!");
    const std::string table = "<table>\n" + replaced(each_line(cells, "<tr>!{0}</tr>"), "!", end) + "</table>\n";
    EXPECT_THAT(read_all(table + kExample), ElementsAre(HasSubstr("a grid in HTML"), kExample)) << table;
  }
  const std::string row = "<tr>\n<td>1</td>\n<td>" + kExample + "</td>\n<td>Hard</td>\n</tr>\n";
  EXPECT_THAT(read_all("<table>\n" + row + row + "</table>"), ElementsAre(kExample, kExample));
}

TEST(PastedGrids, MayBeLatex) {
  const std::string fields = replaced(kCommas, ",", " & ");
  const std::string empty = each_cell(fields, "{}", "");
  const auto tabular = [](const std::string& body) {
    return "\\begin{tabular}{|ccc|ccc|ccc|}\n\\hline\n" + body + "\\end{tabular}\n";
  };
  expect_example(
      {tabular(each_line(empty, R"({0} \\ \hline)")), tabular(each_line(empty, "{0}\\\\\n\\hline\\hline")),
       tabular(each_line(each_cell(fields, "\\textbf{{{}}}", "$\\cdot$"), "  {0} \\\\")),
       tabular(each_line(each_cell(replaced(fields, " ", ""), "{{\\bf {}}}", "~"), R"(\hline {0}\\)")), empty,
       "\\begin{sudoku}\n" + each_line(with_blank(replaced(kCommas, ",", "|"), ' '), "|{0}|.") + "\\end{sudoku}\n"});
  expect_example(
      {each_line(each_cell(fields, "\\textcolor{{red}}{{{}}}", "\\cellcolor{gray!20}"), R"({0} \\ \cline{{1-9}})")});
  const std::string open = std::string(9, '.') + kExample.substr(9, 63) + std::string(9, '.');
  const std::string open_fields = each_cell(replaced(rows(open, 9, "\n", ","), ",", " & "), "{}", "");
  EXPECT_THAT(read_all(tabular(each_line(open_fields, "{0}\\\\\n\\hline"))), ElementsAre(open));
}

TEST(PastedGrids, AreReportedIfTheirLatexIsNotKnown) {
  const std::string fields = replaced(kCommas, ",", " & ");
  std::vector<std::string> expected;
  for (int line = 1; line <= 9; ++line) {
    expected.push_back(fmt::format("{}: this row has LaTeX that is not understood", line));
  }
  expected.push_back(kExample);
  for (const std::string& grid : {each_line(each_cell(fields, "\\circled{{{}}}", ""), R"({0} \\)"),
                                  each_line(each_cell(fields, "{}", ""), R"({0} \\ % a remark)")}) {
    EXPECT_EQ(read_all(grid + kExample), expected) << grid;
  }
  EXPECT_THAT(read_all("Name & Givens & Rating & Year & Steps & Time \\\\\n" + kExample), ElementsAre(kExample));
}

TEST(PastedGrids, AreNotShiftedBetweenEmptyRowsOfASheet) {
  const std::string empty = ",,,,,,,,\n";
  EXPECT_THAT(read_all(empty + kSheet + empty + kSheet), ElementsAre(kExample, kExample));
  EXPECT_THAT(read_all(empty + kSheet.substr(kSheet.find('\n') + 1) + empty + kSheet),
              ElementsAre(HasSubstr("empty ones at both ends"), kExample));
}

TEST(PastedGrids, MayHaveLostTheEmptyFieldsAtTheEndsOfRows) {
  const std::string trimmed = std::regex_replace(kSheet, std::regex(",+\n"), "\n");
  ASSERT_NE(trimmed, kSheet);
  expect_example({trimmed, replaced(trimmed, ",", "\t"), replaced(trimmed, ",", ";")});
  EXPECT_THAT(read_all("1,,3\n,2,,,4,,,8\n,,4\n3,,,,2,,,7\n,1\n5\n6\n7\n"),
              ElementsAre("1.3......2..4..8..4.....3...2..7.1......5.......6.......7......."));
  // Where other rows keep theirs, a short row may have lost any field.
  EXPECT_THAT(read_all(std::string(kSheet).erase(1, 1)), ElementsAre(HasSubstr("line 1 has 8 cells")));
}

std::string beside(const std::string& left, const std::string& between, const std::string& right) {
  const std::vector<std::string_view> lefts = split(left, "\n");
  const std::vector<std::string_view> rights = split(right, "\n");
  std::string text;
  for (std::size_t at = 0; at + 1 < lefts.size(); ++at) text += fmt::format("{}{}{}\n", lefts[at], between, rights[at]);
  return text;
}

TEST(PastedGrids, MayStandSideBySide) {
  const std::string other(kExample.rbegin(), kExample.rend());
  const std::string other_sheet = replaced(rows(other, 9, "\n", ","), ".", "");
  for (const std::string& text : {
           beside(kTight, " ", rows(other, 9, "\n")),
           beside(kSpaced, "    ", rows(other, 9, "\n", " ")),
           "Before     After\n" + beside(drawn(kExample), "   ", drawn(other)),
           beside(kSheet, ",", other_sheet),
           beside(kSheet, ",,", other_sheet),
       }) {
    EXPECT_THAT(read_all(text), ElementsAre(kExample, other)) << text;
    EXPECT_THAT(read_all(text + text), ElementsAre(kExample, other, kExample, other)) << text;
  }
  EXPECT_THAT(read_all(beside(beside(kSpaced, "  ", kSpaced), "  ", kSpaced)),
              ElementsAre(kExample, kExample, kExample));
  const std::string marks = candidate_grid(position_of(kExample));
  EXPECT_EQ(read_all(beside(marks, "  ", marks)), read_all(marks + marks));
}

TEST(PastedGrids, AreNotCutOutOfWiderOnes) {
  const std::string pair = beside(kSpaced, "  ", kSpaced);
  const std::string labels = "1 2 3 4 5 6 7 8 9\n";
  for (const std::string& text : {beside(kTight, "", kTight), beside(labels, "  ", labels) + pair,
                                  pair.substr(pair.find('\n') + 1), replaced(pair, "9", "A")}) {
    EXPECT_THAT(read_all(text), ElementsAre(HasSubstr("expected 18 rows"))) << text;
  }
}

TEST(PastedGrids, ReportRegionsThatStandAboveTheirPuzzle) {
  std::string regions;
  for (int cell = 0; cell < 81; ++cell) regions += static_cast<char>('a' + cell / 27 * 3 + cell % 9 / 3);
  for (const std::string& above : {rows(regions, 9, "\n"), "Layout\n" + rows(regions, 9, "\n", " ")}) {
    EXPECT_THAT(read_all(above + kTight), ElementsAre(HasSubstr("no puzzle took them"), kExample)) << above;
  }
}

TEST(PastedGrids, KeepTheProgressOfSavedGames) {
  const std::string placed = ":0000:x:3+7" + kExample.substr(2) + ":::";
  const std::string sdk = "[Puzzle]\n" + kTight + "[State]\n37" + kTight.substr(2) + "[PencilMarks]\n" + kSheet;
  EXPECT_THAT(read_all(sdk + sdk), ElementsAre(placed, placed));
  EXPECT_THAT(read_all("[Puzzle]\n" + kTight + "[State]\n4" + kTight.substr(1)),
              ElementsAre("2: [State] changes the given in r1c1"));
  EXPECT_THAT(read_all("[Puzzle]\n" + kTight.substr(10) + "[State]\n" + kTight), ElementsAre(HasSubstr("2: 8 rows")));
  EXPECT_THAT(read_all("1 u2 3 4\n34 34 12 12\n2 1 4 3\n34 3 12 12\n"), ElementsAre(":0000:x:1+234....2143.3..:::"));
  const std::string saved = each_cell(kExample, "{}|0|0|", "0|0|1|").replace(6, 1, "7");
  EXPECT_THAT(read_all(fmt::format("<opensudoku>\n<game created=\"1\" data=\"version: 3&#10;{}\"\n note=\"a b\"/>\n"
                                   "<game data=\"123\"/><game\n data='{}'/></opensudoku>",
                                   saved, kExample)),
              ElementsAre(placed, "4: 3 cells, expected 81", kExample));
}

TEST(OpenSudoku, IsReadAsXmlAndAFaultSpoilsOneGame) {
  expect_example({fmt::format(R"(<game note='a > b, data="1"' data = "&#x33;{}"></game>)", kExample.substr(1)),
                  fmt::format("<name>Tom & Jerry</name><game cells_data='{}'/>", kExample),
                  fmt::format("<game\n data=\"version: 1\n{}\"\n/>", each_cell(kExample, "{}|0|0|", "0|0|1|"))});
  EXPECT_THAT(read_all(fmt::format("<game data=\"{0}/>\n<game\n data='{0}'/><game\n data='{0}'/>", kExample)),
              ElementsAre(HasSubstr("1: the game's tag is not closed"), kExample, kExample));
}

TEST(JsonPuzzles, AreFoundInAnyLayout) {
  const auto listed = [](const std::string& cells, const std::string& between) {
    const std::string text = rows(cells, 9, "],[", between);
    return "[[" + text.substr(0, text.size() - 2) + "]";
  };
  const std::string nested = with_blank(listed(kExample, ","), '0');
  const std::string strings = rows(kExample, 9, "\",\"");
  expect_example({nested, with_blank(listed(kExample, ",\n"), '0'), each_cell(listed(kExample, ","), "{}", "null"),
                  each_cell(listed(kExample, ","), "\"{}\"", "\"\""), each_cell(listed(kExample, ","), "{}.0", "0.0"),
                  '[' + rows(with_blank(kExample, '0'), 81, "]", ",\n"),
                  "[\"" + strings.substr(0, strings.size() - 2) + "]",
                  fmt::format("{{\n \"solution\": \"{}\",\n \"Puzzle\": \"{}\",\n \"level\": \"hard\"\n}}",
                              kExampleSolution, kExample),
                  fmt::format(R"({{"new": {{"grids": [{{"value": {}, "solution": {}}}], "count": 1}}}})", nested,
                              listed(kExampleSolution, ",")),
                  fmt::format(R"({{"puzzle": 12, "clues": 24, "board": "{}"}})", rows(kExample, 9, "\\n")),
                  fmt::format(R"([["{}", "{}"]])", kExample, kExampleSolution)});
  EXPECT_THAT(read_all(fmt::format("[{0},{0},{0},{0},{0},{0},{0},{0},{0}]", nested)), testing::Each(kExample));
  EXPECT_THAT(
      read_all(fmt::format("{{\"all\": [\n{{\"grid\": \"123\"}},\n{{\"grid\": {}}},\n{{\"id\": 3}}]}}", nested)),
      ElementsAre("2: 3 cells, expected 81", kExample, "4: this JSON value holds no puzzle"));
  EXPECT_THAT(read_all(fmt::format("[\n{{\"quiz\": \"{0}\"}},\n{{\n\"quiz\": \"{0}\"\n}}\n]", kExample)),
              ElementsAre(kExample, kExample));
  EXPECT_THAT(read_all(R"({"puzzle": "1....2.....3.......4....5", "geometry": "latin"})"),
              ElementsAre("1....2.....3.......4....5"));
  EXPECT_THAT(read_all(std::string(100, '[')), ElementsAre("1: the JSON is nested deeper than 64"));
}

}  // namespace
}  // namespace kempe::test
