#include "kempe/generator/cages.hpp"

#include <algorithm>

#include "kempe/core/sort_unique.hpp"
#include "kempe/search/count.hpp"

namespace kempe {

CageJoiner::CageJoiner(GeometryPtr geometry, Filling solution, int largest_cage)
    : geometry_(std::move(geometry)), solution_(std::move(solution)), largest_cage_(largest_cage) {
  for (Cell cell = 0; cell < geometry_->cell_count(); ++cell) cages_.push_back({cell});
}

int CageJoiner::cage_count() const { return static_cast<int>(cages_.size()); }

int CageJoiner::lone_cells() const { return static_cast<int>(std::ranges::count(cages_, 1U, &Cage::size)); }

// Those that share a side.
CageJoiner::Pairs CageJoiner::neighbours() const {
  std::vector<int> cage_of(geometry_->cell_count());
  for (int cage = 0; cage < cage_count(); ++cage) {
    for (const Cell cell : cages_[cage]) cage_of[cell] = cage;
  }
  Pairs pairs;
  for (Cell cell = 0; cell < geometry_->cell_count(); ++cell) {
    for (const int down : {0, 1}) {
      const Cell next = geometry_->find_cell(geometry_->row_of(cell) + down, geometry_->column_of(cell) + 1 - down);
      if (next != kNoCell && cage_of[cell] != cage_of[next])
        pairs.emplace_back(std::minmax(cage_of[cell], cage_of[next]));
    }
  }
  sort_unique(pairs);
  return pairs;
}

// Those that also have no digit in common and are small enough together, in random order.
CageJoiner::Pairs CageJoiner::joinable_pairs(Random& random) const {
  Pairs pairs = neighbours();
  std::erase_if(pairs, [&](std::pair<int, int> pair) {
    DigitSet digits;
    for (const int cage : {pair.first, pair.second}) {
      for (const Cell cell : cages_[cage]) digits.insert(solution_[cell]);
    }
    return digits.size() > largest_cage_ ||
           digits.size() < std::ssize(cages_[pair.first]) + std::ssize(cages_[pair.second]);
  });
  random.shuffle(pairs);
  return pairs;
}

bool CageJoiner::join(Random& random, const Deadline& deadline, const Allows& allows) {
  return join_first(joinable_pairs(random), deadline, allows);
}

void CageJoiner::join_lone_cells(Random& random, const Deadline& deadline, const Allows& allows) {
  constexpr int kMostAttempts = 20;
  const auto join_one = [&] {
    Pairs pairs = joinable_pairs(random);
    const auto sizes = [&](std::pair<int, int> pair) {
      return std::pair(cages_[pair.first].size(), cages_[pair.second].size());
    };
    std::erase_if(pairs, [&](auto pair) { return sizes(pair).first > 1 && sizes(pair).second > 1; });
    // A cage that took in many lone cells would have no room for the last of them.
    std::stable_partition(pairs.begin(), pairs.end(),
                          [&](auto pair) { return sizes(pair).first + sizes(pair).second <= 3; });
    return join_first(pairs, deadline, allows);
  };
  std::vector<Cage> best = cages_;
  for (int attempt = 0, fewest = lone_cells(); attempt < kMostAttempts && fewest > 0; ++attempt) {
    break_up_round_lone_cells();
    for (bool has_joined = true; has_joined;) has_joined = join_one();
    if (lone_cells() < fewest) best = cages_;
    fewest = std::min(fewest, lone_cells());
  }
  cages_ = std::move(best);
}

void CageJoiner::break_up_round_lone_cells() {
  std::set<int> broken;
  for (const auto& [one, other] : neighbours()) {
    if (cages_[one].size() == 1 || cages_[other].size() == 1) broken.insert({one, other});
  }
  for (const int cage : broken) {
    while (cages_[cage].size() > 1) {
      const Cell cell = cages_[cage].back();
      cages_[cage].pop_back();
      cages_.push_back({cell});
    }
  }
  std::ranges::sort(cages_);
  refused_.clear();
}

bool CageJoiner::join_first(const Pairs& pairs, const Deadline& deadline, const Allows& allows) {
  // Two cages stay apart if a proof takes more dead ends than this.
  const long most_dead_ends = geometry_->is_narrow() ? 2'000 : 100;
  for (const auto& [one, other] : pairs) {
    Cage joined = cages_[one];
    joined.insert(joined.end(), cages_[other].begin(), cages_[other].end());
    std::ranges::sort(joined);
    if (refused_.contains(joined)) continue;
    std::vector<Cage> fewer = cages_;
    fewer[one] = joined;
    fewer.erase(fewer.begin() + other);
    const Position killer = puzzle_of(fewer);
    deadline.throw_if_passed();
    const std::optional<SolutionCount> found = try_count_by_search(killer, 2, most_dead_ends, deadline);
    if (found && found->count == 1 && allows(killer)) {
      cages_ = std::move(fewer);
      return true;
    }
    refused_.insert(std::move(joined));
  }
  return false;
}

Position CageJoiner::puzzle_of(const std::vector<Cage>& cages) const {
  Constraints constraints;
  for (const Cage& cage : cages) {
    int sum = 0;
    for (const Cell cell : cage) sum += solution_[cell] + 1;
    constraints.push_back({.kind = "cage", .cells = cage, .numbers = {{"sum", sum}}});
  }
  return {geometry_->with(std::move(constraints)), Filling(geometry_->cell_count(), kBlank)};
}

}  // namespace kempe
