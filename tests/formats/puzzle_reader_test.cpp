#include "kempe/formats/puzzle_reader.hpp"

#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/formats/exact/house_list.hpp"
#include "kempe/formats/exact/library_line.hpp"
#include "kempe/formats/exact/marks_line.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "support/files.hpp"
#include "support/puzzle_texts.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(PuzzleReader, ReadsOnePuzzleHoweverItIsTyped) {
  const std::string drawn = digit_grid(position_of(kExample).geometry(), position_of(kExample).givens());
  std::string utf16 = "\xFF\xFE";
  for (const char symbol : rows(kExample, 9, "\r\n")) utf16 += {symbol, '\0'};
  for (const std::string& text : {with_blank(kExample, '0'),
                                  with_blank(kExample, 'x'),
                                  "\xEF\xBB\xBF  " + kExample + "  # a note\r\n\r\n",
                                  "My puzzles\n\n" + kExample + " ED=7.1/1.2/1.2",
                                  fmt::format("17,{},\"{}\"", kExampleSolution, kExample),
                                  kExample.substr(0, 40) + ' ' + kExample.substr(40),
                                  rows(kExample, 9, "\n"),
                                  rows(kExample, 9, "\r"),
                                  rows(kExample, 9, "\n\n", " "),
                                  rows(kExample, 9, " "),
                                  rows(kExample, 81, "", " "),
                                  rows(with_blank(kExample, '-'), 9, "\n"),
                                  rows(with_blank(kExample, ' '), 9, "\n", ";"),
                                  rows(kExample, 9, "\n", "\xC2\xA0"),
                                  drawn,
                                  with_blank(drawn, ' '),
                                  "[code]" + drawn + "[/code]",
                                  "```\n" + kExample + "\n```",
                                  '`' + drawn.substr(0, drawn.size() - 1) + '`',
                                  '`' + rows(kExample, 9, "\n").insert(89, "`"),
                                  utf16,
                                  ":0000:x:" + kExample + ":::"}) {
    EXPECT_THAT(read_all(text), ElementsAre(kExample)) << text;
  }
}

TEST(PuzzleReader, SaysWhatAFileIsIfItIsNoText) {
  const std::string rest = "\n123\n" + kExample;
  EXPECT_THAT(read_all("PK\3\4" + rest), ElementsAre(HasSubstr("1: the file is a spreadsheet")));
  EXPECT_THAT(read_all("\x1F\x8B" + rest), ElementsAre(HasSubstr("1: the file is compressed")));
  EXPECT_THAT(read_all("\xFF\xD8\xFF" + rest), ElementsAre(HasSubstr("1: the file is a picture")));
  EXPECT_THAT(read_all("PK's puzzles\n" + kExample), ElementsAre(kExample));
}

TEST(PuzzleReader, KeepsRowsThatAreAllBlank) {
  const std::string cells = std::string(9, '.') + kExample.substr(9, 63) + std::string(9, '.');
  for (const std::string& text :
       {rows(cells, 9, "\n"), rows(with_blank(cells, '-'), 9, "\n"), rows(with_blank(cells, ' '), 9, "\n", ",")}) {
    EXPECT_THAT(read_all(text), ElementsAre(cells)) << text;
  }
}

TEST(PuzzleReader, ReadsSeveralGridsAsSeveralPuzzles) {
  const std::string grid = rows(kExample, 9, "\n");
  EXPECT_THAT(read_all(grid + grid + "\nGrid 03\n" + grid), ElementsAre(kExample, kExample, kExample));
}

