// Pictures of constraints, outlines, maps and graphs.

#include "kempe/picture/figures.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/core/clashes.hpp"
#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/outlines.hpp"
#include "kempe/core/words.hpp"
#include "kempe/picture/booklet.hpp"
#include "kempe/picture/graph_layout.hpp"
#include "kempe/picture/page.hpp"
#include "kempe/picture/picture.hpp"
#include "kempe/picture/tikz.hpp"
#include "support/markup.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

// Its regions are 1 1 2 over 3 1 2 over 3 4 4.
constexpr const char* kSmallMap = "map:4:3:1*2,2,3,1,2,3,4*2";

Position variant_with(const std::string& name, const std::string& digits = "") {
  const GeometrySpec spec(name);
  const GeometryPtr geometry = spec.build(spec.size().value_or(9));
  Filling givens(geometry->cell_count(), kBlank);
  const Position empty(geometry, givens);
  for (const auto [cell, digit] : candidates_of(empty, digits)) givens[cell] = digit;
  return {geometry, givens};
}

std::string keyed_picture(const std::string& name) { return draw_picture(variant_with(name), {}, {.key = true}); }

TEST(Figures, MarkEveryKindInAGridAndInAMap) {
  for (const std::string_view kind : constraint_kinds()) {
    int drawn = 0;
    for (const std::string base :
         {"classic+{}:r1c2,r1c3", "classic+{}:r1c2,r5c9", "map:4:2:1,2+{}:v1,v2", "classic+{}"}) {
      for (const char* numbers : {"", ":sum=5", ":fillings=1,2"}) {
        const std::string name = fmt::format(fmt::runtime(base), kind) + numbers;
        std::optional<Position> position;
        try {
          position = variant_with(name);
        } catch (const InputError&) {
          continue;
        }
        const std::string svg = draw_picture(*position);
        const bool has_place = base.find("}:") != std::string::npos;
        EXPECT_THAT(svg, HasSubstr(has_place ? "data-constraint=\"0\"" : "<text class=\"left\"")) << name;
        EXPECT_TRUE(is_balanced(svg)) << name;
        EXPECT_THAT(tikz_of(svg), HasSubstr("\\end{tikzpicture}")) << name;
        ++drawn;
      }
    }
    EXPECT_GT(drawn, 0) << kind;
  }
}

TEST(Figures, SpellOutWhatNoShapeCanSay) {
  EXPECT_THAT(keyed_picture("classic+white-dot:r1c1,r1c2"), AllOf(HasSubstr("\"white-dot\""), Not(HasSubstr(">a: "))));
  EXPECT_THAT(keyed_picture("classic+white-dot:r1c1,r3c3"), HasSubstr(">a: white-dot on r1c1 and r3c3<"));
  EXPECT_THAT(keyed_picture("classic+linear:r1c1,r2c2:weights=2,-1:min=3"), HasSubstr("2×r1c1 - r2c2 is at least 3<"));
  EXPECT_THAT(keyed_picture("classic+little-killer:r1c2,r2c1:sum=7"), HasSubstr("the sum of this diagonal"));
  EXPECT_THAT(keyed_picture("classic+little-killer:r1c2,r2c3:sum=7"), HasSubstr(">a: r1c2 + r2c3 is 7<"));
  EXPECT_THAT(keyed_picture("classic+sum:r1c1,r1c1,r1c2:sum=7"), HasSubstr(">a: r1c1 + r1c1 + r1c2 is 7<"));
  // A pill that reads backwards would be taken for another number.
  EXPECT_THAT(keyed_picture("classic+arrow:r1c2,r1c1,r2c1,r3c1:circle=2"), HasSubstr(">a: arrow on r1c2, r1c1"));
}

