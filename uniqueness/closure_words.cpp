#include "kempe/uniqueness/closure_words.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"
#include "kempe/rules/engines/candidate_words.hpp"

namespace kempe {

std::string premise_words(const Position& position, Truths truths) {
  const Geometry& geometry = position.geometry();
  sort_unique(truths);
  std::map<DigitSet, std::vector<Cell>> open;
  Candidates placed;
  std::vector<std::string> houses;
  for (const Truth truth : truths) {
    if (!truth.is_cell()) {
      houses.push_back(fmt::format("{} lies in {}", truth_name(geometry, truth),
                                   cell_list(geometry, cells_of(position.candidates_of(truth)), "or")));
    } else if (position.is_filled(truth.index)) {
      placed.push_back({truth.index, position.filling()[truth.index]});
    } else {
      open[position.candidates(truth.index)].push_back(truth.index);
    }
  }
  std::vector<std::string> parts;
  if (!placed.empty()) {
    parts.push_back(
        fmt::format("{} {} placed, not given", candidate_list(geometry, placed), placed.size() == 1 ? "is" : "are"));
  }
  for (const auto& [digits, cells] : open) {
    parts.push_back(fmt::format("{} can only be {}", cell_list(geometry, cells), digit_list(digits, "or")));
  }
  parts.insert(parts.end(), houses.begin(), houses.end());
  std::string words = parts.front();
  for (std::size_t i = 1; i < parts.size(); ++i) words += (i + 1 < parts.size() ? "; " : "; and ") + parts[i];
  return words;
}

std::string system_words(const Geometry& geometry, const std::vector<Candidates>& closed) {
  std::set<std::vector<Cell>> systems;
  for (const Candidates& filling : closed) systems.insert(cells_of(filling));
  std::string cells;
  for (const std::vector<Cell>& system : systems) {
    cells += fmt::format("{}the {} cells {}", cells.empty() ? "" : ", or ", system.size(), cell_list(geometry, system));
  }
  const DigitSet digits = digits_of(closed.front());
  const std::string change = digits.size() == 2
                                 ? fmt::format("{}s and {}s can be swapped", digits.front() + 1, digits.back() + 1)
                                 : "digits can change places";
  return fmt::format("any filling without a clash would make {}{} a closed system whose {}, giving two solutions",
                     cells, systems.size() > 1 ? "," : "", change);
}

std::string outcome_words(const Position& position, const Candidates& removed) {
  const Geometry& geometry = position.geometry();
  const Candidate first = removed.front();
  for (const House house : geometry.houses_of(first.cell)) {
    Candidates left = position.candidates_of(Truth::of_house(house, first.digit));
    const std::size_t gone =
        std::erase_if(left, [&](Candidate place) { return std::ranges::find(removed, place) != removed.end(); });
    if (gone != removed.size() || left.empty()) continue;
    const std::string truth = truth_name(geometry, Truth::of_house(house, first.digit));
    if (left.size() == 1) return fmt::format(". So {} is in {}", truth, cell_name(geometry, left.front().cell));
    for (const House other : geometry.houses_of(left.front().cell)) {
      const auto lies_in_other = [&](Candidate place) { return geometry.contains(other, place.cell); };
      if (other == house || !std::ranges::all_of(left, lies_in_other)) continue;
      return fmt::format(". So {} is in {}", truth, house_name(geometry, other));
    }
  }
  return "";
}

Inference escape_line(const Position& position, Truths truths, std::vector<Candidates> closed, Candidates escapes) {
  const Geometry& geometry = position.geometry();
  std::string text =
      fmt::format("{}. Without {}, {}. So {}", premise_words(position, truths), candidate_list(geometry, escapes, "or"),
                  system_words(geometry, closed), one_holds_words(geometry, escapes));
  return {
      .then = std::move(escapes), .truths = std::move(truths), .closed = std::move(closed), .text = std::move(text)};
}

}  // namespace kempe
