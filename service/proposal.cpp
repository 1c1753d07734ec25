#include "kempe/service/proposal.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/argument_text.hpp"
#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/research/analysis/claim.hpp"
#include "kempe/research/analysis/truth_argument.hpp"
#include "kempe/service/named_truths.hpp"
#include "kempe/solver/play.hpp"

namespace kempe::service {

Step proposed_step(const Position& position, const ProposalRequest& request) {
  const Geometry& geometry = position.geometry();
  Step step{.rule = std::string(kUnnamedRule), .argument = request.argument, .constraints = request.constraints};
  for (const std::string& name : request.place) step.place.push_back(parse_candidate(geometry, name));
  for (const std::string& name : request.remove) step.remove.push_back(parse_candidate(geometry, name));
  Truths truths;
  for (const NamedTruth& named : request.truths) {
    truths.push_back(truth_named(geometry, named));
    step.truths.push_back(position.candidates_of(truths.back()));
    if (step.truths.back().empty()) throw InputError(truth_name(geometry, truths.back()) + " has no candidate left");
  }
  std::vector<std::string> conclusions;
  if (!step.place.empty()) conclusions.push_back("place " + candidate_list(geometry, step.place));
  if (!step.remove.empty()) conclusions.push_back("remove " + removal_list(geometry, step.remove));
  for (const int place : step.constraints) {
    if (place >= 0 && place < std::ssize(geometry.constraints())) continue;
    throw InputError(fmt::format("there is no constraint {}: the puzzle has {}, counted from 0", place,
                                 geometry.constraints().size()));
  }
  const std::string cited = step.constraints.empty() ? "" : ", with " + constraint_list(geometry, step.constraints);
  step.text = fmt::format("From {}{}: {}.", truths.empty() ? "no truth" : truth_list(geometry, truths), cited,
                          conclusions.empty() ? "no conclusion" : join_words(conclusions));
  step.text += argument_text(geometry, step.argument);
  return step;
}

ProposalResult judge(const Position& position, const Step& step, const Checking& checking, const Deadline& deadline) {
  return {position.shared_geometry(), {step, checking.check(position, step, deadline)}};
}

std::string to_json(const ProposalResult& result) { return json_line(step_json(*result.geometry, result.step)); }

}  // namespace kempe::service