TEST(Figures, KeepASumClearOfTheCandidates) {
  const Position position = variant_with("classic+cage:r2c2,r1c2:sum=17");
  const PictureBoard board(position.geometry());
  const std::string words = draw_figures(board).words.shapes();
  EXPECT_THAT(words, HasSubstr(">17<"));
  const auto number = [&](const char* attribute) { return std::stod(*values_of(words, attribute, "paper").begin()); };
  EXPECT_NEAR(number("x"), board.corner(1).x, 4);
  EXPECT_LE(number("y") + number("height"), board.centre(Candidate{1, 0}).y - PictureBoard::kMarkRadius);
}

TEST(Figures, MarkWhatAStepAndEachLineCite) {
  const Position position = variant_with("classic+cage:r1c1,r1c2:sum=3+thermo:r5c5,r5c6+x:r9c1,r9c2+non-consecutive");
  Step step{.remove = candidates_of(position, "r5c5=9 r5c6=1"), .constraints = {1, 2, 3, 77}};
  step.argument = {{.constraints = {1}}, {.constraints = {0, 9}}, {}};
  EXPECT_THAT(values_of(draw_picture(position, step), "data-cited"), ElementsAre("1", "2", "3"));
  EXPECT_THAT(tags_of(draw_picture(position, step), "relied-side"), SizeIs(1));
  EXPECT_THAT(values_of(draw_picture(position, step, {.line = 1}), "data-cited"), ElementsAre("2"));
  EXPECT_THAT(values_of(draw_picture(position, step, {.line = 2}), "data-cited"), ElementsAre("1"));
  EXPECT_THAT(values_of(draw_picture(position, step, {.line = 3}), "data-cited"), IsEmpty());
  EXPECT_TRUE(is_balanced(draw_picture(position, step, {.layers = true})));
}

TEST(Figures, OutlineTheHouseOfASum) {
  const Position position = variant_with("2x2+cage:r1c1,r1c2,r1c3:sum=6");
  Step step{.remove = candidates_of(position, "r1c4=1"), .constraints = {0}};
  EXPECT_THAT(values_of(draw_picture(position, step), "data-house"), IsEmpty());
  step.truths = {position.candidates_of(Truth::of_cell(3))};
  EXPECT_THAT(values_of(draw_picture(position, step), "data-house", "summed"), ElementsAre("row 1"));
}

TEST(Figures, SayOnceThatTheLinesOfARectangleDiffer) {
  const std::string rows = "outline:3:###/###+houses:r1c1,r1c2,r1c3;r2c1,r2c2,r2c3+differ:r1c1,r2c1+differ:r1c2,r2c2";
  EXPECT_THAT(keyed_picture(rows), AllOf(HasSubstr(">b: "), Not(HasSubstr("each row and column"))));
  EXPECT_THAT(keyed_picture(rows + "+differ:r1c3,r2c3"),
              AllOf(Not(HasSubstr(">a: ")), HasSubstr("each row and column")));
}

TEST(Figures, ColourAMapAndMarkWhatCouldForbidASwap) {
  const Position position = variant_with(kSmallMap, "v4=3");
  const Step step{.closed = {candidates_of(position, "v2=1")}, .unless = {candidates_of(position, "v1=2")}};
  const std::string svg = draw_picture(position, step, {.key = true, .targets = true});
  EXPECT_THAT(values_of(svg, "data-cell", "colour3"), ElementsAre("v4"));
  EXPECT_THAT(values_of(svg, "data-cell", "system"), ElementsAre("v2"));
  EXPECT_THAT(values_of(svg, "data-candidate", "unless"), ElementsAre("v1=2"));
  EXPECT_THAT(values_of(svg, "data-box"), SizeIs(4));
  const PictureBoard board(position.geometry());
  for (Cell cell = 0; cell < 4; ++cell) {
    const Point at = board.centre(Candidate{cell, 3}) * (3 / board.size().x);
    EXPECT_EQ(position.geometry().cell_at(static_cast<int>(at.y), static_cast<int>(at.x)), cell);
  }
}

