#include "kempe/picture/picture.hpp"

#include <algorithm>

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/picture/board.hpp"
#include "kempe/picture/scene.hpp"
#include "support/markup.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

Position empty_grid(const std::string& geometry, std::size_t size) {
  return {GeometrySpec(geometry).build(size), Filling(size * size, kBlank)};
}

// The symbols in the group of this class.
std::string symbols_in(const std::string& svg, const std::string& kind) {
  const std::size_t start = svg.find("<g class=\"" + kind);
  if (start == std::string::npos) return "";
  const std::string group = svg.substr(start, svg.find("</g>", start) - start);
  std::string symbols;
  for (auto at = group.find("</text>"); at != std::string::npos; at = group.find("</text>", at + 1)) {
    symbols += group[at - 1];
  }
  return symbols;
}

TEST(Picture, TellsGivensFromPlacedDigitsAndShowsMarksWhereTheyMatter) {
  Position position = position_of("1..4..1.........");
  position.place({1, 1});
  EXPECT_EQ(symbols_in(draw_picture(position), "given"), "141");
  EXPECT_EQ(symbols_in(draw_picture(position), "filled"), "2");
  EXPECT_EQ(symbols_in(draw_picture(position), "mark"), "");
  EXPECT_THAT(symbols_in(draw_picture(position, {}, {.marks = Marks::kAll}), "mark"), StartsWith("3343423"));
  position.remove({4, 2});
  EXPECT_THAT(symbols_in(draw_picture(position), "mark"), StartsWith("343423"));
  EXPECT_EQ(symbols_in(draw_picture(position, {}, {.marks = Marks::kCited}), "mark"), "");
}

TEST(Picture, CrossHatchesAHiddenSingle) {
  const Position position = position_of(kExample);
  const Candidates single = candidates_of(position, "r3c3=8");
  const std::string svg = draw_picture(position, {.place = single, .truths = {single}});
  EXPECT_THAT(values_of(svg, "data-house"), ElementsAre("block 1"));
  EXPECT_THAT(values_of(svg, "data-source"), ElementsAre("r1c9", "r7c1"));
  EXPECT_THAT(tags_of(svg, "hatch"), SizeIs(2));
  EXPECT_THAT(tags_of(svg, "barred"), SizeIs(4));
  EXPECT_EQ(symbols_in(svg, "mark"), "");
}

TEST(Picture, KeepsTheMarksOfASingleThatRestsOnRemovals) {
  for (const Position& position : {with_places(5, {"r1c1"}), with_cells("r1c1=5")}) {
    const std::string svg = draw_picture(position, proved_steps(position, "singles").at(0));
    EXPECT_THAT(values_of(svg, "data-candidate", "place"), ElementsAre("r1c1=5"));
    EXPECT_NE(symbols_in(svg, "mark"), "");
  }
}

TEST(Picture, RingsAPeerForEachDigitThatANakedSingleLacks) {
  const Position position = position_of("...32...4.......");
  const std::string svg = draw_picture(position, proved_steps(position, "naked-single").at(0));
  EXPECT_THAT(values_of(svg, "data-candidate", "new"), ElementsAre("r1c1=1"));
  EXPECT_THAT(values_of(svg, "data-source"), ElementsAre("r1c4", "r2c1", "r3c1"));
}

TEST(Picture, ShowsTheBaseAndCoverOfAFish) {
  const Position position = with_places(5, {"r2c1 r2c7", "r6c1 r6c7"});
  const std::string svg = draw_picture(position, proved_steps(position, "x-wing").at(0));
  EXPECT_THAT(values_of(svg, "data-house", "base-edge"), ElementsAre("row 2", "row 6"));
  EXPECT_THAT(values_of(svg, "data-house", "cover"), ElementsAre("column 1", "column 7"));
  EXPECT_THAT(values_of(svg, "data-candidate", "truth"), ElementsAre("r2c1=5", "r2c7=5", "r6c1=5", "r6c7=5"));
  EXPECT_THAT(values_of(svg, "data-candidate", "remove"), SizeIs(14));
}

// The places of the digit in row 2 are also its places in block 1.
TEST(Picture, ReadsEachTruthAsTheOthersSuggest) {
  const Position position = with_places(5, {"r2c1 r2c2", "r6c1 r6c2"});
  Position narrowed = position;
  for (const Candidate other : candidates_of(position, "r1c1=5 r1c2=5 r1c3=5 r3c1=5 r3c2=5 r3c3=5"))
    narrowed.remove(other);
  const Step fish{.remove = candidates_of(position, "r9c1=5"),
                  .truths = {candidates_of(position, "r2c1=5 r2c2=5"), candidates_of(position, "r6c1=5 r6c2=5")}};
  EXPECT_THAT(values_of(draw_picture(narrowed, fish), "data-house", "base-edge"), ElementsAre("row 2", "row 6"));
}

TEST(Picture, FindsTheCoverOfASetAndOfAFishWithAFin) {
  const auto cover = [](const Position& position, const std::string& rule) {
    return values_of(draw_picture(position, proved_steps(position, rule).at(0)), "data-house", "cover");
  };
  EXPECT_THAT(cover(with_cells("r1c1=12 r1c5=12"), "naked-pair"), ElementsAre("row 1"));
  EXPECT_THAT(cover(with_places(5, {"r2c1 r2c7", "r6c1 r6c7 r6c8"}), "finned-x-wing"),
              ElementsAre("column 1", "column 7"));
  EXPECT_THAT(cover(with_places(5, {"r2c1 r2c2"}), "claiming"), ElementsAre("block 1"));
}

