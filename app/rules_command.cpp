#include <iostream>
#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/app/selection.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/rules/language/library.hpp"

namespace kempe {
namespace {

std::string rule_json(const Rule& rule) {
  return json_line({{"rule", rule.name},
                    {"groups", rule.groups},
                    {"assumes_unique", rule.assumes_unique},
                    {"hodoku", rule.hodoku},
                    {"summary", rule.summary}});
}

std::string rule_text(const Rule& rule) {
  std::string notes = rule.groups.empty() ? "cites nothing" : fmt::format("groups: {}", fmt::join(rule.groups, ", "));
  if (!rule.hodoku.empty()) notes += fmt::format("; HoDoKu: {}", fmt::join(rule.hodoku, ", "));
  if (rule.assumes_unique) notes += "; assumes one solution";
  return fmt::format("{:<27} {}\n{:<27} ({})\n", rule.name, rule.summary, "", notes);
}

Exit print_library(bool as_json) {
  for (const language::TextRule& rule : language::library()) {
    const Json json = {{"rule", rule.name}, {"assumes_unique", rule.assumes_unique()}, {"text", rule.text}};
    std::cout << (as_json ? json_line(json) : rule.text + '\n');
  }
  return Exit::kYes;
}

Exit run_rules(const Options& options) {
  const auto describe = options.json ? rule_json : rule_text;
  const RuleSet selected = selected_rules(options);
  for (const Rule* rule : selected.rules) std::cout << describe(*rule);
  if (selected.search) {
    std::cout << describe(
        {.name = std::string(kSearchRule), .summary = "the last resort: branch on a cell with fewest candidates"});
  }
  return Exit::kYes;
}

}  // namespace

void declare_rules_command(Command& kempe) {
  const auto library = std::make_shared<bool>(false);
  kempe
      .add("rules", "List the rules, cheapest first",
           [library](const Options& options) { return *library ? print_library(options.json) : run_rules(options); })
      .selects_rules()
      .shows({"--rules basics", "--json"})
      .flag("--library", *library, "Print the library of rules written as text instead");
}

}  // namespace kempe
