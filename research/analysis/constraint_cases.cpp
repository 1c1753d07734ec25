// A trial takes the cells of a constraint with the candidates that they have. Those are no premise unless a truth is
// cited for them, so the cases are sought in a position that knows nothing but the cited truths.

#include "kempe/research/analysis/constraint_cases.hpp"

#include <algorithm>
#include <utility>

#include "kempe/rules/engines/add_missing.hpp"
#include "kempe/rules/engines/net_argument.hpp"
#include "kempe/rules/engines/trial.hpp"

namespace kempe {
namespace {

Position position_of_truths(const Position& position, const Truths& truths) {
  const Geometry& geometry = position.geometry();
  Position bare(position.shared_geometry(), Filling(geometry.cell_count(), kBlank));
  for (const Truth truth : truths) {
    for (const Candidate each : bare.candidates_of(truth)) {
      if (!position.has(each)) bare.remove(each);
    }
  }
  return bare;
}

}  // namespace

std::optional<std::vector<Inference>> constraint_case_lines(const Position& position, const Deduction& deduction,
                                                            const CaseBounds& bounds) {
  const Position bare = position_of_truths(position, deduction.truths);
  RelationList relations = stated_relations(position);
  std::erase_if(relations, [&](const RelationPtr& relation) {
    return std::ranges::count(deduction.constraints, relation->constraints().front()) == 0;
  });
  Truths truths = deduction.truths;
  for (const RelationPtr& relation : relations) add_missing(truths, truths_under(*relation));
  Candidates others = deduction.remove;
  add_missing(others, deduction.place);
  std::vector<Candidates> entries;
  for (std::size_t i = 0; i < deduction.closed.size(); ++i) {
    if (i < deduction.unless.size() && !deduction.unless[i].empty()) continue;
    add_missing(others, entries.emplace_back(deduction.closed[i]));
  }

  const Network network(bare, truths, others);
  const auto numbers = [&](const Candidates& candidates) {
    std::vector<int> list;
    for (const Candidate candidate : candidates) list.push_back(network.number(candidate));
    return list;
  };
  std::vector<std::vector<int>> closed(entries.size());
  std::ranges::transform(entries, closed.begin(), numbers);
  const StepSink::Options options{.deadline = bounds.deadline};
  StepSink budget(bare, {}, options, bounds.effort);
  Explanation explanation;
  try {
    Trial trial(network, budget, std::move(closed));
    trial.follow_relations(bare, std::move(relations));
    const std::optional<Derivation> derivation =
        trial.derive_by_cases(numbers(deduction.remove), numbers(deduction.place));
    if (!derivation) return std::nullopt;
    NetWriter(bare, explanation).add(network, *derivation, entries);
  } catch (const EffortSpent&) {
    return std::nullopt;
  }
  if (explanation.lines.size() > bounds.lines) return std::nullopt;
  return std::move(explanation.lines);
}

}  // namespace kempe
