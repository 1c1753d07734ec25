#include "kempe/formats/exact/step_json.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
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

Json closed_json(const Geometry& geometry, const Step& step) {
  Json list = sets_json(geometry, step.closed);
  for (std::size_t entry = 0; entry < step.closed.size(); ++entry) {
    if (step.unless_of(entry).empty()) continue;
    Json all = std::exchange(list[entry], Json::object());
    list[entry]["all"] = std::move(all);
    list[entry]["unless"] = candidates_json(geometry, step.unless[entry]);
  }
  return list;
}

void read_closed(const Geometry& geometry, const Json& json, Step& step) {
  for (const Json& entry : list_in(json, "closed")) {
    step.closed.push_back(read_candidates(geometry, entry.is_object() ? list_in(entry, "all") : entry, "closed"));
    if (!entry.is_object()) continue;
    for (const auto& member : entry.items()) {
      if (member.key() == "all" || member.key() == "unless") continue;
      throw InputError(fmt::format("a closed entry has `all` and `unless`, and no `{}`", excerpt(member.key())));
    }
    if (list_in(entry, "unless").empty()) continue;
    step.unless.resize(step.closed.size());
    step.unless.back() = read_candidates(geometry, list_in(entry, "unless"), "unless");
  }
}

std::string text_in(const Json& step, const char* field) {
  const auto found = step.find(field);
  return found != step.end() && found->is_string() ? found->get<std::string>() : std::string();
}

Json argument_json(const Geometry& geometry, const Argument& argument) {
  Json lines = Json::array();
  for (const ArgumentLine& line : argument) {
    Json& json = lines.emplace_back(Json::object());
    json.get_ref<Json::object_t&>().reserve(6);
    if (!line.supposed.empty()) json["if"] = candidates_json(geometry, line.supposed);
    json["then"] = candidates_json(geometry, line.then);
    if (!line.truths.empty()) json["truths"] = line.truths;
    if (!line.closed.empty()) json["closed"] = line.closed;
    if (!line.constraints.empty()) json["constraints"] = line.constraints;
    if (!line.uses.empty()) json["uses"] = line.uses;
    json["text"] = line.text;
  }
  return lines;
}

// Whether a place exists is for the checker to judge.
std::vector<int> read_places(const Json& line, const char* field) {
  std::vector<int> places;
  for (const Json& place : list_in(line, field)) {
    if (!place.is_number_integer() || std::abs(place.get<double>()) > std::numeric_limits<int>::max()) {
      throw InputError(fmt::format("`{}` holds something other than a place in a list", field));
    }
    places.push_back(place.get<int>());
  }
  return places;
}

Argument read_argument(const Geometry& geometry, const Json& step) {
  Argument argument;
  for (const Json& line : list_in(step, "argument")) {
    try {
      if (!line.is_object()) throw InputError("it is not an object");
      argument.push_back({.supposed = read_candidates(geometry, list_in(line, "if"), "if"),
                          .then = read_candidates(geometry, list_in(line, "then"), "then"),
                          .truths = read_places(line, "truths"),
                          .closed = read_places(line, "closed"),
                          .uses = read_places(line, "uses"),
                          .text = text_in(line, "text"),
                          .constraints = read_places(line, "constraints")});
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {} of the argument: {}", argument.size() + 1, error.what()));
    }
  }
  return argument;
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
  json.get_ref<Json::object_t&>().reserve(9);  // its keys are const, so growing copies every value
  json["rule"] = step.rule;
  json["text"] = step.text;
  if (!step.eureka.empty()) json["eureka"] = step.eureka;
  if (!step.berthier.empty()) json["berthier"] = step.berthier;
  json["place"] = candidates_json(geometry, step.place);
  json["remove"] = candidates_json(geometry, step.remove);
  json["truths"] = sets_json(geometry, step.truths);
  json["closed"] = closed_json(geometry, step);
  if (!step.constraints.empty()) json["constraints"] = step.constraints;
  if (!step.argument.empty()) json["argument"] = argument_json(geometry, step.argument);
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
  Step read{.rule = text_in(step, "rule"),
            .text = text_in(step, "text"),
            .place = read_candidates(geometry, list_in(step, "place"), "place"),
            .remove = read_candidates(geometry, list_in(step, "remove"), "remove"),
            .truths = read_sets(geometry, step, "truths"),
            .eureka = text_in(step, "eureka"),
            .argument = read_argument(geometry, step),
            .berthier = text_in(step, "berthier"),
            // A step that stands alone with its puzzle has the puzzle's list as `constraints`.
            .constraints = read_places(step, step.contains("cites") ? "cites" : "constraints")};
  read_closed(geometry, step, read);
  return read;
}

std::vector<Candidates> read_step_links(const Geometry& geometry, const Json& step) {
  // Other programs have `links` of their own kinds.
  return step.contains("link_names") ? read_sets(geometry, step, "links") : std::vector<Candidates>();
}

std::set<std::string> unknown_keys(const Json& step) {
  std::set<std::string> unknown;
  const auto look = [&](const Json& object, std::span<const std::string_view> known, const char* prefix) {
    for (const auto& member : object.items()) {
      if (std::ranges::find(known, member.key()) == known.end()) unknown.insert(prefix + member.key());
    }
  };
  look(step, kStepKeys, "");
  for (const Json& line : list_in(step, "argument")) {
    look(line, std::to_array<std::string_view>({"if", "then", "truths", "closed", "constraints", "uses", "text"}),
         "argument.");
  }
  return unknown;
}

}  // namespace kempe
