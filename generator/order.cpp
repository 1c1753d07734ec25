#include "kempe/generator/order.hpp"

#include <algorithm>
#include <limits>
#include <string>

#include <fmt/format.h>

#include "kempe/core/random.hpp"
#include "kempe/core/text.hpp"
#include "kempe/difficulty/explainer.hpp"
#include "kempe/difficulty/scale_support.hpp"

namespace kempe {
namespace {

constexpr int kEasiestRating = 10;
constexpr int kEasiestBeyondSingles = 17;  // a direct pointing
constexpr int kOpenEnd = 500;              // of a range of lengths
constexpr int kLongestTime = 100'000'000;  // in seconds

// Reads 7, 7.1 or 7.10.
std::optional<int> parse_tenths(std::string_view text) {
  const std::size_t point = std::min(text.find('.'), text.size());
  const std::optional<int> whole = parse_int(text.substr(0, point));
  if (!whole || *whole > 1000) return std::nullopt;
  if (point == text.size()) return *whole * 10;
  const std::optional<int> tenth = parse_int(text.substr(point + 1, 1));
  if (!tenth || text.find_first_not_of('0', point + 2) != std::string_view::npos) return std::nullopt;
  return *whole * 10 + *tenth;
}

// Reads 300, 5:00 or 0:05:00.
std::optional<int> parse_clock(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ":");
  int seconds = 0;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const std::optional<int> part = parse_int(parts[index]);
    if (!part || index > 2 || *part >= (index == 0 ? kLongestTime : 60) || seconds >= kLongestTime / 60)
      return std::nullopt;
    seconds = seconds * 60 + *part;
  }
  return seconds;
}

// A text rule may have the name of a built-in one.
bool has_rule(const RuleSet& set, const Rule* rule) {
  return std::ranges::any_of(set.rules,
                             [&](const Rule* own) { return own->name == rule->name && own->groups == rule->groups; });
}

// Whether the set has every rule of the list that is at most of this level.
bool covers(const RuleSet& set, const RuleSet& list, Level level) {
  return std::ranges::all_of(list.rules, [&](const Rule* rule) { return rule->level > level || has_rule(set, rule); });
}

void refuse_rating(const Order& order, RatingRange er) {
  if (er.low > er.high) throw InputError("the range of ratings is empty: the lower one goes first");
  if (er.high < kEasiestRating || er.low > kBeyondExplainer) {
    throw InputError("no puzzle has such a rating: Explainer's scale runs from 1.0 to 20.0");
  }
  if (order.level == Level::kSingles && er.low > kHardestSingle) {
    throw InputError("no puzzle of the level singles has a rating above 2.3");
  }
  const RuleSet singles = select_rules("singles");
  const bool is_beyond_singles = (order.stalls && covers(*order.stalls, singles, Level::kSingles)) ||
                                 (order.level > Level::kSingles && covers(order.level_rules, singles, Level::kSingles));
  if (is_beyond_singles && er.high < kEasiestBeyondSingles) {
    throw InputError("singles finish every puzzle with a rating below 1.7, and this order needs more than singles");
  }
}

void refuse_level(const Order& order, Level level) {
  const auto has_level = [&](const Rule* rule) { return rule->level == level; };
  if (level != Level::kSearch && std::ranges::none_of(order.level_rules.rules, has_level)) {
    throw InputError(fmt::format("none of the selected rules has the level {}", level_name(level)));
  }
  if (level != Level::kSearch && order.stalls && covers(*order.stalls, order.level_rules, level)) {
    throw InputError(fmt::format("the rules that must stall finish every puzzle of the level {}", level_name(level)));
  }
  const auto is_easier = [&](const Rule* rule) { return rule->level < level && has_rule(order.level_rules, rule); };
  if (order.finishes && std::ranges::all_of(order.finishes->rules, is_easier)) {
    throw InputError(
        fmt::format("the rules that must finish the puzzle are all below the level {}", level_name(level)));
  }
}

// A whip is a g-whip and a braid, and only a puzzle that no braid solves has a BxB above 0.
void refuse_lengths(const Order& order) {
  using enum BerthierScale;
  const auto range = [&](BerthierScale scale) {
    return order.lengths.contains(scale) ? order.lengths.at(scale) : RatingRange{0, kOpenEnd};
  };
  for (const auto& [scale, each] : order.lengths) {
    if (each.low > each.high) throw InputError("the range of lengths is empty: the lower one goes first");
    if (scale != kBxb && scale != kGroupWhip && range(kBxb).low > 0) {
      throw InputError("no puzzle that whips or braids solve has a BxB above 0");
    }
    if (each.low > 0 && order.level == Level::kSingles) throw InputError("a puzzle of the level singles has length 0");
  }
  if (std::max(range(kGroupWhip).low, range(kBraid).low) > range(kWhip).high) {
    throw InputError("neither gW nor B can be greater than W");
  }
}

