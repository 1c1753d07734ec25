#include "kempe/rules/engines/network.hpp"

#include <algorithm>

namespace kempe {

Network::Network(const Position& position) {
  const Geometry& geometry = position.geometry();
  Truths all;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (position.is_filled(cell)) continue;
    all.push_back(Truth::of_cell(cell));
    for (const Digit digit : position.candidates(cell)) candidates.push_back({cell, digit});
  }
  for (House house = 0; house < geometry.house_count(); ++house) {
    for (const Digit digit : geometry.digits()) all.push_back(Truth::of_house(house, digit));
  }
  truths_of.resize(candidates.size());
  rivals.resize(candidates.size());
  for (const Truth truth : all) {
    const Candidates own = position.candidates_of(truth);
    if (own.empty() || position.is_filled(own.front().cell)) continue;
    std::vector<int>& numbers = members.emplace_back();
    for (const Candidate candidate : own) {
      numbers.push_back(static_cast<int>(std::ranges::lower_bound(candidates, candidate) - candidates.begin()));
      truths_of[numbers.back()].push_back(static_cast<int>(truths.size()));
    }
    for (const int member : numbers) {
      for (const int other : numbers) {
        if (other != member && std::ranges::find(rivals[member], other) == rivals[member].end())
          rivals[member].push_back(other);
      }
    }
    truths.push_back(truth);
  }
}

}  // namespace kempe
