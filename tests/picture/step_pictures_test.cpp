// The pictures of real steps, against their words.

#include <algorithm>
#include <regex>

#include <gmock/gmock.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/picture/page.hpp"
#include "kempe/picture/picture.hpp"
#include "kempe/picture/words.hpp"
#include "kempe/solver/solver.hpp"
#include "support/files.hpp"
#include "support/markup.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using Names = std::set<std::string>;

// Without the picture's own reader. Chains in short notation, as in r1c23, are left out.
Names cells_in(const std::string& text) {
  static const std::regex kCell(R"((^|[ \[])(r\d+c\d+))");
  Names cells;
  for (auto match = std::sregex_iterator(text.begin(), text.end(), kCell); match != std::sregex_iterator(); ++match) {
    cells.insert((*match)[2]);
  }
  return cells;
}

void expect_faithful(const Position& position, const Step& step) {
  SCOPED_TRACE(step.rule + ": " + step.text);
  const Geometry& geometry = position.geometry();
  const std::string svg = draw_picture(position, step);
  EXPECT_TRUE(is_balanced(svg));
  Names marked = values_of(svg, "data-cell");
  for (const std::string& candidate : values_of(svg, "data-candidate")) marked.merge(cells_in(candidate));
  Names named = cells_in(plain_words(step));
  EXPECT_THAT(marked, testing::IsSupersetOf(named));
  for (const Cell cell : named_cells(geometry, step.text)) named.insert(cell_name(geometry, cell));
  for (const House house : named_houses(geometry, step.text)) {
    for (const Cell cell : geometry.cells(house)) named.insert(cell_name(geometry, cell));
  }
  EXPECT_THAT(named, testing::IsSupersetOf(marked));

  Names removed;
  for (const Candidate candidate : step.remove) removed.insert(candidate_name(geometry, candidate));
  EXPECT_EQ(values_of(svg, "data-candidate", "remove"), removed);
  EXPECT_EQ(values_of(svg, "data-cell", "solved").size(), step.place.size());
  // Each strong link of Eureka notation has one equals sign.
  const std::string chain = step.eureka.substr(0, step.eureka.find(" => "));
  if (!chain.empty() && chain.find(';') == std::string::npos) {
    EXPECT_EQ(tags_of(svg, "strong-head").size(), std::ranges::count(chain, '='));
  }
}

std::vector<CheckedStep> solve_steps(const Position& position, const std::string& rules) {
  return Solver({.rules = select_rules(rules + ",-search"), .check = false}).solve(position).steps;
}

TEST(SlowStepPictures, NameTheSameCellsAsTheTextForEachRule) {
  int drawn = 0;
  for (const std::string& line : lines_of(read_file(source_path("tests/rules/witnesses.txt")))) {
    if (line.starts_with('#')) continue;
    const Position position = position_of(line);
    expect_faithful(position, solve_steps(position, std::string(split(line, ":")[1])).at(0).step);
    ++drawn;
  }
  EXPECT_GT(drawn, 70);
}

TEST(SlowStepPictures, NameTheSameCellsAsTheTextOnEachGeometry) {
  Random random(8);
  for (const auto& [spec, size] : {std::pair("classic+diagonals", 9),
                                   {"classic+windoku", 9},
                                   {"2x3+disjoint", 6},
                                   {"jigsaw:111122112222333344334444555566556666", 6},
                                   {"latin", 7},
                                   {"2x5", 10}}) {
    Position position = random_puzzle(load_geometry(spec).build(size), random);
    const std::vector<CheckedStep> steps = solve_steps(position, "basics,chains,nishio,forcing-net");
    EXPECT_GT(steps.size(), 10) << spec;
    for (const CheckedStep& checked : steps) {
      expect_faithful(position, checked.step);
      position.apply(checked.step);
    }
  }
}

TEST(SolvePage, ShowsWhyAStepFailedAndLeavesItUnapplied) {
  const Position position = position_of(kExample);
  const CheckedStep failed{{.rule = "<b>", .text = "<i>", .place = candidates_of(position, "r1c2=1")},
                           {Verdict::kRefuted, "no premise", candidates_of(position, "r1c2=7")}};
  const std::string page =
      solve_page_start("<t>") + solve_page_section({"<h>", "p"}, position, {failed}) + solve_page_end();
  EXPECT_TRUE(is_balanced(page));
  EXPECT_THAT(page, testing::HasSubstr("Refuted: no premise. Counter-model: r1c2=7, and no other."));
  EXPECT_THAT(page, testing::HasSubstr("Where the solve ends</h2>\n<p><code>" + kExample));
}

}  // namespace
}  // namespace kempe::test
