#include "kempe/api/kempe.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using ::testing::HasSubstr;

// Places the first candidate of the first open cell, citing that cell: right only for a naked single.
Rule guess(const std::string& name, int cost) {
  const auto find = [](const auto& grid, StepSink& sink) {
    const Cell cell = grid.open().front();
    sink.add({.place = {{cell, grid.candidates(cell).front()}}, .truths = {Truth::of_cell(cell)}, .reason = "why not"});
  };
  return {.name = name, .cost = cost, .find = Finder(find)};
}

TEST(Library, SolvesWithEveryStepProved) {
  const Outcome outcome = Reasoner().solve(parse_position(kExample));
  EXPECT_EQ(cells_line(outcome.end.filling()), kExampleSolution);
  for (const CheckedStep& step : outcome.steps) EXPECT_EQ(step.check.verdict, Verdict::kProved);
  EXPECT_THAT(step_line(outcome.start.geometry(), outcome.steps.front()), HasSubstr(R"("check":"proved")"));
}

TEST(Library, RunsAnOwnRuleAtItsCostAndStopsWhereItIsRefuted) {
  const Position puzzle = parse_position(kExample);
  const Outcome first = Reasoner({.rules = "singles", .own_rules = {guess("guess", 0)}}).solve(puzzle);
  ASSERT_EQ(first.steps.size(), 1U);
  EXPECT_EQ(first.steps[0].check.verdict, Verdict::kRefuted);
  EXPECT_EQ(first.end, puzzle);

  const Outcome last = Reasoner({.rules = "singles", .own_rules = {guess("guess", 500)}}).solve(puzzle);
  EXPECT_GT(last.steps.size(), 10U);
  EXPECT_EQ(last.steps.back().step.rule, "guess");
}

TEST(Library, RefusesAnOwnRuleThatCouldPassForAnother) {
  for (const char* name : {"", "search", "naked-single"}) {
    EXPECT_THROW(Reasoner({.own_rules = {guess(name, 0)}}), InputError) << name;
  }
}

TEST(Library, RunsTextRulesAloneAndChecksSteps) {
  const std::string text = read_file(source_path("rules/language/library/hidden-single.rule"));
  Reasoner reasoner({.rules = "", .rule_text = text, .check = false});
  const Position position = parse_position(kExample);
  const Outcome outcome = reasoner.list_steps(position);
  ASSERT_FALSE(outcome.steps.empty());
  Step step = outcome.steps[0].step;
  EXPECT_EQ(outcome.steps[0].check.verdict, Verdict::kSkipped);
  EXPECT_EQ(reasoner.check(position, step).verdict, Verdict::kProved);
  step.truths.clear();
  EXPECT_EQ(reasoner.check(position, step).verdict, Verdict::kRefuted);
}

TEST(Library, KeepsATextRuleOfAnyNameUnderAnEmptyList) {
  for (const std::string name : {"singles", "all", "mine"}) {
    const std::string text = "rule " + name + "\ncell c digit d when candidates(c) within d then place d in c";
    const Outcome outcome = Reasoner({.rules = "", .rule_text = text}).list_steps(parse_position(kExample));
    EXPECT_FALSE(outcome.steps.empty()) << name;
    for (const CheckedStep& each : outcome.steps) EXPECT_EQ(each.step.rule, name);
  }
  EXPECT_TRUE(Reasoner({.rules = ""}).list_steps(parse_position(kExample)).steps.empty());
}

TEST(Library, TellsApartTwoGeometriesOfOneName) {
  const auto renamed = [](const std::string& spec) {
    const Position position = parse_position(kExample, spec);
    std::vector<HouseCells> houses(position.geometry().house_count());
    for (House house = 0; house < std::ssize(houses); ++house) houses[house] = position.geometry().house(house);
    return Position(std::make_shared<const Geometry>("mine", 9, houses), position.givens());
  };
  const ReasonerSettings settings{.rules = "",
                                  .rule_text = read_file(source_path("rules/language/library/hidden-single.rule"))};
  Reasoner reused(settings);
  const std::size_t without_blocks = reused.list_steps(renamed("latin")).steps.size();
  const std::size_t with_blocks = Reasoner(settings).list_steps(renamed("classic")).steps.size();
  ASSERT_GT(with_blocks, without_blocks);
  EXPECT_EQ(reused.list_steps(renamed("classic")).steps.size(), with_blocks);
}

}  // namespace
}  // namespace kempe::test