TEST(Figures, ExplainASingleByExtraConflicts) {
  const Position knight = variant_with("2x2+anti-knight", "r1c2=1 r1c3=2 r2c3=3");
  const Candidates single = candidates_of(knight, "r1c1=4");
  EXPECT_THAT(values_of(draw_picture(knight, {.place = single, .truths = {single}}), "data-source"),
              testing::Contains("r2c3"));
  const Position map = variant_with(kSmallMap, "v2=1 v3=2 v4=3");
  const Candidates colour = candidates_of(map, "v1=4");
  EXPECT_THAT(values_of(draw_picture(map, {.place = colour, .truths = {colour}}), "data-source"),
              ElementsAre("v2", "v3", "v4"));
}

TEST(Figures, LeaveTheGapsOfASamuraiEmpty) {
  const std::string svg = draw_picture(variant_with("samurai"), {}, {.targets = true});
  EXPECT_THAT(values_of(svg, "data-cell"),
              AllOf(SizeIs(369), testing::Contains("r21c21"), Not(testing::Contains("r1c10"))));
  EXPECT_THAT(tags_of(svg, "thick").at(0), HasSubstr("M0 0L0 540M0 720L0 1260"));
}

TEST(Figures, KeepTheVerticesOfAnyGraphApart) {
  Random random(3);
  for (const auto& [count, edges] : {std::pair(1, 0), {5, 0}, {6, 40}, {20, 30}, {40, 80}, {300, 400}}) {
    std::vector<std::pair<Cell, Cell>> ends;
    while (std::ssize(ends) < edges) {
      const std::vector<int> order = shuffled(random, count);
      ends.emplace_back(order[0], order[1]);
    }
    const std::vector<Point> places = place_vertices(variant_with(graph_name(3, count, ends)).geometry());
    ASSERT_EQ(std::ssize(places), count);
    for (int one = 0; one < count; ++one) {
      for (int other = 0; other < one; ++other) ASSERT_GT((places[one] - places[other]).length(), 2.2) << count;
    }
  }
}

TEST(Figures, BringTheirStyleOnlyWhereItIsNeeded) {
  for (const std::string name : {"classic", "classic+thermo:r1c1,r1c2"}) {
    const Position position = variant_with(name);
    for (const std::string& text :
         {draw_picture(position), solve_page_section({"h", "p"}, position, {}), booklet_page("t", {{position}})}) {
      EXPECT_EQ(text.find(".bulb{") != std::string::npos, name != "classic");
    }
  }
}

TEST(Clashes, AreTheDigitsThatBreakAConstraintWhateverFollows) {
  const auto clashes = [](const std::string& constraint, const std::string& digits) {
    const Position position = variant_with("classic+" + constraint, digits);
    return cell_list(position.geometry(), clashing_cells(position.geometry(), position.filling()).list());
  };
  EXPECT_EQ(clashes("anti-knight", "r3c3=1 r4c5=1 r9c9=1"), "r3c3 and r4c5");
  EXPECT_EQ(clashes("cage:r1c1,r1c2,r1c3:sum=10", "r1c1=7 r1c2=3"), "r1c1 and r1c2");
  EXPECT_EQ(clashes("cage:r1c1,r1c2,r1c3:sum=10", "r1c1=7 r1c2=2"), "");
  EXPECT_EQ(clashes("thermo:r1c1,r1c2,r1c3", "r1c1=1 r1c2=5 r1c3=4"), "r1c2 and r1c3");
  EXPECT_EQ(clashes("renban:r1c1,r1c2,r1c3", "r1c1=5 r1c3=2"), "r1c1 and r1c3");
  EXPECT_EQ(clashes("renban:r1c1,r1c2,r1c3", "r1c1=5 r1c3=3"), "");
  EXPECT_EQ(clashes("black-dot:r1c1,r1c2", "r1c2=7"), "r1c2");
}

}  // namespace
}  // namespace kempe::test