TEST(PuzzleReader, NamesLineAndCauseAndGoesOn) {
  const std::string typo = kExample.substr(0, 10) + 'k' + kExample.substr(11);
  EXPECT_THAT(read_all(kExample.substr(1) + '\n' + kExample + "\nhello\n" + typo + '\n' + kExample + "1\n" + kExample),
              ElementsAre("1: 80 cells, expected 81", kExample, "3: 'hello' is not a puzzle",
                          HasSubstr("4: r2c2 is 'k'"), "5: 82 cells, expected 81", kExample));
  EXPECT_THAT(read_all(kExample.substr(1) + ',' + kExampleSolution), ElementsAre("1: 80 cells, expected 81"));
  EXPECT_THAT(read_all(rows(kExample.substr(9), 9, "\n")), ElementsAre("1: 8 rows of 9 cells, expected 9 rows"));
  EXPECT_THAT(read_all(rows(kExample, 9, "\n").substr(1)), ElementsAre(HasSubstr("line 1 has 8 cells, expected 9")));
  EXPECT_THAT(read_all(""), ElementsAre("1: no puzzle found"));
  EXPECT_THAT(read_all(":0000:x:" + kExample + ":12::"), ElementsAre(HasSubstr("'12' is not a digit, a row")));
  EXPECT_THAT(read_all(":0000:x:" + kExample + ":311::"), ElementsAre(HasSubstr("both filled in and deleted")));
  EXPECT_THAT(read_all(kExample + '\n' + std::string(PuzzleReader::kLongestLine + 1, '.')),
              ElementsAre(kExample, HasSubstr("2: the line is longer")));
}

TEST(PuzzleReader, QuotesWhatWasWritten) {
  for (const std::string line : {"https://example.org/a?bd=%41#top", "one \u2013 [b]two[/b]"}) {
    EXPECT_THAT(read_all(fmt::format("{}\n{}", kExample, line)),
                ElementsAre(kExample, fmt::format("2: '{}' is not a puzzle", line)));
  }
  EXPECT_THAT(read_all("w o r d\nr dd w o\no w d r\nd r o w", "classic", "WORD"), ElementsAre(HasSubstr("is 'dd'")));
  EXPECT_THAT(
      [] {
        return GeometrySpec(
            "jigsaw:\xE9\xE9\xE9\xE9"
            "222233334444");
      },
      testing::ThrowsMessage<InputError>(HasSubstr("the label '\\xE9'")));
}

TEST(PuzzleReader, ReadsDeletionsAfterAColon) {
  const std::string placed = "3+7" + kExample.substr(2);
  for (const char* format : {"{}:213 413", "{}: 213 413::", ":{}:213 413", "Hard: {}:213 413", "7,{}:213 413,hard"}) {
    for (const std::string& cells : {kExample, placed}) {
      EXPECT_THAT(read_all(fmt::format(fmt::runtime(format), cells)), ElementsAre(":0000:x:" + cells + ":213 413::"))
          << format;
    }
  }
  EXPECT_THAT(read_all(placed + ":213"), ElementsAre(":0000:x:" + placed + ":213::"));
  EXPECT_THAT(read_all(kExample + ":213::"), ElementsAre(":0000:x:" + kExample + ":213::"));
  EXPECT_THAT(read_all(kExample + ":213 41"), ElementsAre(HasSubstr("'41' is not a digit")));
  EXPECT_THAT(read_all(":0000:x:" + kExample + ":213,413::"), ElementsAre(HasSubstr("'213,413' is not a digit")));
  for (const std::string& note : {std::string(":125"), std::string(": the end"), ":1:" + kExampleSolution}) {
    EXPECT_THAT(read_all(kExample + note), ElementsAre(kExample)) << note;
  }
}

TEST(PuzzleReader, TakesNoDigitZeroForABlank) {
  std::string lower = kExample;
  for (char& symbol : lower) symbol = symbol == '.' ? symbol : static_cast<char>(symbol - 1);
  const auto error = HasSubstr("--alphabet 0-8");
  EXPECT_THAT(read_all(fmt::format("{0}\n{0}\n{0}\n{1}\n", kExample, lower)),
              ElementsAre(kExample, kExample, kExample, error));
  EXPECT_THAT(read_all(rows(lower, 9, "\n", " ")), ElementsAre(error));
  EXPECT_THAT(read_all(replaced(rows(lower, 9, "\n", ","), ".", "")), ElementsAre(error));
  EXPECT_THAT(read_all("0..3.3....3.3..0"), ElementsAre(HasSubstr("--alphabet 0-3")));
  EXPECT_THAT(read_all(lower, "classic", "0-8"), ElementsAre(kExample));
  EXPECT_THAT(read_all("30" + kExample.substr(2)), ElementsAre(kExample));
}

