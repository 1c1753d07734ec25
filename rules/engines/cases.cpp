#include "kempe/rules/engines/cases.hpp"

#include <utility>

#include <fmt/format.h>

#include "kempe/core/words.hpp"
#include "kempe/rules/engines/net_argument.hpp"
#include "kempe/rules/engines/trial.hpp"

namespace kempe {

std::optional<std::vector<Inference>> case_lines(const Position& position, const Deduction& deduction,
                                                 const CaseBounds& bounds) {
  Candidates others = deduction.remove;
  others.insert(others.end(), deduction.place.begin(), deduction.place.end());
  for (const Candidates& entry : deduction.closed) others.insert(others.end(), entry.begin(), entry.end());
  const Network network(position, deduction.truths, others);
  const auto numbers = [&](const Candidates& candidates) {
    std::vector<int> list;
    for (const Candidate candidate : candidates) list.push_back(network.number(candidate));
    return list;
  };
  std::vector<std::vector<int>> closed;
  closed.reserve(deduction.closed.size());
  for (const Candidates& entry : deduction.closed) closed.push_back(numbers(entry));

  const StepSink::Options options{.deadline = bounds.deadline};
  StepSink budget(position, {}, options, bounds.effort);
  Explanation explanation;
  try {
    const std::optional<Derivation> derivation =
        Trial(network, budget, std::move(closed)).derive_by_cases(numbers(deduction.remove), numbers(deduction.place));
    if (!derivation) return std::nullopt;
    NetWriter(position, explanation).add(network, *derivation, deduction.closed);
  } catch (const EffortSpent&) {
    return std::nullopt;
  }
  if (explanation.lines.size() > bounds.lines) return std::nullopt;
  return std::move(explanation.lines);
}

Inference line_from_all_premises(const Geometry& geometry, const Deduction& deduction, Candidate candidate,
                                 bool holds) {
  Inference line{.truths = deduction.truths, .closed = deduction.closed, .constraints = deduction.constraints};
  (holds ? line.then : line.supposed) = {candidate};
  line.text = fmt::format("{} {}, there is no way to fill {}{}", holds ? "without" : "with",
                          candidate_name(geometry, candidate), truth_list(geometry, deduction.truths),
                          deduction.closed.empty() ? "" : " that avoids a closed system");
  return line;
}

Explanation argue_by_cases(const Position& position, const Deduction& deduction, std::string reason) {
  Explanation explanation{.reason = std::move(reason)};
  if (std::optional<std::vector<Inference>> lines = case_lines(position, deduction)) {
    explanation.lines = std::move(*lines);
    return explanation;
  }
  const Geometry& geometry = position.geometry();
  for (const Candidate placed : deduction.place)
    explanation.add(line_from_all_premises(geometry, deduction, placed, true));
  for (const Candidate removed : deduction.remove)
    explanation.add(line_from_all_premises(geometry, deduction, removed, false));
  return explanation;
}

Deduction told_by_cases(Deduction deduction, std::function<std::string(const Position&, const Deduction&)> reason) {
  deduction.explain = [own = deduction, reason = std::move(reason)](const Position& position) {
    return argue_by_cases(position, own, reason(position, own));
  };
  return deduction;
}

std::string fillings_reason(const Position& position, const Deduction& deduction) {
  return fmt::format("trying the ways to fill in {}{}", truth_list(position.geometry(), deduction.truths),
                     deduction.closed.empty() ? "" : " without a closed system");
}

}  // namespace kempe
