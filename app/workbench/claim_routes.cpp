// The routes that judge the user's own deductions.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/app/claim_text.hpp"
#include "kempe/app/workbench/call.hpp"
#include "kempe/app/workbench/play.hpp"
#include "kempe/app/workbench/routes.hpp"
#include "kempe/core/words.hpp"
#include "kempe/research/analysis/claim.hpp"
#include "kempe/research/analysis/why.hpp"

namespace kempe::workbench {
namespace {

Truth truth_of(const Geometry& geometry, const Json& truth) {
  const auto text = [&](const char* field) {
    return truth.contains(field) && truth[field].is_string() ? truth[field].get<std::string>() : std::string();
  };
  if (!text("cell").empty()) return Truth::of_cell(cell_named(geometry, text("cell")));
  if (text("house").empty() || !truth.contains("digit") || !truth["digit"].is_number_integer() || truth["digit"] < 1 ||
      truth["digit"] > geometry.size()) {
    throw InputError(R"(each of `truths` must be like {"cell": "r5c6"} or {"house": "row 5", "digit": 3})");
  }
  return Truth::of_house(parse_house(geometry, text("house")), truth["digit"].get<int>() - 1);
}

Candidates candidates_named(const Call& call, const char* field, const Geometry& geometry) {
  Candidates candidates;
  for (const std::string& name : call.texts(field)) candidates.push_back(parse_candidate(geometry, name));
  return candidates;
}

}  // namespace

Json answer_claim(Call& call) {
  const Position position = Play::of(call).position();
  const std::string kind = call.text("kind");
  if (kind != "naked" && kind != "hidden") throw InputError("`kind` must be naked or hidden");
  const Claim claim{kind == "naked" ? SubsetKind::kNaked : SubsetKind::kHidden,
                    parse_house(position.geometry(), call.text("house")), call.digits("digits", position.geometry())};
  if (!claim.digits.any()) throw InputError("`digits` must have at least one digit");
  return worksheet_json(position, judge_claim(position, claim, call.begin()));
}

Json answer_judge(Call& call) {
  const Position position = Play::of(call).position();
  const Geometry& geometry = position.geometry();
  Step step{.rule = std::string(kUnnamedRule),
            .place = candidates_named(call, "place", geometry),
            .remove = candidates_named(call, "remove", geometry)};
  Truths truths;
  for (const Json& each : call.list("truths")) {
    truths.push_back(truth_of(geometry, each));
    step.truths.push_back(position.candidates_of(truths.back()));
    if (step.truths.back().empty()) throw InputError(truth_name(geometry, truths.back()) + " has no candidate left");
  }
  std::vector<std::string> conclusions;
  if (!step.place.empty()) conclusions.push_back("place " + candidate_list(geometry, step.place));
  if (!step.remove.empty()) conclusions.push_back("remove " + removal_list(geometry, step.remove));
  step.text = fmt::format("From {}: {}.", truths.empty() ? "no truth" : truth_list(geometry, truths),
                          conclusions.empty() ? "no conclusion" : join_words(conclusions));
  const Deadline deadline = call.begin();
  return step_json(geometry, {step, call.checker().check(position, step, deadline)});
}

}  // namespace kempe::workbench
