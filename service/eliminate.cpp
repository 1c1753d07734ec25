#include "kempe/service/eliminate.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/verbatim_json.hpp"
#include "kempe/picture/premises.hpp"
#include "kempe/research/analysis/claim.hpp"
#include "kempe/service/named_truths.hpp"
#include "kempe/service/proposal.hpp"
#include "kempe/service/step_record.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe::service {
namespace {

// One step that stands with its puzzle, as `why` prints it, becomes the only one of `steps`.
void list_lone_step(Json& record) {
  if (record.contains("steps") || !(record.contains("truths") || record.contains("cites"))) return;
  const Json constraints = record.value("constraints", Json::array());
  const bool is_the_puzzles = !std::ranges::all_of(constraints, [](const Json& each) { return each.is_number(); });
  Json step = Json::object();
  for (const std::string_view field : kStepKeys) {
    if (field == "constraints" && is_the_puzzles) continue;
    if (record.contains(field)) step[field == "cites" ? "constraints" : field] = record[field];
    record.erase(field);
  }
  record["steps"] = Json::array({std::move(step)});
}

void write_eliminated(Json& json, const EliminatedStep& step) {
  constexpr std::array kYields = {"conclusions", "nothing", "contradiction", "timeout"};
  const Geometry& geometry = step.position.geometry();
  const Elimination& found = step.found;
  for (const std::string_view field : kStepKeys) json.erase(field);
  json.update(step_json(geometry, {found.step, step.check}));
  json["follows"] = kYields.at(static_cast<std::size_t>(found.yield));
  for (const Truth link : found.links)
    json["links"].push_back(candidates_json(geometry, step.position.candidates_of(link)));
  for (const Truth link : found.links) json["link_names"].push_back(truth_name(geometry, link));
  if (!found.links.empty()) {
    json["links_smallest"] = found.has_fewest_links;
    json["rank"] = found.rank();
  }
  if (!step.unfounded.place.empty()) json["unfounded"]["place"] = candidates_json(geometry, step.unfounded.place);
  if (!step.unfounded.remove.empty()) json["unfounded"]["remove"] = candidates_json(geometry, step.unfounded.remove);
}

Position split_in_time(const Position& position, const Deadline& deadline) {
  try {
    return split_puzzle(position, deadline);
  } catch (const TimedOut&) {
    return position;  // each step will say so
  }
}

}  // namespace

EliminatedStep eliminate(const Position& position, const Step& given, const Checking& checking,
                         const Deadline& deadline) {
  EliminatedStep result{position};
  // Search cites nothing, so a solve that has such a step keeps it.
  const bool is_search = given.rule == kSearchRule && given.truths.empty();
  result.found = is_search ? Elimination{Yield::kConclusions, given} : kempe::eliminate(position, given, deadline);
  const Step& step = result.found.step;
  const Yield yield = result.found.yield;
  if (yield == Yield::kTimeout) result.check = {Verdict::kUnknown, TimedOut().what()};
  if (yield == Yield::kConclusions) result.check = checking.check(position, step, deadline);
  if (yield == Yield::kConclusions || yield == Yield::kNothing) {
    result.unfounded = {.place = all_but(given.place, step.place), .remove = all_but(given.remove, step.remove)};
    // What is so already need not follow.
    std::erase_if(result.unfounded.place, [&](Candidate each) { return position.filling()[each.cell] == each.digit; });
    std::erase_if(result.unfounded.remove, [&](Candidate each) { return !position.has(each); });
  }
  return result;
}

Eliminating::Eliminating(const GeometryChoice& geometry) : spec_(geometry_spec(geometry)) {}

EliminateResult Eliminating::eliminate(const JsonEntry& entry, const Deadline& deadline) const {
  const auto record = std::make_shared<Json>(parse_verbatim(entry));
  EliminateResult result{.puzzle = position_in(*record, spec_), .record = record};
  list_lone_step(*record);
  if (!record->contains("steps") || !(*record)["steps"].is_array()) {
    throw InputError("the object has neither a list of `steps` nor `truths`");
  }
  const Position start = split_in_time(result.puzzle, deadline);
  Position position = start;
  for (Json& json : (*record)["steps"]) {
    try {
      result.steps.push_back(
          service::eliminate(position, step_with_truths(start, position, json), checking_, deadline));
    } catch (const InputError& error) {
      throw InputError(fmt::format("step {}: {}", result.steps.size() + 1, error.what()));
    }
    write_eliminated(json, result.steps.back());
    if (applies_steps(*record)) position.apply(result.steps.back().found.step);
  }
  result.warnings = unknown_key_warnings(*record);
  return result;
}

std::string rank_words(const Elimination& found) {
  return fmt::format("{}, {}, rank {}.{}", count_of(found.step.size(), "truth"),
                     count_of(std::ssize(found.links), "link"), found.rank(),
                     found.has_fewest_links ? "" : " The links are not proved to be the fewest.");
}

std::string to_json(const EliminatedStep& step) {
  Json json = Json::object();
  write_eliminated(json, step);
  return json_line(json);
}

std::string to_json(const EliminateResult& result) { return verbatim_line(*result.record); }

}  // namespace kempe::service