// LOW..HIGH, where either may be left out, or one number for both.
std::optional<RatingRange> parse_range(std::string_view text, std::optional<int> (*parse)(std::string_view), int top) {
  const std::size_t dots = text.find("..");
  const std::string_view first = trim(text.substr(0, dots));
  const std::string_view last = dots == std::string_view::npos ? first : trim(text.substr(dots + 2));
  const std::optional<int> low = first.empty() ? 0 : parse(first);
  const std::optional<int> high = last.empty() ? std::max(top, low.value_or(0)) : parse(last);
  if (!low || !high || (first.empty() && last.empty())) return std::nullopt;
  return RatingRange{*low, *high};
}

}  // namespace

RatingRange parse_rating_range(std::string_view text) {
  if (const std::optional<RatingRange> range = parse_range(text, parse_tenths, kBeyondExplainer)) return *range;
  throw InputError(
      fmt::format("'{}' is not a range of ratings; expected tenths, as in 7.1..8.3, 9.., ..2.6 or 4.2", excerpt(text)));
}

RatingRange parse_length_range(std::string_view text) {
  const std::optional<RatingRange> range = parse_range(text, parse_int, kOpenEnd);
  if (range && range->low <= kOpenEnd) return *range;
  throw InputError(
      fmt::format("'{}' is not a range of lengths; expected whole numbers, as in 4..6, 7.., ..3 or 5", excerpt(text)));
}

RatingRange parse_cost_range(std::string_view text) {
  const std::optional<RatingRange> range = parse_range(text, parse_int, std::numeric_limits<int>::max());
  if (range && range->low <= range->high) return *range;
  throw InputError(
      fmt::format("'{}' is not a range of costs; expected whole numbers, the lower first, as in 80..120, 100.. or ..70",
                  excerpt(text)));
}

RatingRange parse_time_range(std::string_view text) {
  const std::optional<RatingRange> range = parse_range(text, parse_clock, kLongestTime);
  if (range && range->low < range->high) return *range;
  throw InputError(fmt::format(
      "'{}' is not a range of times; expected the shorter first, as in 5:00..8:00, 20:00.., ..4:30 or 300..480",
      excerpt(text)));
}

void Order::salt_with(std::string_view rules) {
  const std::string list = lower_case(rules);
  for (const std::string_view name : tokens(list, ", ")) {
    for (const char letter : name) salt = Random(salt, static_cast<unsigned char>(letter)).next();
    salt = Random(salt).next();
  }
}

void Order::set_max_length(std::optional<int> max_length) {
  level_rules.max_length = max_length;
  if (stalls) stalls->max_length = max_length;
  if (finishes) finishes->max_length = max_length;
}

void Order::need(std::string_view needed, std::string_view rules, const std::vector<language::TextRule>& written) {
  select_rules(rules, written);  // an empty list is a fault, which the longer lists below would hide
  const std::vector<std::string_view> names = tokens(needed, ", ");
  if (names.empty()) throw InputError("no rule is named as needed");
  std::string with(rules);
  std::string without(rules);
  bool needs_search = false;
  for (const std::string_view name : names) {
    if (name.starts_with('-')) throw InputError(fmt::format("'{}' is not a rule that can be needed", excerpt(name)));
    with += fmt::format(",{}", name);
    without += fmt::format(",-{}", name);
    needs_search |= lower_case(name) == kSearchRule;
  }
  salt_with(without);
  texts = written;
  stalls = select_rules(without, written);
  finishes = needs_search ? std::nullopt : std::optional(select_rules(with, written));
}

void refuse_if_impossible(const Order& order) {
  if (order.finishes && order.finishes->rules.empty()) throw InputError("no rule is left to finish a puzzle");
  if (order.stalls && order.finishes && covers(*order.stalls, *order.finishes, Level::kSearch)) {
    throw InputError("the same rules cannot both stall and finish");
  }
  if (order.er) refuse_rating(order, *order.er);
  if (order.cost && !order.profile) throw InputError("a cost is that of a profile; name one with --profile");
  refuse_lengths(order);
  if (order.level) refuse_level(order, *order.level);
}

void refuse_if_impossible(const Order& order, const Geometry& geometry) {
  refuse_if_impossible(order);
  if (order.largest_cage && (order.map || geometry.is_graph())) throw InputError("a map or graph cannot be a killer");
  if (order.largest_cage && order.symmetry != GivenSymmetry::kNone) {
    throw InputError("--symmetry is that of the givens, and a killer has none");
  }
  // One of the kind that the order makes.
  Random random(0);
  const GeometryPtr sample = order.map
                                 ? colourable_map({2, 2, 2}, geometry.size(), random, {})
                                 : geometry.with(Constraints(order.largest_cage ? 1 : 0,
                                                             {.kind = "cage", .cells = {0}, .numbers = {{"sum", 1}}}));
  orbits_of(order.symmetry, sample->outline());
  if (order.er) require_scale("explainer", *sample);
  if (order.seconds) require_scale("human", *sample);
  if (!order.lengths.empty()) require_scale("whip", *sample);
}

}  // namespace kempe
