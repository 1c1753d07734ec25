#include "kempe/difficulty/human/steps.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "kempe/rules/run_rule.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

// The cells that a person must hold in mind.
int cells_in_mind(const Position& position, const Deduction& deduction) {
  std::vector<Candidates> premises = deduction.closed;
  if (premises.empty()) {
    for (const Truth truth : deduction.truths) premises.push_back(position.candidates_of(truth));
  }
  WideCells cells;
  for (const Candidates& premise : premises) {
    for (const Candidate candidate : premise) cells.insert(candidate.cell);
  }
  return cells.size();
}

// Whether the candidate is one of two in its cell or in a house, so that refuting it gives a single.
bool is_in_pair(const Sheet& sheet, Candidate candidate) {
  const auto has_two = [&](HumanBoard::Seat seat) { return sheet.places(seat.house, candidate.digit).size() == 2; };
  return sheet.candidates(candidate.cell).size() == 2 ||
         std::ranges::any_of(sheet.board().seats[candidate.cell], has_two);
}

}  // namespace

double visibility_of(const HardStep& step, const HumanParameters& parameters, bool marks) {
  const HumanParameters& p = parameters;
  const double brevity = 4.0 / std::max(step.size, 4);
  switch (step.kind) {
    case HumanStep::kSet: {
      const double naked = marks ? p.marks_naked_set : p.naked_set;
      const double hidden = marks ? p.marks_hidden_set : p.hidden_set;
      return (step.is_naked ? naked : hidden) * std::pow(p.set_size, step.size - 2);
    }
    case HumanStep::kPattern:
      return p.pattern * brevity;
    case HumanStep::kClosed:
      return p.closed_system * brevity;
    case HumanStep::kChain:
      return p.chain * brevity;
    case HumanStep::kGuess:
      return p.guess;
    default:
      return 1;
  }
}

HardStepFinder::HardStepFinder(const Position& position, const HumanParameters& parameters, bool marks,
                               const Deadline& deadline)
    : position_(position), parameters_(parameters), marks_(marks), sink_options_{.deadline = deadline} {}

// A person does not wait for a step that is harder to see than a guess.
void HardStepFinder::add(HardStep step) {
  step.visibility = visibility_of(step, parameters_, marks_);
  if (step.visibility < (step.kind == HumanStep::kSet ? parameters_.guess : 0) || step.visibility == 0) return;
  std::ranges::sort(step.remove);
  found_.push_back(std::move(step));
}

template <class Cells>
void HardStepFinder::add_steps(const Grid<Cells>& grid, const RuleSet& rules, HumanStep kind, const HumanBoard& board) {
  for (const Rule* rule : rules.rules) {
    StepSink sink(grid.position(), rule->name, sink_options_, rule->effort);
    for (const Deduction& step : run_rule(*rule, grid, sink)) {
      HardStep hard{kind, rule->name,
                    kind == HumanStep::kSet ? step.size(grid.position()) : cells_in_mind(grid.position(), step)};
      hard.is_naked = std::ranges::all_of(step.truths, &Truth::is_cell);
      for (const Candidate candidate : step.remove) hard.remove.push_back(board.from_position(candidate));
      for (const auto [cell, digit] : step.place) {
        for (const Digit other : grid.candidates(cell).without(digit)) {
          hard.remove.push_back(board.from_position({cell, other}));
        }
      }
      add(std::move(hard));
    }
  }
}

// A chain is a false candidate that singles refute. Its size counts every placement on the way, needed or not, since a
// person cannot tell beforehand.
void HardStepFinder::add_chains(const Sheet& sheet, bool in_pairs) {
  if (parameters_.chain == 0) return;
  Sheet trial = sheet;
  for (Cell cell = 0; cell < sheet.board().cell_count(); ++cell) {
    sink_options_.deadline.throw_if_passed();
    for (const Digit digit : sheet.candidates(cell).without(sheet.board().solution[cell])) {
      if (is_in_pair(sheet, {cell, digit}) != in_pairs) continue;
      trial = sheet;
      if (const std::optional<int> length = trial.refute({cell, digit}, sheet.open_cells())) {
        add({.kind = HumanStep::kChain, .name = "chain", .size = *length, .remove = {{cell, digit}}});
      }
    }
  }
}

void HardStepFinder::add_guess(const Sheet& sheet) {
  const auto choices = [&](Cell cell) { return sheet.is_open(cell) ? sheet.candidates(cell).size() : kMaxSize + 1; };
  Cell best = 0;
  for (Cell cell = 1; cell < sheet.board().cell_count(); ++cell) {
    if (choices(cell) < choices(best)) best = cell;
  }
  HardStep step{HumanStep::kGuess, "guess", 1};
  for (const Digit digit : sheet.candidates(best).without(sheet.board().solution[best])) {
    step.remove.push_back({best, digit});
  }
  add(std::move(step));
}

// A pencil-mark puzzle can come with progress that has left it one of several solutions.
bool HardStepFinder::may_assume_unique() {
  if (!is_unique_) {
    is_unique_ = !position_.has_marks() ||
                 count_solutions(position_.start(), 2, Engine::kAutomatic, sink_options_.deadline).count == 1;
  }
  return *is_unique_;
}

std::vector<HardStep> HardStepFinder::find(const Sheet& sheet) {
  static const RuleSet kLocked = select_rules("locked");
  static const RuleSet kSets = select_rules("subsets,-locked-pair,-locked-triple");
  static const RuleSet kPatterns = select_rules("x-wing,swordfish,xy-wing");
  static const RuleSet kClosed = select_rules("closed-system");
  Position position = position_;
  sheet.write_to(position);
  with_grid(position, [&](const auto& grid) {
    add_steps(grid, kLocked, HumanStep::kLocked, sheet.board());
    add_steps(grid, kSets, HumanStep::kSet, sheet.board());
    if (!found_.empty()) return;
    if (parameters_.pattern > 0) add_steps(grid, kPatterns, HumanStep::kPattern, sheet.board());
    if (parameters_.closed_system > 0 && may_assume_unique())
      add_steps(grid, kClosed, HumanStep::kClosed, sheet.board());
    add_chains(sheet, true);
  });
  if (found_.empty()) add_chains(sheet, false);
  if (found_.empty()) add_guess(sheet);
  std::ranges::sort(found_, {}, [](const HardStep& step) { return std::tie(step.remove, step.name, step.size); });
  return std::exchange(found_, {});
}

}  // namespace kempe