TEST(Picture, ShowsTheCellsOfAClosedSystem) {
  const Position position = fixpoint(position_of(kExample), "basics");
  const std::string svg = draw_picture(position, proved_steps(position, "closed-system").at(0));
  EXPECT_THAT(values_of(svg, "data-cell", "system"), ElementsAre("r3c5", "r3c6", "r5c6", "r5c7", "r6c5", "r6c7"));
}

TEST(Picture, GivesRemovalsAndPlacementsShapesOfTheirOwn) {
  const Position position = position_of(kExample);
  const std::string svg =
      draw_picture(position, {.place = candidates_of(position, "r1c2=7"), .remove = candidates_of(position, "r1c3=2")});
  EXPECT_THAT(tags_of(svg, "place"), ElementsAre(StartsWith("<rect")));
  EXPECT_THAT(tags_of(svg, "remove"), ElementsAre(StartsWith("<circle")));
  EXPECT_THAT(tags_of(svg, "strike"), SizeIs(1));
}

TEST(Picture, ShowsTheHousesOfEachGeometry) {
  const auto picture = [](const std::string& geometry, std::size_t size) {
    return draw_picture(empty_grid(geometry, size));
  };
  const auto borders = [&](const std::string& geometry) {
    return *values_of(picture(geometry, 4), "d", "thick").begin();
  };
  const std::string frame = "M0 0L240 0L240 240L0 240Z";
  EXPECT_EQ(borders("latin"), frame);
  EXPECT_EQ(borders("2x2"), frame + "M120 0L120 240M0 120L240 120");
  EXPECT_EQ(borders("jigsaw:aaabacbbccdbcddd"),
            frame + "M60 60L60 120M60 180L60 240M120 60L120 180M180 0L180 60M180 120L180 180" +
                "M60 60L180 60M0 120L60 120M120 120L180 120M60 180L120 180M180 180L240 180");
  EXPECT_THAT(values_of(picture("2x2+diagonals", 4), "d", "diagonal"), ElementsAre("M0 0L240 240", "M240 0L0 240"));
  EXPECT_THAT(tags_of(picture("classic+windoku", 9), "shade"), SizeIs(36));
  EXPECT_THAT(tags_of(picture("2x2+houses:r1c1,r1c4,r4c1,r4c4", 4), "shade"), SizeIs(4));
}

TEST(Picture, KeepsEveryCandidateInsideItsCellAndApartFromTheNext) {
  for (int size = kMinSize; size <= kMaxSize; ++size) {
    const Position position = empty_grid("latin", size);
    const PictureBoard board(position.geometry());
    for (Digit digit = 0; digit < size; ++digit) {
      const Point at = board.centre(Candidate{0, digit});
      EXPECT_GT(std::min(at.x, at.y), PictureBoard::kMarkRadius);
      EXPECT_LT(std::max(at.x, at.y), board.cell_side() - PictureBoard::kMarkRadius);
      EXPECT_GT((at - board.centre(Candidate{0, (digit + 1) % size})).length(), 2 * PictureBoard::kMarkRadius);
    }
  }
}

TEST(Picture, KeepsWordsAsText) {
  const std::string words = "<script>\"a\" & 'b'\x01</script>";
  const std::string svg =
      draw_picture(position_of(kExample), {.text = words}, {.title = words, .caption = words, .labels = {{0, words}}});
  EXPECT_THAT(svg, Not(HasSubstr("<script")));
  EXPECT_THAT(svg, Not(HasSubstr("\x01")));
  EXPECT_THAT(svg, HasSubstr("&lt;script&gt;&quot;a&quot; &amp;"));
  EXPECT_TRUE(is_balanced(svg));
}

TEST(Picture, WrapsALongWordBetweenWholeCharacters) {
  std::string word;
  for (int i = 0; i < 200; ++i) word += "\xc3\xa9";
  const std::string svg = draw_picture(position_of(kExample), {}, {.caption = word});
  EXPECT_GE(tags_of(svg, "left").size(), 4);
  EXPECT_THAT(svg, Not(HasSubstr("\xef\xbf\xbd")));
}

TEST(Picture, HasAStyleForEachThemeThatTouchesNoOther) {
  const auto themed = [](Theme theme) { return draw_picture(position_of(kExample), {}, {.theme = theme}); };
  EXPECT_THAT(themed(Theme::kLight), HasSubstr(".kempe-light .paper{fill:#ffffff;}"));
  EXPECT_THAT(themed(Theme::kDark), HasSubstr(".kempe-dark .paper{fill:#171a1f;}"));
  EXPECT_THAT(themed(Theme::kAuto), HasSubstr("@media (prefers-color-scheme:dark)"));
  EXPECT_THAT(themed(Theme::kPage), Not(HasSubstr("<style")));
  EXPECT_THAT(page_picture_style(), HasSubstr(".kempe-page .paper{fill:var(--kempe-paper);}"));
  EXPECT_THAT(themed(Theme::kAuto) + page_picture_style(), Not(HasSubstr("$")));
}

TEST(Picture, ServesAPageWithTargetsHighlightsAndClashes) {
  const std::string svg =
      draw_picture(position_of("1..1............"), {}, {.targets = true, .highlight = DigitSet::of({0})});
  EXPECT_THAT(values_of(svg, "data-cell", "target"), SizeIs(16));
  EXPECT_THAT(values_of(svg, "data-clash"), ElementsAre("r1c1", "r1c4"));
  EXPECT_THAT(tags_of(svg, "highlight"), SizeIs(6));
  EXPECT_THAT(values_of(svg, "id"), IsEmpty());
}

}  // namespace
}  // namespace kempe::test
