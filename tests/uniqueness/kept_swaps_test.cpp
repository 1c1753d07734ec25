#include "kempe/rules/engines/kept_swaps.hpp"

#include <map>

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/text.hpp"
#include "kempe/encodings/check/checker.hpp"
#include "kempe/rules/engines/lemmas.hpp"
#include "kempe/rules/language/library.hpp"
#include "kempe/rules/run_rule.hpp"
#include "kempe/rules/text_rules.hpp"
#include "kempe/solver/registry.hpp"
#include "support/text_rules.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

// A blank grid, in which three corners of a rectangle hold only 1 and 2.
Position rectangle_on(const std::string& geometry, const std::string& corners = "r1c1 r1c4 r2c1") {
  const GeometryPtr built = GeometrySpec(geometry).build(9);
  Position position(built, Filling(built->cell_count(), kBlank));
  for (const std::string_view name : tokens(corners, " ")) {
    for (Digit digit = 2; digit < 9; ++digit) position.remove({parse_cell(*built, name), digit});
  }
  return position;
}

// The steps of the rule as if the puzzle had one solution.
std::vector<Step> steps_if_unique(const Rule& rule, const Position& position,
                                  const std::vector<const Rule*>& in_use = {}) {
  StepSink::Options options;
  use_rules(options, in_use, true);
  StepSink sink(position, rule.name, options, rule.effort);
  std::vector<Step> steps;
  for (Deduction& found : with_grid(position, [&](const auto& grid) { return run_rule(rule, grid, sink); })) {
    steps.push_back(make_step(position, rule.name, std::move(found)));
  }
  return steps;
}

const Rule& built_in(const std::string& name) { return *std::ranges::find(registry(), name, &Rule::name); }

std::string rectangle_removals(const Rule& rule, const Position& position) {
  Candidates removed;
  for (const Step& step : steps_if_unique(rule, position)) std::ranges::copy(step.remove, std::back_inserter(removed));
  return names_of(position, removed);
}

TEST(KeptSwaps, ARectangleFiresJustWhereItsSwapKeepsEveryConstraint) {
  const std::string both = "r2c4=1 r2c4=2";
  const std::map<std::string, std::string> expected = {
      {"classic", both},
      {"samurai", both},
      {"classic+cage:r1c1,r2c1,r3c1:sum=10+cage:r1c4,r2c4,r2c5:sum=12", both},
      {"classic+renban:r1c1,r2c1,r3c1", both},
      {"classic+white-dot:r1c1,r2c1", both},
      {"classic+thermo:r5c5,r5c6", both},
      {"classic+cage:r1c1,r1c2:sum=7", ""},
      {"classic+renban:r1c1,r1c2", ""},
      {"classic+odd:r1c1", ""},
      {"classic+differ:r1c1,r5c5", ""},
      {"classic+anti-knight", ""},
      // Only the filling with 2 in r1c1 can change, since the other may have a 2 in r3c8.
      {"classic+thermo:r1c1,r3c8", "r2c4=2"}};
  for (const Rule& rule : {built_in("unique-rectangle-1"), built_in("closed-system")}) {
    for (const auto& [geometry, removed] : expected) {
      EXPECT_EQ(rectangle_removals(rule, rectangle_on(geometry)), removed) << rule.name << " on " << geometry;
    }
  }
  const Rule text = runnable(library_rule("unique-rectangle-1"));
  for (const auto& [geometry, removed] : expected) {
    if (geometry == "samurai") continue;  // a blank one has too many rows and columns for a quick test
    EXPECT_EQ(rectangle_removals(text, rectangle_on(geometry)), removed == both ? both : "") << geometry;
  }
}

TEST(KeptSwaps, OnASamuraiATextRuleKeepsJustTheMatchesThatASwapBearsOut) {
  const Rule loose = runnable(
      rule_of("rule r assume unique cells[3] p cell t digits[2] xy when candidates(p) = xy and open(p + t) and "
              "count(p + t) = 4 then remove xy from t"));
  const std::string removed = rectangle_removals(loose, rectangle_on("samurai"));
  EXPECT_THAT(removed, HasSubstr("r2c4=1 r2c4=2"));
  EXPECT_THAT(removed, testing::Not(HasSubstr("r2c5")));
}

TEST(KeptSwaps, AKnightsMoveForbidsASwapOnlyWhileItsCellHasTheDigit) {
  Position position = rectangle_on("classic+anti-knight");
  const Swap swap = exchange_of(candidates_of(position, "r1c1=1 r1c4=2 r2c1=2 r2c4=1"), DigitSet::of({0, 1}));
  const Candidates blockers = swap_blockers(position, swap).value();
  EXPECT_EQ(names_of(position, blockers), "r4c2=1 r4c3=2 r4c5=2");
  for (const Candidate blocker : blockers) position.remove(blocker);
  EXPECT_EQ(rectangle_removals(built_in("unique-rectangle-1"), position), "r2c4=1");
}

