#include "kempe/service/rules.hpp"

#include <utility>

#include <nlohmann/json.hpp>

#include "kempe/difficulty/human/fit.hpp"
#include "kempe/difficulty/level.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/generator/given_symmetry.hpp"
#include "kempe/rules/language/library.hpp"
#include "kempe/service/selection.hpp"

namespace kempe::service {

std::vector<RuleInfo> rules(const RuleChoice& request) {
  const RuleSet selected = selected_rules(request);
  std::vector<RuleInfo> list;
  list.reserve(selected.rules.size() + 1);
  for (const Rule* rule : selected.rules) {
    list.push_back({rule->name, rule->summary, rule->groups, rule->hodoku, rule->assumes_unique});
  }
  if (selected.search) {
    list.push_back({std::string(kSearchRule), "the last resort: branch on a cell with fewest candidates"});
  }
  return list;
}

std::string to_json(const RuleInfo& rule) {
  Json json;
  json["rule"] = rule.name;
  json["groups"] = rule.groups;
  json["assumes_unique"] = rule.assumes_unique;
  json["hodoku"] = rule.hodoku;
  json["summary"] = rule.summary;
  return json_line(json);
}

std::vector<LibraryRule> library_rules() {
  std::vector<LibraryRule> list;
  for (const language::TextRule& rule : language::library()) {
    list.push_back({rule.name, rule.text, rule.assumes_unique()});
  }
  return list;
}

std::string to_json(const LibraryRule& rule) {
  Json json;
  json["rule"] = rule.name;
  json["assumes_unique"] = rule.assumes_unique;
  json["text"] = rule.text;
  return json_line(json);
}

ParseResult parse(const RuleSources& request) {
  ParseResult result;
  for (const language::TextRule& rule : written_rules(request)) result.names.push_back(rule.name);
  return result;
}

std::string to_json(const ParseResult& result) {
  Json json;
  json["rules"] = result.names;
  return json_line(json);
}

std::vector<std::string> level_names() {
  std::vector<std::string> names;
  for (int level = 0; level <= static_cast<int>(Level::kSearch); ++level) {
    names.emplace_back(level_name(static_cast<Level>(level)));
  }
  return names;
}

std::vector<std::string> symmetries() { return symmetry_names(); }

std::string about_json(int api_version, double most_seconds) {
  Json json;
  json["api"] = api_version;
  json["most_seconds"] = most_seconds;
  json["fewest_for_fit"] = kFewestTimedPuzzles;
  json["symmetries"] = symmetries();
  json["levels"] = level_names();
  for (const Rule& rule : registry()) {
    Json& entry = json["rules"].emplace_back();
    entry["rule"] = rule.name;
    entry["summary"] = rule.summary;
    entry["groups"] = rule.groups;
  }
  for (const LibraryRule& rule : library_rules()) {
    Json& entry = json["library"].emplace_back();
    entry["rule"] = rule.name;
    entry["text"] = rule.text;
  }
  return json_line(json);
}

}  // namespace kempe::service
