#include "kempe/formats/step_json.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/core/words.hpp"

namespace kempe {
namespace {

Json sets_json(const Geometry& geometry, const std::vector<Candidates>& sets) {
  Json list = Json::array();
  for (const Candidates& set : sets) list.push_back(candidates_json(geometry, set));
  return list;
}

const Json& list_in(const Json& step, const char* field) {
  static const Json kEmpty = Json::array();
  const auto found = step.find(field);
  if (found == step.end() || found->is_null()) return kEmpty;
  if (!found->is_array()) throw InputError(fmt::format("`{}` is not a list", field));
  return *found;
}

Candidates read_candidates(const Geometry& geometry, const Json& list, const char* field) {
  if (!list.is_array()) throw InputError(fmt::format("`{}` is not a list of lists", field));
  Candidates candidates;
  for (const Json& name : list) {
    if (!name.is_string()) throw InputError(fmt::format("`{}` holds something other than a candidate", field));
    candidates.push_back(parse_candidate(geometry, name.get_ref<const std::string&>()));
  }
  return candidates;
}

std::vector<Candidates> read_sets(const Geometry& geometry, const Json& step, const char* field) {
  std::vector<Candidates> sets;
  for (const Json& set : list_in(step, field)) sets.push_back(read_candidates(geometry, set, field));
  return sets;
}

std::string text_in(const Json& step, const char* field) {
  const auto found = step.find(field);
  return found != step.end() && found->is_string() ? found->get<std::string>() : std::string();
}

}  // namespace

Json candidates_json(const Geometry& geometry, const Candidates& candidates) {
  Json list = Json::array();
  for (const Candidate candidate : candidates) list.push_back(candidate_name(geometry, candidate));
  return list;
}

Json step_json(const Geometry& geometry, const CheckedStep& checked) {
  const Step& step = checked.step;
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(8);  // its keys are const, so growing copies every value
  json["rule"] = step.rule;
  json["text"] = step.text;
  if (!step.eureka.empty()) json["eureka"] = step.eureka;
  json["place"] = candidates_json(geometry, step.place);
  json["remove"] = candidates_json(geometry, step.remove);
  json["truths"] = sets_json(geometry, step.truths);
  json["closed"] = sets_json(geometry, step.closed);
  write_check(json, geometry, checked.check);
  return json;
}

void write_check(Json& step, const Geometry& geometry, const Check& check) {
  step["check"] = verdict_name(check.verdict);
  step.erase("reason");
  step.erase("counter_model");
  if (!check.reason.empty()) step["reason"] = check.reason;
  if (check.verdict == Verdict::kRefuted) step["counter_model"] = candidates_json(geometry, check.counter_model);
}

Step read_step(const Geometry& geometry, const Json& step) {
  if (!step.is_object()) throw InputError("it is not an object");
  return {.rule = text_in(step, "rule"),
          .text = text_in(step, "text"),
          .place = read_candidates(geometry, list_in(step, "place"), "place"),
          .remove = read_candidates(geometry, list_in(step, "remove"), "remove"),
          .truths = read_sets(geometry, step, "truths"),
          .closed = read_sets(geometry, step, "closed"),
          .eureka = text_in(step, "eureka")};
}

std::string json_line(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace kempe
