#include "kempe/experiments/plan/plan.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/solver/rule_files.hpp"

namespace kempe::experiment {
namespace {

std::vector<Source> own_sources(const Definition& definition) {
  const std::string limit = definition.timeout ? fmt::format("{} s", *definition.timeout) : "none";
  return {{"definition", std::filesystem::path(definition.script.name).filename().string(),
           sha256_of_text(definition.script.text)},
          {"time limit", limit, sha256_of_text(limit)}};
}

// The words of a step change no result, so a log still resumes after a rule of the library has gained some.
std::string without_sentence(std::string text) {
  constexpr std::string_view kVersion = "version 2\n";
  if (text.starts_with(kVersion)) text.erase(0, kVersion.size());
  const std::size_t sentence = text.find("\n  because \"");
  return sentence == std::string::npos ? text : text.substr(0, sentence + 1);
}

}  // namespace

Plan::Plan(Definition definition)
    : definition_(std::move(definition)),
      sources_(own_sources(definition_)),
      geometry_(load_spec(root().text_or("geometry", "classic"))),
      corpus_(definition_, geometry_) {
  for (const Setting& settings : definition_.arms) {
    Arm arm{settings.key, settings};
    arm.written = load(settings.list_or("rule_files"));
    // Rule files alone are an arm too.
    arm.rules = rules_in(settings.text_or("rules", arm.written.empty() ? "all" : "text"), arm.written);
    if (const Setting* most = settings.find("max_length")) arm.rules.max_length = most->whole(1, 1000);
    if (const Setting* name = settings.find("profile")) {
      for (const char* key : {"rules", "rule_files", "max_length", "max_closed_cells", "max_closed_digits"}) {
        if (settings.find(key) != nullptr)
          throw name->fault(fmt::format("a profile has its own rules, so '{}' does not go with it", key));
      }
      const Profile loaded = profile(*name);
      arm.rules = loaded.rules;
      arm.goal = loaded.goal;
    }
    if (const Setting* geometry = settings.find("geometry")) arm.geometry = load_spec(*geometry);
    add_arm(std::move(arm));
  }
}

GeometrySpec Plan::load_spec(const Setting& name) {
  const std::string& text = name.text();
  if (GeometrySpec::is_spec(text)) return name.blamed([&] { return load_geometry(text); });
  GeometrySpec spec = name.blamed([&] { return load_geometry(definition_.path_of(text)); });
  add_source({"geometry", text, sha256_of_text(spec.name())});
  return spec;
}

GeometryPtr Plan::geometry_of(const Arm& arm) const {
  constexpr int kUsualSize = 9;
  const GeometrySpec& spec = spec_of(arm);
  const Setting& holder = arm.settings.find("size") != nullptr ? arm.settings : root();
  const auto size = static_cast<int>(
      holder.whole_or("size", spec.size().value_or(kUsualSize), spec.has_outline() ? kMinColours : kMinSize, kMaxSize));
  const Setting* given = holder.find("size");
  // The size of the whole experiment is only for geometries that leave theirs open.
  const int chosen = &holder == &root() && arm.geometry ? spec.size().value_or(size) : size;
  return (given != nullptr ? *given : arm.settings).blamed([&] { return spec.build(chosen); });
}

void Plan::add_arm(Arm arm) {
  if (std::ranges::count(arms_, arm.name, &Arm::name) > 0) {
    throw arm.settings.fault(fmt::format("the name '{}' is used twice", excerpt(arm.name)));
  }
  arms_.push_back(std::move(arm));
}

std::vector<language::TextRule> Plan::load(const std::vector<Setting>& files) {
  std::vector<language::TextRule> rules;
  for (const Setting& file : files) {
    const std::string& name = file.text();
    if (name.empty() || name == "-") throw file.fault("the rules of an experiment must be in a file");
    std::string texts;
    for (language::TextRule& rule : file.blamed([&] { return load_rules(name, definition_.script.folder); })) {
      texts += name == "library" || name.starts_with("library:") ? without_sentence(rule.text) : rule.text;
      rules.push_back(std::move(rule));
    }
    add_source({"rule file", name, sha256_of_text(texts)});
  }
  return rules;
}

Profile Plan::profile(const Setting& name) {
  const std::string& text = name.text();
  Profile loaded = name.blamed([&] { return load_profile(text, definition_.script.folder); });
  add_source({"profile", text, sha256_of_text(loaded.text)});
  return loaded;
}

RuleSet rules_in(const Setting& list, const std::vector<language::TextRule>& written) {
  const std::string& text = list.text();
  RuleSet rules = list.blamed([&] { return select_rules(text, written); });
  if (rules.rules.empty())
    throw list.fault(fmt::format("'{}' leaves no rule, and an arm never searches", excerpt(text)));
  rules.search = false;
  return rules;
}

bool has_rule(const RuleSet& rules, std::string_view name) {
  return std::ranges::count(rules.rules, name, &Rule::name) > 0;
}

}  // namespace kempe::experiment
