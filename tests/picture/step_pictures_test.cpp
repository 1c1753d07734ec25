// The pictures of real steps, against their structure.

#include <algorithm>

#include <gmock/gmock.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/picture/page.hpp"
#include "kempe/picture/picture.hpp"
#include "kempe/picture/premises.hpp"
#include "kempe/solver/solver.hpp"
#include "support/files.hpp"
#include "support/markup.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using Names = std::set<std::string>;

Names names_in(const Geometry& geometry, const std::vector<Candidates>& lists) {
  Names names;
  for (const Candidates& list : lists) {
    for (const Candidate candidate : list) names.insert(candidate_name(geometry, candidate));
  }
  return names;
}

// Each weak arrow is a conflict, and each strong one within a truth or a line's `then`.
void expect_true_arrows(const Geometry& geometry, const Step& step, const Scene& scene) {
  std::vector<Candidates> choices = step.truths;
  for (const ArgumentLine& line : step.argument) choices.push_back(line.then);
  for (const Arrow& arrow : scene.arrows) {
    if (arrow.kind == Arrow::Kind::kCause) continue;
    if (arrow.kind == Arrow::Kind::kStrong) {
      const Names ends = names_in(geometry, {arrow.from, arrow.to});
      EXPECT_TRUE(std::ranges::any_of(
          choices, [&](const Candidates& each) { return std::ranges::includes(names_in(geometry, {each}), ends); }));
      continue;
    }
    for (const Candidate from : arrow.from) {
      for (const Candidate to : arrow.to) EXPECT_TRUE(geometry.conflict(from, to));
    }
  }
}

// A line that narrows one truth accounts for each of its other members: it is struck, refuted, or a case.
void expect_whole_line(const Step& step, const ArgumentLine& line, const Scene& scene) {
  for (const Candidate supposed : line.supposed) EXPECT_GE(scene.roles.at(supposed), Role::kSupposed);
  for (const Candidate result : line.then) EXPECT_GE(scene.roles.at(result), Role::kOn);
  EXPECT_EQ(line.then.empty() && line.closed.empty(), !scene.emptied.empty());
  if (line.truths.size() != 1 || !line.closed.empty()) return;
  for (const Candidate member : all_but(step.truths[line.truths.front()], line.then)) {
    const auto accounts = [&](const Arrow& arrow) {
      if (arrow.kind == Arrow::Kind::kCause) return arrow.from == Candidates{member};
      return arrow.kind == Arrow::Kind::kWeak && std::ranges::count(arrow.to, member) > 0;
    };
    const Role role = scene.roles.at(member);
    EXPECT_TRUE(role == Role::kRefuted || role == Role::kDenied || std::ranges::any_of(scene.arrows, accounts))
        << line.text;
  }
}

void expect_faithful(const Position& position, const Step& step) {
  SCOPED_TRACE(step.rule + ": " + step.text);
  const Geometry& geometry = position.geometry();
  const std::string svg = draw_picture(position, step, {.title = "step"});
  EXPECT_TRUE(is_balanced(svg));
  EXPECT_EQ(values_of(svg, "data-candidate", "remove"), names_in(geometry, {step.remove}));
  EXPECT_EQ(values_of(svg, "data-cell", "solved").size(), step.place.size());

  Step mute = step;
  mute.rule = mute.text = mute.eureka = "";
  for (ArgumentLine& line : mute.argument) line.text.clear();
  const std::string mute_svg = draw_picture(position, mute, {.title = "step"});
  EXPECT_EQ(mute_svg.substr(mute_svg.find('\n')), svg.substr(svg.find('\n'))) << "only its spoken name has the words";

  expect_true_arrows(geometry, step, scene_of(position, step));
  for (int number = 1; number <= std::ssize(step.argument); ++number) {
    const Scene scene = scene_of(position, step, number);
    expect_true_arrows(geometry, step, scene);
    expect_whole_line(step, step.argument[number - 1], scene);
  }
  // In the Eureka notation of one open chain, each strong link has an equals sign. An argument can end sooner.
  const std::string chain = step.eureka.substr(0, step.eureka.find(" => "));
  if (step.argument.size() > 1 && !chain.empty() && chain.find_first_of(";|") == std::string::npos &&
      !chain.ends_with("loop")) {
    EXPECT_GE(tags_of(svg, "strong-head").size(), tokens(chain, "=").size() - 1);
  }
}

std::vector<CheckedStep> solve_steps(const Position& position, const std::string& rules) {
  return Solver({.rules = select_rules(rules + ",-search"), .check = false}).solve(position).steps;
}

TEST(SlowStepPictures, FollowTheStructureForEachRule) {
  int drawn = 0;
  for (const std::string& line : lines_of(read_file(source_path("tests/rules/witnesses.txt")))) {
    if (line.starts_with('#')) continue;
    const Position position = position_of(line);
    expect_faithful(position, solve_steps(position, std::string(split(line, ":")[1])).at(0).step);
    ++drawn;
  }
  EXPECT_GT(drawn, 70);
}

TEST(SlowStepPictures, FollowTheStructureOnEachGeometry) {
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