TEST(PuzzleReader, ReadsEveryPuzzleOfALine) {
  EXPECT_THAT(read_all(fmt::format(R"(["{}", "{}"])", kExample, kFourSolutions)),
              ElementsAre(kExample, kFourSolutions));
  EXPECT_THAT(read_all(kExample + ' ' + kExampleStalled), ElementsAre(kExample));
  const std::string line = ":0000:x:" + kExample + ":712::";
  for (const std::string& text :
       {"1. " + line, line.substr(1), fmt::format(R"({{"puzzle":"{}","solutions":0}})", line), "7," + line}) {
    EXPECT_THAT(read_all(text), ElementsAre(line)) << text;
  }
  EXPECT_THAT(read_all(line + ' ' + line), ElementsAre(line, line));
}

TEST(PuzzleReader, NeverMakesAnotherPuzzleOfABrokenOne) {
  const std::string grid = rows(kExample, 9, "\n");
  EXPECT_THAT(read_all(with_blank(kExample, '~') + '\n' + kExample),
              ElementsAre(HasSubstr("is not a puzzle"), kExample));
  EXPECT_THAT(read_all(grid.substr(10) + '\n' + grid), ElementsAre(HasSubstr("8 rows"), kExample));
  EXPECT_THAT(read_all("7 " + kExample.substr(1)), ElementsAre("1: 80 cells, expected 81"));
  EXPECT_THAT(read_all("2024-1-15\n" + grid), ElementsAre(HasSubstr("10 rows")));
  EXPECT_THAT(read_all(rows(kExample, 9, "\n", " ").replace(14, 3, ". 58")), ElementsAre(HasSubstr("r1c9 is '58'")));
  const std::string small = "1.....2..3.....4";
  EXPECT_THAT(read_all(small + "\n1.....2..3.....5\n" + small), ElementsAre(small, HasSubstr("r4c4 is '5'"), small));
}

TEST(PuzzleReader, JoinsAWrappedLineOnlyWhereItIsNothingElse) {
  const auto wrapped = [](std::string text, std::size_t width) {
    for (std::size_t at = width; at < text.size(); at += width + 1) text.insert(at, "\n");
    return text + '\n';
  };
  for (const std::size_t width : {40, 72, 76, 80}) {
    const std::string text = wrapped(kExample, width);
    EXPECT_THAT(read_all(fmt::format("Hello\n{0}{0}", text)), ElementsAre(kExample, kExample)) << text;
    EXPECT_THAT(read_all(each_line(text, "> {0}")), ElementsAre(kExample)) << text;
  }
  const std::string marks = marks_line(position_of(kExample));
  for (const std::size_t width : {72, 81}) EXPECT_EQ(read_all(wrapped(marks, width)), read_all(marks));

  const std::string short_one = kExample.substr(1);
  const auto eighty = HasSubstr("80 cells, expected 81");
  EXPECT_THAT(read_all(fmt::format("1\n{}\n2\n{}\n", short_one, kExample)),
              ElementsAre(eighty, HasSubstr("1 cell"), kExample));
  EXPECT_THAT(read_all(fmt::format("{}\n{}\n7\n", kExample, short_one)),
              ElementsAre(kExample, eighty, HasSubstr("1 cell")));
}

TEST(PuzzleReader, TellsSmallPuzzlesFromTheRowsOfALargeOne) {
  const std::string small = "1..4.4....4.4..1";
  EXPECT_THAT(read_all(small + '\n' + small), ElementsAre(small, small));
  const std::string large = std::string(100, '.') + 'G' + std::string(155, '.');
  EXPECT_THAT(read_all(rows(large, 16, "\n")), ElementsAre(large));
  EXPECT_THAT(read_all(rows(std::string(256, '.'), 16, "\n"), "4x4"), ElementsAre(std::string(256, '.')));
  std::string numbers = rows(with_blank(large, '0'), 16, "\n", " ");
  EXPECT_THAT(read_all(numbers.replace(numbers.find('G'), 1, "16")), ElementsAre(large));
}

