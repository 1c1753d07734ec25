#include "kempe/rules/engines/candidate_words.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"

namespace kempe {

std::vector<Cell> cells_of(const Candidates& candidates) {
  std::vector<Cell> cells(candidates.size());
  std::ranges::transform(candidates, cells.begin(), &Candidate::cell);
  sort_unique(cells);
  return cells;
}

DigitSet digits_of(const Candidates& candidates) {
  DigitSet digits;
  for (const Candidate candidate : candidates) digits.insert(candidate.digit);
  return digits;
}

std::string one_holds_words(const Geometry& geometry, const Candidates& candidates) {
  const std::vector<Cell> cells = cells_of(candidates);
  if (cells.size() == 1) {
    return fmt::format("{} is {}", cell_name(geometry, cells.front()), digit_list(digits_of(candidates), "or"));
  }
  std::string words;
  for (const Digit digit : digits_of(candidates)) {
    Candidates own = candidates;
    std::erase_if(own, [&](Candidate each) { return each.digit != digit; });
    words +=
        fmt::format("{}{} is {}", words.empty() ? "" : ", or ", cell_list(geometry, cells_of(own), "or"), digit + 1);
  }
  return words;
}

std::string filling_words(Candidates filling) {
  sort_unique(filling);
  std::string words;
  for (const Candidate own : filling) words += (words.empty() ? "" : "-") + std::to_string(own.digit + 1);
  return words;
}

}  // namespace kempe
