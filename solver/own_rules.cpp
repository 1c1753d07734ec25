#include "kempe/solver/own_rules.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/sort_unique.hpp"

namespace kempe {
namespace {

// Stands in a deduction where a rule's words would, and holds the whole step.
struct GivenStep {
  Step step;

  Explanation operator()(const Position& /*position*/) const { return {step.text}; }
};

std::optional<Truth> truth_with(const Position& position, Candidates members) {
  if (members.empty()) return std::nullopt;
  sort_unique(members);
  const auto [cell, digit] = members.front();
  Truths named = {Truth::of_cell(cell)};
  for (const House house : position.geometry().houses_of(cell)) named.push_back(Truth::of_house(house, digit));
  for (const Truth truth : named) {
    if (std::ranges::is_permutation(position.candidates_of(truth), members)) return truth;
  }
  return std::nullopt;
}

// A step that changed nothing would be found again for ever, wherever steps are taken unchecked.
void keep_changes(const Position& position, Step& step) {
  const auto holds = [&](Candidate each) { return position.filling()[each.cell] == each.digit; };
  const auto is_gone = [&](Candidate each) { return !position.has(each); };
  if (const auto found = std::ranges::find_if(step.place, is_gone); found != step.place.end()) {
    throw InputError(fmt::format("the rule '{}' places {}, which is no candidate", step.rule,
                                 candidate_name(position.geometry(), *found)));
  }
  if (const auto found = std::ranges::find_if(step.remove, holds); found != step.remove.end()) {
    throw InputError(fmt::format("the rule '{}' removes {}, which is the digit of a filled cell", step.rule,
                                 candidate_name(position.geometry(), *found)));
  }
  std::erase_if(step.place, holds);
  std::erase_if(step.remove, is_gone);
  sort_unique(step.place);
  sort_unique(step.remove);
}

Deduction deduction_of_given(const Position& position, Step step) {
  keep_changes(position, step);
  Deduction found{.place = step.place,
                  .remove = step.remove,
                  .closed = step.closed,
                  .rank = step.size(),
                  .constraints = step.constraints,
                  .unless = step.unless};
  for (const Candidates& members : step.truths) {
    if (const std::optional<Truth> truth = truth_with(position, members)) found.truths.push_back(*truth);
  }
  if (step.text.empty()) {
    step.text = found.truths.empty() ? "With no truth" : "With " + truth_list(position.geometry(), found.truths);
    const auto is_there = [&](int place) {
      return place >= 0 && place < std::ssize(position.geometry().constraints());
    };
    if (!step.constraints.empty() && std::ranges::all_of(step.constraints, is_there)) {
      step.text += ", and " + constraint_list(position.geometry(), step.constraints);
    }
  }
  if (step.text.ends_with('.')) step.text.pop_back();
  step.text = make_step(position, step.rule, {.place = step.place, .remove = step.remove, .reason = step.text}).text;
  found.explain = GivenStep{std::move(step)};
  return found;
}

}  // namespace

Rule runnable(const OwnRule& own) {
  const auto find = [name = own.name, steps_in = own.find](const auto& grid, StepSink& sink) {
    sink.deadline().throw_if_passed();
    for (Step& step : steps_in(grid.position())) {
      step.rule = name;
      sink.add(deduction_of_given(grid.position(), std::move(step)));
    }
  };
  return {.name = own.name,
          .summary = own.summary,
          .assumes_unique = own.assumes_unique,
          .find = Finder(find),
          .places_several = true};
}

Step step_of(const Position& position, const Rule& rule, Deduction&& deduction) {
  auto* given = deduction.explain.target<GivenStep>();
  return given != nullptr ? std::move(given->step) : make_step(position, rule.name, std::move(deduction));
}

}  // namespace kempe
