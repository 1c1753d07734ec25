// Lists and tables of one-line puzzles, with the fields that stand beside them.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/puzzle_texts.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(PuzzleLists, MayHaveHeadingsButHideNoBrokenRow) {
  EXPECT_THAT(read_all(fmt::format("Easy:\n{0}\nHard:\n{0}\n[Worse]\n{0}\n// the end", kExample)),
              ElementsAre(kExample, kExample, kExample));
  EXPECT_THAT(read_all(fmt::format("name,puzzle\nfirst,lost\nsecond,{0}\nname,puzzle\nthird,{0}", kExample)),
              ElementsAre("2: 'first,lost' is not a puzzle", kExample, kExample));
  EXPECT_THAT(read_all(fmt::format("quizzes,solutions\n#N/A,{0}\n{1},{0}\n{0},{0}", kExampleSolution, kExample)),
              ElementsAre("2: the row has a solution but no puzzle", kExample, kExampleSolution));
  const std::string small = "1..4.4....4.4..1";
  EXPECT_THAT(read_all(fmt::format("1,{0},2,3\n2,{0},4,5\n", small)), ElementsAre(small, small));
}

TEST(PuzzleTables, NeverGiveASolutionForItsPuzzle) {
  const auto table = [](const std::string& header, const std::string& puzzle) {
    return read_all(fmt::format("{}\n1,{},{}\n", header, puzzle, kExampleSolution));
  };
  const std::string header = "id,puzzle,solution";
  EXPECT_THAT(table("ID,PUZZLE,SOLUTION,CLUES,DIFFICULTY", kExample), ElementsAre(kExample));
  EXPECT_THAT(table(header, rows(kExample, 9, " ")), ElementsAre(kExample));
  EXPECT_THAT(table(header, "\"[" + rows(with_blank(kExample, '0'), 81, "]\"", ", ")), ElementsAre(kExample));
  EXPECT_THAT(table(header, "3.00001E+80"), ElementsAre(HasSubstr("2: a spreadsheet has rounded")));
  EXPECT_THAT(table("source,question,answer", ""), ElementsAre("2: the row has a solution but no puzzle"));
  EXPECT_THAT(table("", kExample.substr(0, 50)), ElementsAre(HasSubstr("2: 50 cells")));
  EXPECT_THAT(read_all(fmt::format("| Name | Puzzle |\n|---|---|\n| one | lost |\n| two | {} |", kExample)),
              ElementsAre(HasSubstr("3: "), kExample));
  std::string columns = "c0";
  for (int cell = 1; cell < 81; ++cell) columns += fmt::format(",c{}", cell);
  EXPECT_THAT(read_all(columns + '\n' + rows(kExample, 81, "\n", ",")), ElementsAre(kExample));
  EXPECT_THAT(read_all(fmt::format("{{\"data\": [[\n\"{}\",\n\"{}\"\n]]}}", kExample, kExampleSolution)),
              ElementsAre(kExample));
  EXPECT_THAT(read_all(fmt::format(R"({{"puzzle": {{"0": "{}", "1": null}}}})", kExample)),
              ElementsAre(kExample, "1: this JSON value holds no puzzle"));
}

TEST(PuzzleLists, HideNoBrokenPuzzleBesideAWholeOne) {
  const std::string cut = kExample.substr(0, 50);
  EXPECT_THAT(read_all(fmt::format("{0}\n{0}\n{0} {1}\n{1},{0}", kExample, cut)),
              ElementsAre(kExample, kExample, kExample, HasSubstr("3: 50 cells"), HasSubstr("4: 50 cells"), kExample));
  for (const std::string& note : {std::string(40, '-'), std::string("3141592653589793238462643383279502884197")}) {
    EXPECT_THAT(read_all(fmt::format("{} {}", kExample, note)), ElementsAre(kExample)) << note;
  }
}

TEST(NumberSigns, BeforeAPuzzleStartNoComment) {
  for (const char* format : {"Puzzle #5: {0}", "Sudoku # 5 {0}", "2024-01-02 #5 {0}", "#5 {0}", "#12: {0}", "#7,{0}",
                             "#7,Hard,{0}", "#7\t9.1\t{0}", "#12: Easter Monster {0}", "3,Puzzle #5,{0}",
                             "2,\"see #5\",{0}", "4,hard #classic,{0}", "{1},see #5,{0}"}) {
    const std::string line = fmt::format(fmt::runtime(format), kExample, kExampleSolution);
    EXPECT_THAT(read_all(fmt::format("{}\n{}", kExample, line)), ElementsAre(kExample, kExample)) << format;
  }
  EXPECT_THAT(read_all("name,puzzle\nSmall #1,1..4.4..2..3.3..\n"), ElementsAre("1..4.4..2..3.3.."));
  EXPECT_THAT(read_all(fmt::format("Puzzle #5: {:.80}", kExample)), ElementsAre("1: 80 cells, expected 81"));
}

TEST(NumberSigns, MayStartARowOfATable) {
  EXPECT_THAT(read_all(fmt::format("tag,level,puzzle\n#daily,1,{0}\n#2 of 9,1,{0}\n#3,1,lost\n", kExample)),
              ElementsAre(kExample, kExample, HasSubstr("4: ")));
  EXPECT_THAT(read_all(fmt::format("tag,puzzle\n# out,{0}\n#remark\nin,{0}\n", kExample)), ElementsAre(kExample));
  EXPECT_THAT(read_all(fmt::format("puzzle,tag\n#{0},out\n{0},in\n", kExample)), ElementsAre(kExample));
}

TEST(NumberSigns, StartACommentElsewhere) {
  const std::string other(kExample.rbegin(), kExample.rend());
  for (const char* format :
       {"#{1}\n{0}", "# {1}\n{0}", "# 5 {1}\n{0}", "#5 was {1}\n{0}", "{0} # like {1}", "{0} #5 {1}"}) {
    EXPECT_THAT(read_all(fmt::format(fmt::runtime(format), kExample, other)), ElementsAre(kExample)) << format;
  }
  for (const std::string& remark : {std::string(81, '-'), std::string("2024010212345678"), "unlike " + other}) {
    EXPECT_THAT(read_all(rows(kExample, 81, " # " + remark, " ")), ElementsAre(kExample)) << remark;
    EXPECT_THAT(read_all(rows(kExample, 9, " # " + remark + "\n")), ElementsAre(kExample)) << remark;
  }
}

TEST(PuzzleTables, MayHaveLineBreaksInQuotedFields) {
  const auto read = [](const char* format) {
    return read_all(fmt::format(fmt::runtime(format), kExample, rows(kExample, 9, "\n")));
  };
  for (const char* format : {
           "id,note,puzzle\n1,plain,{0}\n2,\"two\nlines\",{0}\n3,\"a \"\"hard\"\" one\n\nsee #5, or not\",{0}\n",
           "puzzle;note\r\n{0};plain\r\n{0};\"first\nsecond\"\r\n{0};\"first\nsecond; third\"\r\n",
           "id,puzzle,level\n1,\"{1}\",easy\n2,\"{1}\",hard\n3,{0},hard\n",
           "puzzle,note\n{0},\"never closed\n{0},plain\n{0},plain\n",
           "puzzle,note\n{0},\"closed by chance\n{0},plain\n{0},\"quoted\"\n",
       }) {
    EXPECT_THAT(read(format), ElementsAre(kExample, kExample, kExample)) << format;
  }
  EXPECT_THAT(read("note,puzzle\n\"two\nlines\",{0}\nshort,{0:.80}\n"),
              ElementsAre(kExample, "4: 80 cells, expected 81"));
}

}  // namespace
}  // namespace kempe::test
