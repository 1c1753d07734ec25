#include "kempe/rules/language/matcher.hpp"

#include <algorithm>
#include <set>

#include <gtest/gtest.h>

#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/rules/language/diagram.hpp"
#include "kempe/rules/language/evaluation.hpp"
#include "support/text_rules.hpp"

namespace kempe::test {
namespace {

using language::Binding;
using language::Board;
using language::Form;

// What one binding places and removes.
using Changes = std::set<std::pair<Candidates, Candidates>>;

void add_changes(Changes& all, const Position& position, const language::Evaluation& values) {
  Candidates place = values.placements();
  Candidates remove = values.removals();
  std::erase_if(place, [&](Candidate each) { return position.is_filled(each.cell); });
  std::erase_if(remove, [&](Candidate each) { return position.is_filled(each.cell) || !position.has(each); });
  if (!place.empty() || !remove.empty()) all.emplace(place, remove);
}

bool matters(const Form& form, int index) {
  return std::ranges::any_of(form.terms, [&](const language::Term& term) {
    if (term.op == language::Op::kOpen) return form.variables[index].kind == language::Kind::kDigit;
    return term.op == language::Op::kVariable && term.number == index;
  });
}

// Gives the variables from `index` on each of their values. One that does not matter needs only its first.
void each_binding(const Form& form, const Board& board, Binding& binding, int index,
                  const std::function<void()>& visit) {
  if (index == std::ssize(binding)) return visit();
  if (binding[index].size() == form.variables[index].size) return each_binding(form, board, binding, index + 1, visit);
  for (const int member : board.domain(form.variables[index].kind)) {
    if (binding[index].any() && member <= binding[index].back()) continue;
    binding[index].insert(member);
    each_binding(form, board, binding, index, visit);
    binding[index].erase(member);
    if (!matters(form, index)) break;
  }
}

bool has_few_bindings(const Form& form, const Board& board) {
  double count = 1;
  for (int index = 0; index < std::ssize(form.variables); ++index) {
    const int domain = board.domain(form.variables[index].kind).size();
    for (int i = 0; i < form.variables[index].size && matters(form, index); ++i) count *= (domain - i) / (i + 1.0);
  }
  return count <= (is_exhaustive() ? 100'000 : 20'000);
}

// Returns whether the rule applies.
bool compare_with_all_bindings(const Form& form, const Board& board, const Position& position) {
  Changes expected;
  Binding binding(form.variables.size());
  each_binding(form, board, binding, 0, [&] {
    const language::Evaluation values(form, board, position, binding);
    if (values.meets_conditions()) add_changes(expected, position, values);
  });
  Changes found;
  language::Matcher(form, board).match(position, [&](const Binding& match) {
    const language::Evaluation values(form, board, position, match);
    EXPECT_TRUE(values.meets_conditions());
    add_changes(found, position, values);
    return true;
  });
  EXPECT_TRUE(found == expected) << position_line(position);
  return !found.empty();
}

Position some_position(const Board& board, Random& random) {
  return random.below(2) == 0 ? random_puzzle(board.shared_geometry(), random)
                              : random_marks_puzzle(board.shared_geometry(), random);
}

TEST(SlowMatcher, FindsWhatALoopOverAllBindingsFinds) {
  Random random(1);
  const Board board = board_of("2x2");
  int applied = 0;
  for (int tried = 0; tried < 400;) {
    const std::string text = random_rule(random, true);
    if (!has_few_bindings(form_of(text), board)) continue;
    ++tried;
    SCOPED_TRACE(text);
    applied += compare_with_all_bindings(form_of(text), board, some_position(board, random)) ? 1 : 0;
  }
  EXPECT_GT(applied, 50);
  EXPECT_LT(applied, 350);
}

TEST(SlowMatcher, DoesSoForSetsOfCellsAndHouses) {
  Random random(2);
  const Board board = board_of("2x2");
  for (const char* name : {"naked-set", "hidden-set", "mutant-fish", "finned-row-fish", "row-fish", "x-wing"}) {
    for (const Mutant& mutant : mutants_of(library_rule(name).forms.front())) {
      SCOPED_TRACE(name + (" " + mutant.change));
      for (int i = 0; i < 3; ++i) compare_with_all_bindings(mutant.form, board, some_position(board, random));
    }
  }
}

TEST(Matcher, KeepsToATarget) {
  const Board board = board_of("classic");
  const Position position = position_of(kExample);
  const language::Matcher matcher(library_rule("hidden-single").forms[0], board);
  std::set<Candidate> placed;
  for (const Step& step : proved_steps(position, "hidden-single,full-house")) placed.insert(step.place.front());
  ASSERT_FALSE(placed.empty());
  for (Cell cell = 0; cell < 81; ++cell) {
    const Candidate target{cell, kExampleSolution[cell] - '1'};
    if (placed.contains(target)) {
      EXPECT_TRUE(matcher.applies(position, {target}));
    }
    EXPECT_FALSE(matcher.applies(position, {Candidate{cell, (target.digit + 1) % 9}}));
  }
}

std::size_t images_of(const std::string& drawing, const std::string& geometry) {
  return diagram_images(form_of("rule r digit x diagram\n" + drawing + "\nend then remove x from p"),
                        board_of(geometry))
      .size();
}

TEST(Diagram, StandsForAllItsSymmetricImages) {
  EXPECT_EQ(images_of("p", "classic"), 81U);
  EXPECT_EQ(images_of("p | p\np | p", "classic"), 486U);
  EXPECT_EQ(images_of("p | p\np | q", "classic+diagonals"), 4 * 486U);
  EXPECT_EQ(images_of("p..p\np..p", "classic"), 486U);
  EXPECT_EQ(images_of("p p\np p", "latin"), 36 * 36U);
  EXPECT_EQ(images_of("p | p", "latin"), 0U);
  EXPECT_EQ(images_of("p p p | p", "2x2"), 0U);
  // Nine sets of four blocks, and half of the 6^4 ways to draw a diagonal in each.
  EXPECT_EQ(diagram_images(library_rule("tridagon").forms[0], board_of("classic")).size(), 9 * 648U);
}

}  // namespace
}  // namespace kempe::test
