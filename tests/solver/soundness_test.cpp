// Seeded property tests that cover every registered rule, and so each new one.

#include <set>
#include <tuple>

#include <gtest/gtest.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/rules/run_rule.hpp"
#include "kempe/search/count.hpp"
#include "kempe/solver/solver.hpp"
#include "support/geometries.hpp"
#include "support/puzzles.hpp"
#include "support/witnesses.hpp"

namespace kempe::test {
namespace {

template <class Cells>
std::vector<Step> steps_on(const Grid<Cells>& grid, const Rule& rule) {
  constexpr long kEffort = 100'000;
  StepSink::Options options;
  use_rules(options, select_rules().rules, count_by_search(grid.position().start(), 2).count == 1);
  options.rules_in_use.clear();  // so that no rule leaves a step to another
  StepSink sink(grid.position(), rule.name, options, kEffort);
  std::vector<Step> steps;
  for (Deduction& found : run_rule(rule, grid, sink)) {
    EXPECT_TRUE(found.place.size() < 2 || rule.places_several) << rule.name;
    steps.push_back(make_step(grid.position(), rule.name, std::move(found)));
  }
  return steps;
}

class Audit {
 public:
  // A few steps of each rule, at the points where the puzzle stalls under ever more rules.
  void puzzle(Position position) {
    const Filling solution = count_by_search(position, 1).examples.at(0);
    std::optional<Position> last;
    for (const char* rules : {"singles", "basics", "basics,wings,single-digit,xy-chain"}) {
      position = fixpoint(position, rules);
      if (position.is_complete() || std::exchange(last, position) == position) continue;
      with_grid(position, [&](const auto& grid) {
        for (const Rule& rule : registry()) judge(position, solution, steps_on(grid, rule));
      });
    }
  }

  void witness(const RuleWitness& witness) {
    const Position& position = witness.position;
    judge(position, count_by_search(position, 1).examples.at(0), steps_on(Grid<NarrowCells>(position), *witness.rule));
  }

  bool has_seen(const Rule& rule) const { return fired_.contains(rule.name); }
  std::size_t rules_seen() const { return fired_.size(); }

 private:
  void judge(const Position& position, const Filling& solution, const std::vector<Step>& steps) {
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Step& step = steps[i];
      const auto where = [&] {
        return position.geometry().name() + ' ' + position_line(position) + '\n' + step.rule + ": " + step.text;
      };
      fired_.insert(step.rule);
      for (const auto [cell, digit] : step.remove)
        ASSERT_TRUE(solution[cell] != digit && position.has({cell, digit})) << where();
      for (const auto [cell, digit] : step.place)
        ASSERT_TRUE(solution[cell] == digit && !position.is_filled(cell)) << where();
      if (i % (1 + steps.size() / 8) != 0) continue;
      const Check check = checker_.check(position, step);
      ASSERT_EQ(check.verdict, Verdict::kProved) << where() << '\n' << check.reason;
    }
  }

  Checker checker_;
  std::set<std::string> fired_;
};

void audit_puzzles(Audit& audit, const std::string& spec, int size, int puzzles) {
  Random random(size);
  for (int i = 0; i < puzzles; ++i) {
    const GeometryPtr geometry = geometry_for(spec, size, random);
    audit.puzzle(i % 3 == 2 ? random_marks_puzzle(geometry, random) : random_puzzle(geometry, random));
  }
}

// Many rules cannot fire in another geometry, or in so few puzzles. The classic test leaves none out.
void audit_geometry(const std::string& spec, int size, int puzzles, std::size_t fewest_rules) {
  Audit audit;
  audit_puzzles(audit, spec, size, puzzles);
  EXPECT_GE(audit.rules_seen(), fewest_rules) << spec;
}

TEST(SlowSoundness, OnSmallGrids) {
  audit_geometry("jigsaw", 6, 9, 15);
  audit_geometry("2x3+diagonals", 6, 6, 15);
  audit_geometry("latin", 6, 6, 15);
}
TEST(Soundness, OnAFewClassicPuzzles) { audit_geometry("classic", 9, 6, 25); }
TEST(SlowSoundness, Classic) {
  Audit audit;
  audit_puzzles(audit, "classic", 9, 60);
  for (const RuleWitness& witness : rule_witnesses()) audit.witness(witness);
  for (const Rule& rule : registry()) EXPECT_EQ(audit.has_seen(rule), suits_classic(rule)) << rule.name;
}
TEST(SlowSoundness, Diagonals) { audit_geometry("+diagonals", 9, 12, 40); }
TEST(SlowSoundness, WindokuWithDiagonals) { audit_geometry("+diagonals+windoku", 9, 9, 30); }
TEST(SlowSoundness, DisjointGroups) { audit_geometry("+disjoint", 9, 9, 30); }
TEST(SlowSoundness, Jigsaws) { audit_geometry("jigsaw", 8, 18, 40); }
TEST(SlowSoundness, Latin) { audit_geometry("latin", 8, 30, 30); }
TEST(SlowSoundness, TwelveDigits) { audit_geometry("3x4", 12, 2, 30); }

// Returns the number of steps.
std::size_t compare_widths(const Position& position, const Rule& rule) {
  const auto whole = [](const Step& step) {
    return std::tie(step.text, step.place, step.remove, step.truths, step.closed, step.argument);
  };
  const std::vector<Step> steps = steps_on(Grid<NarrowCells>(position), rule);
  EXPECT_TRUE(std::ranges::equal(steps, steps_on(Grid<WideCells>(position), rule), {}, whole, whole)) << rule.name;
  return steps.size();
}

TEST(Widths, GiveTheSameStepsOnTheExample) {
  std::size_t total = 0;
  for (const Rule& rule : registry()) total += compare_widths(position_of(kExampleStalled), rule);
  EXPECT_GT(total, 100U);
}

TEST(SlowWidths, GiveTheSameStepsWhereEachRuleFires) {
  for (const auto& [rule, position] : rule_witnesses()) EXPECT_GT(compare_widths(position, *rule), 0U) << rule->name;
}

// Forcing rules cite the truths of their derivation, of which a cleverer argument might spare one.
TEST(SlowSteps, CiteNoTruthThatTheyDoNotNeed) {
  Random random(11);
  const GeometryPtr geometry = GeometrySpec().build(9);
  Solver solver({.rules = select_rules("basics,basic-fish,wings,single-digit,colouring,uniqueness,nishio,-search"),
                 .check = false});
  Checker checker;
  int dropped = 0;
  for (int round = 0; round < 40; ++round) {
    const Outcome outcome = solver.solve(random_puzzle(geometry, random));
    Position position = outcome.start;
    for (const auto& [step, check] : outcome.steps) {
      for (std::ptrdiff_t i = 0; i < std::ssize(step.truths) && step.truths.size() > 1; ++i, ++dropped) {
        Step weaker = step;
        weaker.truths.erase(weaker.truths.begin() + i);
        EXPECT_EQ(checker.check(position, weaker).verdict, Verdict::kRefuted) << position_line(position) << '\n'
                                                                              << step.text;
      }
      position.apply(step);
    }
  }
  EXPECT_GT(dropped, 100);
}

}  // namespace
}  // namespace kempe::test
