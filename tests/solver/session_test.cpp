#include "kempe/solver/session.hpp"

#include <thread>

#include <gmock/gmock.h>

#include "kempe/solver/solver.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

void apply_while_possible(Session& session, Level highest) {
  while (const auto found = session.best(highest)) session.apply(found->deduction);
}

TEST(Session, UndoesToEachSavedPosition) {
  const RuleSet rules = select_rules();
  Session session(position_of(kExample), rules);
  const Position start = session.position();
  session.save();
  apply_while_possible(session, Level::kBasics);
  const Position stalled = session.position();
  ASSERT_NE(stalled, start);
  session.save();
  apply_while_possible(session, Level::kPatterns);
  EXPECT_EQ(session.position().filling(), session.solutions().examples.at(0));

  session.undo();
  EXPECT_EQ(session.position(), stalled);
  EXPECT_EQ(session.best().value().rule->name, "closed-system");
  session.undo();
  EXPECT_EQ(session.position(), start);
}

TEST(Session, ACopySharesTheCountAndGoesItsOwnWay) {
  const RuleSet rules = select_rules();
  const Session session(position_of(kExample), rules);
  Session copy = session;
  std::thread([&] { apply_while_possible(copy, Level::kSearch); }).join();
  EXPECT_TRUE(copy.position().is_complete());
  EXPECT_EQ(session.position(), position_of(kExample));
  EXPECT_EQ(&copy.solutions(), &session.solutions());
  copy = session;
  EXPECT_EQ(copy.position(), session.position());
}

TEST(Session, ListsTheSolversStepsWithTheirSizes) {
  const RuleSet rules = select_rules("basics,chains,uniqueness,nishio,forcing-net");
  const Position position = position_of(kExampleStalled);
  const Outcome listed = Solver({.rules = rules, .check = false}).list_steps(position);
  Session session(position, rules);
  std::size_t count = 0;
  for (const Rule* rule : rules.rules) {
    for (const CostedDeduction& found : session.deductions(*rule)) {
      const Step& step = listed.steps.at(count++).step;
      EXPECT_EQ(found.size, step.size()) << step.text;
      EXPECT_EQ(found.deduction.reason, "");
      EXPECT_EQ(session.step_of(found).text, step.text);
    }
  }
  EXPECT_EQ(count, listed.steps.size());
  EXPECT_GT(count, 20U);
}

TEST(Session, AsksForWordsOnlyWhenAStepIsMade) {
  int asked = 0;
  const auto find = [&](const auto& grid, StepSink& sink) {
    for (const Cell cell : grid.with_candidates(1)) {
      sink.add({.place = candidates_in(cell, grid.candidates(cell)),
                .truths = {Truth::of_cell(cell)},
                .explain = told([&](const Geometry& /*geometry*/) { return std::to_string(++asked); })});
    }
  };
  const Rule rule{.name = "counted", .find = Finder(find)};
  const RuleSet rules{{&rule}};
  Session session(position_of(kExample), rules);
  const std::vector<CostedDeduction> found = session.deductions(rule);
  ASSERT_FALSE(found.empty());
  EXPECT_EQ(asked, 0);
  EXPECT_THAT(session.step_of(found.front()).text, testing::StartsWith("1: place "));
}

TEST(Session, StopsWhenItsDeadlineIsCancelled) {
  const RuleSet rules = select_rules();
  const Deadline deadline;
  Session session(position_of(kExample), rules, {.deadline = deadline});
  EXPECT_TRUE(session.best());
  std::thread([deadline] { deadline.cancel(); }).join();
  EXPECT_THROW(session.best(), TimedOut);
}

}  // namespace
}  // namespace kempe::test