TEST(KeptSwaps, ABrokenSystemDoesNotHideASoundOne) {
  const Position position = rectangle_on("classic+odd:r1c1", "r1c1 r1c4 r2c1 r7c2 r7c5 r8c2");
  const StepSink::Options options{.want = StepSink::Want::kBest};
  StepSink sink(position, "", options);
  const std::vector<Deduction> best = run_rule(built_in("closed-system"), Grid<NarrowCells>(position), sink);
  ASSERT_EQ(best.size(), 1);
  EXPECT_EQ(names_of(position, best[0].remove), "r8c5=1 r8c5=2");
}

TEST(KeptSwaps, ALemmaIsOfferedJustWhereItsSwapKeepsEveryConstraint) {
  const auto lemmas_on = [](const std::string& geometry) {
    Position position = rectangle_on(geometry);
    for (Digit digit = 4; digit < 9; ++digit) position.remove({parse_cell(position.geometry(), "r2c4"), digit});
    const StepSink::Options options{.offering = {&built_in("closed-system")}};
    StepSink sink(position, "", options);
    return lemmas_of(Grid<NarrowCells>(position), sink).size();
  };
  EXPECT_EQ(lemmas_on("classic+cage:r1c1,r2c1:sum=3"), 1);
  EXPECT_EQ(lemmas_on("classic+cage:r1c1,r1c2:sum=7"), 0);
}

// Along the solves of random puzzles, each step of a rule that assumes one solution must be proved, and hold in the
// solution that brute force finds. Returns how many cite a closed entry.
int audit_uniqueness(std::string_view kind, int seed, const std::vector<const Rule*>& rules) {
  Position position = variant_puzzle(kind, seed);
  const Filling solution = variant_solutions(position).front();
  const auto holds = [&](Candidate each) { return solution[each.cell] == each.digit; };
  Checker checker;
  Random random(seed);
  int closed = 0;
  // Progress is made by taking wrong candidates away at random, which leaves far more patterns than a solve does.
  for (int round = 0; round < 3; ++round) {
    for (Cell cell = 0; cell < std::ssize(solution); ++cell) {
      for (const Digit digit : position.candidates(cell).without(solution[cell])) {
        if (random.below(3) == 0) position.remove({cell, digit});
      }
    }
    for (const Rule* rule : rules) {
      int checked = 0;
      for (const Step& step : steps_if_unique(*rule, position, rules)) {
        EXPECT_TRUE(std::ranges::none_of(step.remove, holds) && std::ranges::all_of(step.place, holds)) << step.text;
        if (step.closed.empty() || ++checked > 2) continue;
        const Check check = checker.check(position, step);
        EXPECT_EQ(check.verdict, Verdict::kProved) << kind << ' ' << seed << ' ' << step.text << '\n' << check.reason;
        ++closed;
      }
    }
  }
  return closed;
}

TEST(SlowKeptSwaps, AllStepsHoldInRandomPuzzlesOfEachKind) {
  const RuleSet rules = select_rules("uniqueness,lemma-aic");
  std::map<std::string_view, int> closed;
  const std::vector<std::string_view> some = {"anti-knight", "cage",    "graph", "linear",
                                              "mixed",       "outline", "table", "thermo"};
  for (const std::string_view kind : is_exhaustive() ? variant_kinds() : some) {
    for (int seed = 1; seed <= (is_exhaustive() ? 20 : 1); ++seed)
      closed[kind] += audit_uniqueness(kind, seed, rules.rules);
  }
  for (const std::string_view kind : {"thermo", "anti-knight", "mixed"}) EXPECT_GT(closed[kind], 0) << kind;
}

TEST(SlowKeptSwaps, TheLibraryOfTextRulesRunsOnEachKindOfGeometry) {
  int steps = 0;
  for (const std::string_view kind : {"cage", "anti-knight", "mixed", "graph", "outline"}) {
    const Position position = variant_puzzle(kind, 1);
    for (const language::TextRule& rule : language::library()) {
      const bool is_refused =
          !position.geometry().is_square() && (rule.assumes_unique() || !rule.forms[0].diagram.empty());
      if (is_refused) {
        EXPECT_THAT([&] { steps_if_unique(runnable(rule), position); },
                    ThrowsMessage<InputError>(HasSubstr(rule.name)));
        continue;
      }
      StepSink::Options options{.want = StepSink::Want::kBest};
      StepSink sink(position, rule.name, options, 20'000);
      const Rule made = runnable(rule);
      for (Deduction& found : run_rule(made, Grid<NarrowCells>(position), sink)) {
        const Step step = make_step(position, rule.name, std::move(found));
        EXPECT_EQ(Checker().check(position, step).verdict, Verdict::kProved) << kind << ' ' << step.text;
        ++steps;
      }
    }
  }
  EXPECT_GT(steps, 10);
}

}  // namespace
}  // namespace kempe::test