TEST(PuzzleReader, ReadsBackWhatIsWritten) {
  Random random(1);
  for (const auto& [spec, size] :
       {std::pair{"classic", 4}, {"latin", 5}, {"classic", 6}, {"classic", 9}, {"classic", 10}}) {
    const GeometryPtr geometry = GeometrySpec(spec).build(size);
    const Position puzzle = random_puzzle(geometry, random);
    const Position later = fixpoint(puzzle, "locked,subsets,full-house");
    EXPECT_TRUE(position_of(digit_grid(*geometry, puzzle.givens()), spec) == puzzle) << size;
    for (const Position& position :
         {puzzle, later, fixpoint(puzzle, "basics"), random_marks_puzzle(geometry, random)}) {
      EXPECT_TRUE(position_of(position_line(position), spec) == position) << position_line(position);
      EXPECT_TRUE(position_of(library_line(position), spec) == position) << library_line(position);
    }
    const Position marks = random_marks_puzzle(geometry, random);
    // A cell that is down to one mark reads back as a given.
    const Position settled = fixpoint(position_of(candidate_grid(marks), spec), "naked-single");
    EXPECT_EQ(candidate_grid(settled), candidate_grid(fixpoint(marks, "naked-single")));
  }
}

TEST(HouseFile, BecomesASpecThatStandsAlone) {
  std::istringstream file("\xEF\xBB\xBFversion 1\r\nlatin # rows and columns\r\n\r\ncorners: r1c1 r1c4, R4C1 r4c4\r\n");
  const GeometrySpec spec = read_houses(file);
  EXPECT_EQ(spec.name(), "latin+houses:r1c1,r1c4,r4c1,r4c4");
  EXPECT_EQ(GeometrySpec(spec.name()).build(4)->house_count(), 9);
  for (const auto& [text, cause] : {std::pair{"version 2", "line 1: this program reads"},
                                    {"# none", "no house"},
                                    {"r1c1 r1c2 r1c3 r1c4\nr2c1 r2c2", "line 2: 2 cells, expected 4"},
                                    {"r1c1 r1c2 r1c3 four", "line 1: 'four' is not a cell"}}) {
    std::istringstream bad(text);
    EXPECT_THAT([&] { return read_houses(bad); }, testing::ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST(CorpusReader, ReadsEverySampleAsTheSamePuzzle) {
  KEMPE_NEEDS_SHARED("inputs/same-puzzle");
  for (const auto& file : std::filesystem::directory_iterator(shared_path("inputs/same-puzzle"))) {
    const Position position = position_of(read_file(file));
    EXPECT_EQ(cells_line(position.has_marks() ? fixpoint(position, "all").filling() : position.givens()),
              position.has_marks() ? kExampleSolution : kExample)
        << file;
  }
}

// Gives a byte at a time, so that no line has ever arrived whole. Like a pipe, it tells if more is ready.
class Trickle : public std::streambuf {
 public:
  explicit Trickle(std::string text, bool is_late = false) : text_(std::move(text)), is_late_(is_late) {}

 private:
  std::streamsize showmanyc() override { return is_late_ ? 0 : static_cast<std::streamsize>(text_.size() - given_); }

  int_type underflow() override {
    if (given_ == text_.size()) return traits_type::eof();
    char* const next = &text_[given_++];
    setg(next, next, next + 1);
    return traits_type::to_int_type(*next);
  }

  std::string text_;
  bool is_late_;
  std::size_t given_ = 0;
};

std::vector<std::string> numbered_entries(std::streambuf&& buffer, const std::string& geometry) {
  std::istream stream(&buffer);
  PuzzleReader reader(stream, GeometrySpec(geometry));
  std::vector<std::string> entries;
  while (const auto entry = reader.next()) {
    entries.push_back(
        fmt::format("{} {}", entry->line, entry->position ? position_line(*entry->position) : entry->error));
  }
  return entries;
}

TEST(PuzzleReader, WaitsForNoRegionsButNamesThoseThatComeLate) {
  const std::string text = "1..4.4....4.4..1\r\n1112132233423444\r\n";
  EXPECT_THAT(numbered_entries(Trickle(text), "classic"), ElementsAre("1 1..4.4....4.4..1"));
  EXPECT_THAT(numbered_entries(Trickle(text, true), "2x2"),
              ElementsAre("1 1..4.4....4.4..1", HasSubstr("2 these are the regions")));
}

TEST(PlainLine, ReadsAsItWouldTheSlowWay) {
  const std::string tail = kExample.substr(1);
  std::vector<std::string> pieces = {
      "",
      "a title",
      "# a comment",
      tail,
      kExample + "1",
      kExample + " 7.1",
      kExample + ' ' + kFourSolutions,
      "\xEF\xBB\xBF" + kExample,
      kExample.substr(0, 80) + ':',
      kExample.substr(0, 40) + '\n' + kExample.substr(41),
      rows(kExample, 9, "\n"),
      "1..2............",
      std::string(81, '.'),
      std::string(81, '0'),
      "000111222000111222000111222333444555333444555333444555666777888666777888666777888",
      kExampleSolution};
  for (const char stray : {'-', '/', ':', 'x', 'A', '+', '\xB1'}) pieces.push_back(stray + tail);
  const std::vector<std::string> notes = {
      "ED=7.1/1.2/1.2",
      "--",
      "# a remark",
      "caf\xC3\xA9",
      ":0000:x:" + kFourSolutions + "::",
      kExample,
      kExampleSolution,
      kExampleSolution + ",3.5",
      "111222333111222333111222333444555666444555666444555666777888999777888999777888999",
      "diagonal=1",
      "antiknight=true",
      kExampleSolution + '.',
      kFourSolutions.substr(0, 71),
      kFourSolutions.substr(0, 72)};
  for (const std::string& note : notes) {
    for (const std::string& cells : {kExample, kExampleSolution, std::string(81, '.')}) {
      for (const char between : {' ', '\t', ',', ';', '|'})
        pieces.push_back(fmt::format("{}{}{}", cells, between, note));
    }
  }
  for (const std::string& piece : pieces) {
    const std::string text = fmt::format("{0}\n{1}\n{0}\n", kExample, piece);
    EXPECT_EQ(numbered_entries(std::stringbuf(text), "classic"), numbered_entries(Trickle(text), "classic")) << text;
  }
  Random random(1);
  for (int round = 0; round < 60; ++round) {
    std::string text;
    for (int line = 0; line < 12; ++line) {
      const std::string plain = with_blank(kExample, line % 2 == 0 ? '.' : '0');
      text += random.below(2) == 0 ? plain : pieces[random.below(static_cast<int>(pieces.size()))];
      if (line < 11 || round % 2 == 0) text += std::array{"\n", "\r\n", "\r"}[random.below(3)];
    }
    const std::string geometry = round % 10 == 0 ? "2x2" : "classic";
    EXPECT_EQ(numbered_entries(std::stringbuf(text), geometry), numbered_entries(Trickle(text), geometry)) << text;
  }
}

TEST(PlainLine, IsOfferedOnlyOnceItHasArrivedWhole) {
  std::istringstream stream(kExample + "\r\n" + kExample + "\r\n" + kFourSolutions + ",4 solutions\r\n" +
                            kExampleSolution);
  PuzzleReader reader(stream, GeometrySpec());
  EXPECT_EQ(reader.next_plain_cells(), std::nullopt);
  EXPECT_EQ(reader.next().value().line, 1);
  EXPECT_EQ(reader.next().value().line, 2);
  EXPECT_EQ(reader.next_plain_cells(), kFourSolutions);
  EXPECT_EQ(reader.next_plain_cells(), std::nullopt);
  EXPECT_EQ(reader.next().value().line, 4);
}

}  // namespace
}  // namespace kempe::test
