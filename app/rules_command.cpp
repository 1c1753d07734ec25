#include <iostream>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/app/command.hpp"
#include "kempe/service/rules.hpp"

namespace kempe {
namespace {

std::string rule_text(const service::RuleInfo& rule) {
  std::string notes = rule.groups.empty() ? "cites nothing" : fmt::format("groups: {}", fmt::join(rule.groups, ", "));
  if (!rule.hodoku.empty()) notes += fmt::format("; HoDoKu: {}", fmt::join(rule.hodoku, ", "));
  if (rule.assumes_unique) notes += "; assumes one solution";
  return fmt::format("{:<27} {}\n{:<27} ({})\n", rule.name, rule.summary, "", notes);
}

Exit print_library(bool as_json) {
  for (const service::LibraryRule& rule : service::library_rules()) {
    std::cout << (as_json ? to_json(rule) : rule.text + '\n');
  }
  return Exit::kYes;
}

Exit run_rules(const Options& options) {
  for (const service::RuleInfo& rule : service::rules(options.rule_choice())) {
    std::cout << (options.json ? to_json(rule) : rule_text(rule));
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
