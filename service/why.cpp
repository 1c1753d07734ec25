#include "kempe/service/why.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include <nlohmann/json.hpp>

#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/research/analysis/why.hpp"
#include "kempe/service/json_parts.hpp"

namespace kempe::service {
namespace {

void write_size(Json& json, const WhyResult& result) {
  json["smallest"] = result.is_smallest();
  json["at_least"] = std::min(result.at_least, premise_count(result.step->step));
}

}  // namespace

WhyResult why(const Position& position, const WhyRequest& request, const Deadline& deadline) {
  const Candidate candidate = parse_candidate(position.geometry(), request.candidate);
  WhyAnswer answer = explain(position, candidate, {request.assume_unique, request.unbounded, deadline});
  return {position, candidate, answer.status, std::move(answer.step), answer.at_least};
}

std::string_view undecided_words(const WhyResult& result) {
  assert(!result.step);
  if (result.status == Status::kTimeout) return "the time limit was reached";
  return result.status == Status::kNone ? "the puzzle has no solution" : "it holds in some solutions and not in others";
}

std::string to_json(const WhyResult& result) {
  const Geometry& geometry = result.puzzle.geometry();
  Json json;
  if (result.step) {
    json = step_json(geometry, *result.step);
    write_size(json, result);
  } else {
    json["reason"] = undecided_words(result);
  }
  json["puzzle"] = position_line(result.puzzle);
  if (result.step && !geometry.constraints().empty()) {
    json.erase("constraints");  // which is the puzzle's list here
    json["cites"] = result.step->step.constraints;
  }
  write_geometry(json, geometry);
  json["status"] = status_name(result.status);
  return json_line(json);
}

std::string outcome_json(const WhyResult& result) {
  Json json;
  json["status"] = status_name(result.status);
  json["steps"] = Json::array();
  if (result.step) {
    json["steps"].push_back(step_json(result.puzzle.geometry(), *result.step));
    write_size(json, result);
  }
  return json_line(json);
}

}  // namespace kempe::service
