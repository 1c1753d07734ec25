#include "kempe/picture/picture.hpp"

#include <algorithm>

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/picture/board.hpp"
#include "kempe/picture/scene.hpp"
#include "kempe/picture/words.hpp"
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

std::vector<std::string> arrows_of(const Position& position, const Step& step) {
  std::vector<std::string> arrows;
  for (const Arrow& arrow : scene_of(position, step).arrows) {
    if (arrow.kind == Arrow::Kind::kReach) continue;
    arrows.push_back(names_of(position, arrow.from) + (arrow.kind == Arrow::Kind::kStrong ? " => " : " -> ") +
                     names_of(position, arrow.to));
  }
  return arrows;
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
  const std::string svg =
      draw_picture(position, {.text = "In block 1, 8 fits only in r3c3.", .place = single, .truths = {single}});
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

TEST(Picture, ShowsTheCellsOfAClosedSystem) {
  const Position position = fixpoint(position_of(kExample), "basics");
  const std::string svg = draw_picture(position, proved_steps(position, "closed-system").at(0));
  EXPECT_THAT(values_of(svg, "data-cell", "system"), ElementsAre("r3c5", "r3c6", "r5c6", "r5c7", "r6c5", "r6c7"));
}

TEST(Picture, FollowsAChainThroughGroupsAndSetsIntoALoop) {
  const Position position = with_cells("r4c4=35 r4c6=135 r5c6=13");
  const Step step{.eureka = "(3=5)r4c4 - (5=3)r45c6 - (3)r7c6=(3)r89c4 - loop => r7c6<>1"};
  EXPECT_THAT(arrows_of(position, step),
              ElementsAre("r4c4=3 => r4c4=5", "r4c4=5 -> r4c6=5", "r4c6=5 => r4c6=3 r5c6=3", "r4c6=3 r5c6=3 -> r7c6=3",
                          "r7c6=3 => r8c4=3 r9c4=3", "r8c4=3 r9c4=3 -> r4c4=3"));
  EXPECT_THAT(scene_of(position, step).sets, ElementsAre(ElementsAre(32, 41)));
  const std::string svg = draw_picture(position, step);
  EXPECT_THAT(tags_of(svg, "strong-head"), SizeIs(3));
  EXPECT_THAT(tags_of(svg, "weak-head"), SizeIs(3));
  EXPECT_THAT(tags_of(svg, "group"), SizeIs(1));
}

TEST(Picture, ReadsNumbersOfTwoFiguresOnALargeGrid) {
  EXPECT_THAT(arrows_of(empty_grid("4x4", 16), {.eureka = "(12)r1c12=(12)r1c15,r1c16"}),
              ElementsAre("r1c12=12 => r1c15=12 r1c16=12"));
}

TEST(Picture, DrawsNoArrowsFromAChainThatItCannotRead) {
  const Position position = position_of(kExample);
  for (const char* eureka : {"(", "(1=", "(1)r1c2=(1)", "(1)r1c2=(1)r0c1", "(1=7)r1c2 - x", "(9=7)r1c1", "(1=7)r1c",
                             "loop", "(1=7)r99999999999c2 - ", "(1=0)r1c2"}) {
    EXPECT_THAT(arrows_of(position, {.eureka = eureka}), IsEmpty()) << eureka;
  }
}

TEST(Picture, TracesBranchesAndNets) {
  const Position position = with_cells("r1c1=12 r1c5=123 r9c5=34 r9c1=14");
  EXPECT_THAT(arrows_of(position, {.text = "With r1c5=3, the chain (3=4)r9c5 rules out r9c1=4. With r1c5=1, a conflict "
                                           "rules out r1c1=1."}),
              ElementsAre("r1c5=3 -> r9c5=3", "r9c5=3 => r9c5=4", "r9c5=4 -> r9c1=4", "r1c5=1 -> r1c1=1"));
  Step net{.rule = "forcing-net",
           .remove = candidates_of(position, "r9c2=4"),
           .truths = {candidates_of(position, "r9c1=1 r9c1=4"), candidates_of(position, "r1c1=1 r1c1=2")}};
  EXPECT_THAT(arrows_of(position, net), IsEmpty()) << "nothing is emptied";
  net.truths.back().pop_back();
  EXPECT_THAT(arrows_of(position, net), ElementsAre("r9c2=4 -> r9c1=4", "r9c1=4 => r9c1=1", "r9c1=1 -> r1c1=1"));
}

TEST(Picture, ReadsListsOfHousesButNotTheDigitsAfterThem) {
  const Position position = position_of(kExample);
  const Geometry& geometry = position.geometry();
  const std::string svg =
      draw_picture(position, {.text = "In rows 2, 3 and 6, 5 is in Column 1, 7 in block 10, arrow 4"});
  EXPECT_THAT(values_of(svg, "data-house"), ElementsAre("column 1", "row 2", "row 3", "row 6"));
  EXPECT_THAT(named_cells(geometry, "r1c2=3, for1c1 (4)r2c23 r0c1"), ElementsAre(1, 10, 11));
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
