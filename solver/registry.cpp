#include "kempe/solver/registry.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "kempe/core/text.hpp"
#include "kempe/rules/text_rules.hpp"

namespace kempe {

#define KEMPE_TECHNIQUE(rules_of) Rules rules_of();
#include "kempe/solver/techniques.inc"
#undef KEMPE_TECHNIQUE

namespace {

Rules collect_rules() {
  Rules all;
  for (const auto rules_of : {
#define KEMPE_TECHNIQUE(rules_of) rules_of,
#include "kempe/solver/techniques.inc"
#undef KEMPE_TECHNIQUE
       }) {
    for (Rule& rule : rules_of()) {
      rule.groups.emplace_back("all");
      all.push_back(std::move(rule));
    }
  }
  std::ranges::stable_sort(all, {}, &Rule::cost);
  return all;
}

InputError unknown_name(const std::string& name) {
  constexpr std::size_t kStem = 4;
  constexpr std::size_t kMostHints = 5;
  std::set<std::string> names;
  for (const Rule& rule : registry()) {
    names.insert(rule.name);
    names.insert(rule.groups.begin(), rule.groups.end());
  }
  std::vector<std::string> hints;
  for (const std::string& known : names) {
    if (hints.size() < kMostHints && known.starts_with(name.substr(0, kStem))) hints.push_back(known);
  }
  return InputError{fmt::format("unknown rule or group '{}'{}; `kempe rules` lists them all", excerpt(name),
                                hints.empty() ? "" : " (perhaps " + join_words(hints, "or") + ")")};
}

using language::TextRule;

constexpr std::string_view kTextGroup = "text";

// Puts a text rule in its place among all rules: the one that it states, else that of the built-in rule or group of
// its name, else after the basic rules. Its neighbour's cost becomes its own.
void insert_in_order(std::vector<const Rule*>& order, Rule& rule, const TextRule& text) {
  std::string name = text.before + text.after;
  const auto is_neighbour = [&](const Rule* other) { return answers_to(*other, name); };
  bool goes_before = !text.before.empty();
  if (name.empty()) {
    name = lower_case(text.name);
    goes_before = name != "all" && std::ranges::any_of(order, is_neighbour);
    if (!goes_before) name = "basics";
  }
  if (name == kSearchRule && std::exchange(goes_before, false)) name = "all";
  auto place = std::ranges::find_if(order, is_neighbour);
  if (place == order.end()) {
    throw InputError(fmt::format("{}: {}", text.origin,
                                 name == kSearchRule ? "no rule comes after search" : unknown_name(name).what()));
  }
  if (!goes_before) place = std::find_if(order.rbegin(), order.rend(), is_neighbour).base();
  rule.cost = (goes_before ? *place : *(place - 1))->cost;
  // Text rules in the same place keep the order in which they were given.
  while (!goes_before && place != order.end() && is_text_rule(**place) && (*place)->cost == rule.cost) ++place;
  order.insert(place, &rule);
}

// That of the built-in rule or group that it replaces, or else of its neighbour in the order, and then at least
// `patterns`.
Level text_rule_level(const Rule& rule) {
  const auto twin =
      std::ranges::find_if(registry(), [&](const Rule& each) { return answers_to(each, lower_case(rule.name)); });
  if (twin != registry().end()) return twin->level;
  return std::max(Level::kPatterns, std::ranges::find(registry(), rule.cost, &Rule::cost)->level);
}

// A file that is given twice counts once.
bool is_repeat(const std::vector<TextRule>& written, const TextRule& text) {
  if (lower_case(text.name) == kSearchRule) {
    throw InputError(fmt::format("{}: no rule may be named '{}'", text.origin, kSearchRule));
  }
  const TextRule& first =
      *std::ranges::find(written, lower_case(text.name), [](const TextRule& each) { return lower_case(each.name); });
  if (first.text == text.text) return &first != &text;
  throw InputError(fmt::format("{}: the rule '{}' is already defined at {}", text.origin, text.name, first.origin));
}

// All rules, cheapest first. The text rules among them are kept in `store`.
std::vector<const Rule*> all_rules(const std::vector<TextRule>& written, Rules& store) {
  std::vector<const Rule*> order;
  for (const Rule& rule : registry()) order.push_back(&rule);
  store.reserve(written.size());
  for (const TextRule& text : written) {
    if (is_repeat(written, text)) continue;
    Rule& rule = store.emplace_back(runnable(text));
    rule.groups = {std::string(kTextGroup)};
    insert_in_order(order, rule, text);
    rule.level = text_rule_level(rule);
  }
  for (const Rule& rule : store) {
    std::erase_if(order, [&](const Rule* other) { return other != &rule && other->name == lower_case(rule.name); });
  }
  return order;
}

}  // namespace

bool answers_to(const Rule& rule, std::string_view name) {
  return lower_case(rule.name) == name || std::ranges::find(rule.groups, name) != rule.groups.end();
}

bool is_text_rule(const Rule& rule) { return answers_to(rule, kTextGroup); }

const Rules& registry() {
  static const Rules kRules = collect_rules();
  return kRules;
}

RuleSet select_rules(std::string_view list, const std::vector<TextRule>& written) {
  const std::vector<std::string_view> items = tokens(list, ", ");
  if (items.empty()) throw InputError("the list of rules is empty");
  const auto store = std::make_shared<Rules>();
  RuleSet selected{.rules = all_rules(written, *store), .written = store};
  std::set<const Rule*> chosen;
  for (const Rule* rule : selected.rules) {
    if (items.front().starts_with('-') || is_text_rule(*rule)) chosen.insert(rule);
  }
  for (const std::string_view item : items) {
    const bool adds = !item.starts_with('-');
    const std::string name = lower_case(item.substr(adds ? 0 : 1));
    const bool is_written = std::ranges::any_of(*store, [&](const Rule& rule) { return answers_to(rule, name); });
    bool known = name == kSearchRule;
    if (known) selected.search = adds;
    for (const Rule* rule : selected.rules) {
      if (!answers_to(*rule, name) || is_written != is_text_rule(*rule)) continue;
      chosen.erase(rule);
      if (adds) chosen.insert(rule);
      known = true;
    }
    if (!known) throw unknown_name(name);
  }
  std::erase_if(selected.rules, [&](const Rule* rule) { return !chosen.contains(rule); });
  return selected;
}

}  // namespace kempe
