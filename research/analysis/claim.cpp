#include "kempe/research/analysis/claim.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/check/checker.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

// What the qualifying cells show.
std::string finding(const Geometry& geometry, const Worksheet& sheet) {
  const auto& [kind, house, digits] = sheet.claim;
  const std::string cells = sheet.cells.empty() ? "no cell" : cell_list(geometry, sheet.cells);
  if (kind == SubsetKind::kNaked) {
    return fmt::format("In {}, {} hold{} only {}", house_name(geometry, house), cells,
                       sheet.cells.size() > 1 ? "" : "s", digit_list(digits, "or"));
  }
  return fmt::format("In {}, {} fit{} {}in {}", house_name(geometry, house), digit_list(digits),
                     digits.size() > 1 ? "" : "s", std::ssize(sheet.cells) == digits.size() ? "only " : "", cells);
}

// Empty if the set is valid.
std::string fault(const Geometry& geometry, const Worksheet& sheet) {
  const Claim& claim = sheet.claim;
  const long count = std::ssize(sheet.cells);
  DigitSet present;
  for (const WorksheetRow& row : sheet.rows) {
    if (row.candidates.empty())
      return cell_name(geometry, row.cell) + " has no candidate, so the position has no solution.";
    if (row.qualifies) present |= row.chosen;
  }
  const std::string tally = fmt::format("{}: {} for {}", finding(geometry, sheet), count_of(count, "cell"),
                                        count_of(claim.digits.size(), "digit"));
  const bool is_naked = claim.kind == SubsetKind::kNaked;
  if (is_naked ? count < claim.digits.size() : count > claim.digits.size() && present == claim.digits) {
    return fmt::format("{}, which is too {}.", tally, is_naked ? "few" : "many");
  }
  if (present != claim.digits) {
    return fmt::format("{}, but {} is in none of them, so the position has no solution.", tally,
                       digit_list(claim.digits - present, "or"));
  }
  return count == claim.digits.size() ? "" : tally + ", so the position has no solution.";
}

// Fills in what the valid set removes.
Step apply(const Position& position, Worksheet& sheet) {
  const auto& [kind, house, digits] = sheet.claim;
  Step step{subset_rule_name(kind, digits.size())};
  for (WorksheetRow& row : sheet.rows) {
    if (kind == SubsetKind::kNaked && !row.qualifies) row.after -= digits;
    if (kind == SubsetKind::kHidden && row.qualifies) row.after &= digits;
    for (const Digit digit : row.candidates - row.after) step.remove.push_back({row.cell, digit});
    if (row.after != row.candidates && row.after.size() == 1) sheet.solves.push_back({row.cell, row.after.front()});
    if (kind == SubsetKind::kNaked && row.qualifies)
      step.truths.push_back(position.candidates_of(Truth::of_cell(row.cell)));
  }
  for (const Digit digit : kind == SubsetKind::kHidden ? digits : DigitSet{}) {
    step.truths.push_back(position.candidates_of(Truth::of_house(house, digit)));
  }
  return step;
}

Digit parse_digit(const Geometry& geometry, std::string_view word) {
  const std::optional<int> number = parse_int(word);
  const std::optional<Digit> digit = number ? *number - 1 : word.size() == 1 ? digit_of(word[0]) : std::nullopt;
  if (!digit || *digit < 0 || *digit >= geometry.size()) {
    throw InputError(fmt::format("'{}' is not a digit from 1 to {}", excerpt(word), geometry.size()));
  }
  return *digit;
}

}  // namespace

Worksheet judge_claim(const Position& position, const Claim& claim, const Deadline& deadline) {
  const Geometry& geometry = position.geometry();
  if (claim.digits.empty()) throw InputError("a claim needs at least one digit");
  Worksheet sheet{claim};
  for (const Cell cell : geometry.cells(claim.house)) {
    const DigitSet candidates = position.candidates(cell);
    const DigitSet chosen = candidates & claim.digits;
    const bool qualifies = chosen.any() && (claim.kind == SubsetKind::kHidden || chosen == candidates);
    sheet.rows.push_back({cell, position.is_filled(cell), candidates, chosen, qualifies, candidates});
    if (qualifies) sheet.cells.push_back(cell);
  }
  sheet.reason = fault(geometry, sheet);
  sheet.valid = sheet.reason.empty();
  if (!sheet.valid) return sheet;

  Step step = apply(position, sheet);
  sheet.reason =
      finding(geometry, sheet) +
      (step.remove.empty() ? ", which removes nothing." : ": remove " + removal_list(geometry, step.remove) + ".");
  if (step.remove.empty()) return sheet;
  step.text = sheet.reason;
  const Check check = Checker().check(position, step, deadline);
  sheet.step = {std::move(step), check};
  return sheet;
}

House parse_house(const Geometry& geometry, std::string_view name) {
  const std::string text = lower_case(trim(name));
  const std::size_t gap = std::min(text.find_first_of("0123456789"), text.size());
  const std::string_view typed = trim(std::string_view(text).substr(0, gap));
  const std::string_view word = typed == "box" ? "block" : typed;
  std::map<HouseKind, HouseName> last;
  for (const HouseName& own : geometry.house_names()) {
    if (!word.empty() && house_name(own).starts_with(word) && parse_int(text.substr(gap)) == own.number) {
      return own.house;
    }
    if (own.number > last[own.kind].number) last[own.kind] = own;
  }
  if (last.empty()) throw InputError(fmt::format("'{}' is not a house; this puzzle has none", excerpt(name)));
  std::vector<std::string> ranges;
  ranges.reserve(last.size());
  for (const auto& [kind, own] : last) ranges.push_back(fmt::format("{0}1 to {0}{1}", house_name(own)[0], own.number));
  throw InputError(fmt::format("'{}' is not a house; this grid has {}", excerpt(name), join_words(ranges)));
}

DigitSet parse_digits(const Geometry& geometry, std::string_view list) {
  std::vector<std::string_view> words = tokens(list, ",;/{} \t");
  // One word is a digit for each symbol, unless it has a 0, which only a number does.
  if (words.size() == 1 && words[0].find('0') == std::string_view::npos && list.find(',') == std::string_view::npos) {
    const std::string_view word = words[0];
    words.clear();
    for (std::size_t i = 0; i < word.size(); ++i) words.push_back(word.substr(i, 1));
  }
  DigitSet digits;
  for (const std::string_view word : words) {
    const Digit digit = parse_digit(geometry, word);
    if (digits.contains(digit)) throw InputError(fmt::format("the digit {} is given twice", digit + 1));
    digits.insert(digit);
  }
  if (digits.empty()) throw InputError("no digit is given; write them as in 368, or with commas as in 10,11");
  return digits;
}

}  // namespace kempe
