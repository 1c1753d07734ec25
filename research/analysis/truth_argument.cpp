#include "kempe/research/analysis/truth_argument.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/words.hpp"
#include "kempe/encodings/check/checker.hpp"
#include "kempe/picture/premises.hpp"
#include "kempe/research/analysis/constraint_cases.hpp"

namespace kempe {
namespace {

std::optional<Inference> counting_line(const Position& position, const Truths& truths, LinkCover& cover,
                                       Assertion claim) {
  const std::optional<Truths> links = cover.too_few_links(claim);
  if (!links || links->empty()) return std::nullopt;
  const Geometry& geometry = position.geometry();
  const auto [candidate, holds] = claim;
  Truths unmet = truths;
  std::erase_if(unmet, [&](Truth truth) {
    return !claim.holds && std::ranges::count(position.candidates_of(truth), claim.candidate) > 0;
  });
  const std::string is = candidate_name(geometry, candidate);
  const std::string is_not = fmt::format("{} is not {}", cell_name(geometry, candidate.cell), candidate.digit + 1);
  Inference line{.truths = truths};
  (holds ? line.then : line.supposed) = {candidate};
  line.text = fmt::format(
      "Suppose {}. The {} ({}) need a candidate each. But all that they have left lie in only {}, each of which can "
      "hold one ({}). So {}",
      holds ? is_not : is, count_of(std::ssize(unmet), "truth"), truth_list(geometry, unmet),
      count_of(std::ssize(*links), "link"), truth_list(geometry, *links), holds ? is : is_not);
  return line;
}

std::vector<Assertion> claims_of(const Geometry& geometry, const Deduction& deduction) {
  std::vector<Assertion> claims;
  claims.reserve(deduction.place.size() + deduction.remove.size());
  for (const Candidate placed : deduction.place) claims.push_back({placed, true});
  for (const Candidate removed : deduction.remove) {
    const auto strikes = [&](Candidate placed) { return geometry.conflict(placed, removed); };
    if (std::ranges::none_of(deduction.place, strikes)) claims.push_back({removed, false});
  }
  return claims;
}

// Where there are no cases within the bounds, one conclusion gets one line, and several are told as a plain count.
Explanation argue_beyond_houses(const Position& position, const Deduction& deduction, const CaseBounds& bounds) {
  const Geometry& geometry = position.geometry();
  const std::string subject = premise_words(geometry, deduction);
  Explanation explanation{"trying the ways to fill in " + subject};
  if (std::optional<std::vector<Inference>> lines = constraint_case_lines(position, deduction, bounds)) {
    const Explanation cases{.reason = explanation.reason, .lines = std::move(*lines)};
    if (std::optional<Explanation> pared = within_premises(position, deduction, cases, bounds.deadline)) return *pared;
  }
  const std::vector<Assertion> claims = claims_of(geometry, deduction);
  if (claims.size() != 1) return {"by " + explanation.reason};
  const auto [candidate, holds] = claims.front();
  Inference line{.truths = deduction.truths, .closed = deduction.closed, .constraints = deduction.constraints};
  (holds ? line.then : line.supposed) = {candidate};
  line.text = fmt::format("{} {}, there is no way to fill in {}", holds ? "without" : "with",
                          candidate_name(geometry, candidate), subject);
  explanation.add(std::move(line));
  return explanation;
}

}  // namespace

std::string premise_words(const Geometry& geometry, const Deduction& deduction) {
  std::string words = deduction.constraints.empty() ? "" : constraint_list(geometry, deduction.constraints);
  if (!deduction.truths.empty()) words += (words.empty() ? "" : ", with ") + truth_list(geometry, deduction.truths);
  if (words.empty()) words = "the cells";
  return deduction.closed.empty() ? words : words + " without a closed system";
}

std::optional<Explanation> within_premises(const Position& position, Deduction deduction, Explanation explanation,
                                           const Deadline& deadline) {
  std::vector<Candidates> allowed;
  for (const Truth truth : deduction.truths) allowed.push_back(position.candidates_of(truth));
  const auto is_spare = [&](Truth truth) { return std::ranges::count(allowed, position.candidates_of(truth)) == 0; };
  for (Inference& line : explanation.lines) {
    std::erase_if(line.constraints, [&](int place) { return std::ranges::count(deduction.constraints, place) == 0; });
    // That a cell has some digit comes with any constraint on it.
    for (const Truth truth : line.truths) {
      const auto is_on_cell = [&](int place) {
        return std::ranges::binary_search(cited_cells(position.geometry().definitions()[place]), truth.index);
      };
      if (!truth.is_cell() || !is_spare(truth) || std::ranges::any_of(line.constraints, is_on_cell)) continue;
      const auto place = std::ranges::find_if(deduction.constraints, is_on_cell);
      if (place != deduction.constraints.end()) line.constraints.push_back(*place);
    }
    std::erase_if(line.truths, is_spare);
  }
  deduction.explain = [&](const Position& /*position*/) { return explanation; };
  const Check check = Checker().check(position, make_step(position, kUnnamedRule, std::move(deduction)), deadline);
  if (check.verdict == Verdict::kUnknown) throw TimedOut();
  return check.verdict == Verdict::kProved ? std::optional(explanation) : std::nullopt;
}

Truths truths_named(const Position& position, const std::vector<Candidates>& truths) {
  Truths names;
  for (const std::optional<Truth>& name : read_truths(position, truths)) {
    if (!name) {
      throw InputError(fmt::format(
          "truth {}, [{}], is neither all the candidates of a cell nor all the places of a digit in a house",
          names.size() + 1, candidate_list(position.geometry(), truths[names.size()], "or")));
    }
    const Cell first = truths[names.size()].front().cell;
    names.push_back(truths[names.size()].size() == 1 && position.is_filled(first) ? Truth::of_cell(first) : *name);
  }
  return names;
}

Explanation argue_from_truths(const Position& position, const Deduction& deduction, LinkCover& cover,
                              const CaseBounds& bounds) {
  const auto has_any = [](const Candidates& list) { return !list.empty(); };
  if (!deduction.constraints.empty() || std::ranges::any_of(deduction.unless, has_any) || deduction.truths.empty()) {
    return argue_beyond_houses(position, deduction, bounds);
  }
  const std::vector<Assertion> claims = claims_of(position.geometry(), deduction);
  Explanation by_count{"counting links"};
  bool counts_all = true;
  for (const Assertion claim : claims) {
    std::optional<Inference> line = counting_line(position, deduction.truths, cover, claim);
    counts_all &= line.has_value();
    by_count.add(line ? std::move(*line)
                      : line_from_all_premises(position.geometry(), deduction, claim.candidate, claim.holds));
  }

  const CaseBounds plain_nets{.lines = claims.size() * deduction.truths.size(), .deadline = bounds.deadline};
  std::optional<std::vector<Inference>> cases = case_lines(position, deduction, counts_all ? plain_nets : bounds);
  if (counts_all && !cases) return by_count;
  return {.reason = fillings_reason(position, deduction),
          .lines = cases ? std::move(*cases) : std::move(by_count.lines)};
}

}  // namespace kempe
