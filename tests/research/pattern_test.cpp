#include "kempe/research/analysis/pattern.hpp"

#include <gtest/gtest.h>

#include "kempe/formats/diagram_reader.hpp"
#include "support/files.hpp"

namespace kempe {
namespace {

using enum PatternVerdict;

PatternVerdict verdict_of(const std::string& text, const std::string& geometry = "classic") {
  return judge_pattern(read_diagram(text, GeometrySpec(geometry))).verdict;
}

TEST(Pattern, TheTridagonIsImpossibleByItsParityAlone) {
  Diagram diagram = read_diagram(test::read_file(test::source_path("examples/tridagon.txt")));
  ASSERT_EQ(judge_pattern(diagram).verdict, kImpossible);
  EXPECT_EQ(pattern_core(diagram, kImpossible).size(), 12);
  // The other diagonal of block 9.
  std::swap(diagram.marks[60], diagram.marks[62]);
  std::swap(diagram.marks[78], diagram.marks[80]);
  EXPECT_NE(judge_pattern(diagram).verdict, kImpossible);
}

TEST(Pattern, ARectangleIsClosedOnlyIfEveryHouseKeepsItsDigits) {
  EXPECT_EQ(verdict_of("12 | 12\n12 | 12"), kClosed);
  EXPECT_EQ(verdict_of("12 | 12\n---\n12 | 12"), kOpen);
  EXPECT_EQ(verdict_of("12 . . 12\n. . . .\n. . . .\n12 . . 12", "latin"), kClosed);
  EXPECT_EQ(verdict_of("12 . . 12\n12 . . 12", "classic+diagonals"), kOpen);
}

TEST(Pattern, AnOpenPatternComesWithItsEscape) {
  const Diagram diagram = read_diagram("12 | 12\n12 | 123");
  const Judgement judgement = judge_pattern(diagram);
  ASSERT_EQ(judgement.verdict, kOpen);
  EXPECT_EQ(judgement.filling.back(), (Candidate{12, 2}));
  EXPECT_FALSE(is_closed_beyond_marks(diagram));
}

TEST(Pattern, AnAvoidableRectangleIsClosedOnlyBeyondItsMarks) {
  const Diagram diagram = read_diagram("1 | 2\n2 | 12");
  EXPECT_EQ(judge_pattern(diagram).verdict, kOpen);
  EXPECT_TRUE(is_closed_beyond_marks(diagram));
}

TEST(Pattern, FindsTheClosedPartOfALargerPattern) {
  const Diagram diagram = read_diagram("12 . . | 12 34\n12 . . | 12 .");
  const Judgement judgement = judge_pattern(diagram);
  ASSERT_EQ(judgement.verdict, kClosed);
  EXPECT_EQ(pattern_core(diagram, kClosed), (std::vector<Cell>{0, 3, 9, 12}));
  const PatternEntries entries = pattern_entries(diagram, judgement);
  EXPECT_EQ(entries.entry, std::nullopt);
  EXPECT_EQ(entries.contains, std::vector<std::string>{"4-2-1"});
}

TEST(Pattern, SevenCellsCanBeClosedButTheirFillingsHoldRectangles) {
  const Diagram diagram = read_diagram("12 | .  | 12\n13 | 23 | 12\n23 | 23 | .");
  const Judgement judgement = judge_pattern(diagram);
  ASSERT_EQ(judgement.verdict, kClosed);
  EXPECT_EQ(pattern_core(diagram, kClosed), diagram.cells());
  const PatternEntries entries = pattern_entries(diagram, judgement);
  EXPECT_EQ(entries.entry, std::nullopt);
  EXPECT_EQ(entries.contains, std::vector<std::string>{"4-2-1"});
}

TEST(Pattern, JudgesCellsWithMoreThanTwoMarks) {
  const Diagram diagram = read_diagram("123 | 123 | 123\n123 | 123 | 123");
  const Judgement judgement = judge_pattern(diagram);
  ASSERT_EQ(judgement.verdict, kClosed);
  EXPECT_EQ(pattern_entries(diagram, judgement).entry, "6-3-1");
  EXPECT_EQ(verdict_of("1234 | 1234 | 1234\n1234 | 1234 | 1234"), kOpen);
}

TEST(Pattern, FindsTheImpossiblePart) {
  EXPECT_EQ(pattern_core(read_diagram("12 34 12 12"), kImpossible), (std::vector<Cell>{0, 2, 3}));
}

TEST(SlowPattern, GoesOnWhereTheFirstBoundedTryGivesUp) {
  EXPECT_EQ(verdict_of("12345678 12345678 12345678 12345678 12345678 12345678 12345678 12345678 12345678"),
            kImpossible);
}

}  // namespace
}  // namespace kempe
