#include "kempe/research/mining/sightings.hpp"

#include <algorithm>
#include <set>

#include "kempe/research/analysis/truth_sets.hpp"

namespace kempe {
namespace {

constexpr int kSmall = 3;  // up to here the search is complete, and takes milliseconds
constexpr int kMostRounds = 40;
constexpr int kMostLargeRounds = 2;
constexpr std::size_t kMostForOneVictim = 4;

// Larger sets are sought among narrow truths only, which are the ones that make short rules.
TruthSets::Limits limits_for(int size, const Deadline& deadline) {
  if (size <= kSmall) return {.size = size, .effort = 1'000'000, .deadline = deadline};
  return {.size = size, .widest = 3, .effort = 5'000, .deadline = deadline};
}

// The digit of a cell with the fewest candidates.
Candidate hint(const Position& position, const Filling& solution) {
  const WideCells cells = WideCells::below(position.geometry().cell_count());
  const Cell cell = *std::ranges::min_element(
      cells, {}, [&](Cell each) { return position.is_filled(each) ? kMaxSize + 1 : position.candidates(each).size(); });
  return {cell, solution[cell]};
}

class Round {
 public:
  Round(const Position& position, const Filling& solution, bool assume_unique)
      : position_(std::make_shared<const Position>(position)), sets_(*position_, solution, assume_unique) {
    for (Cell cell = 0; cell < std::ssize(solution); ++cell) {
      for (const Digit digit : position.candidates(cell).without(solution[cell])) left_.push_back({cell, digit});
    }
  }

  // Gives the candidates that sets of this size remove, and no size before did.
  Candidates look(const TruthSets::Limits& limits, std::vector<Sighting>& sightings) {
    Candidates removed;
    for (const Candidate victim : left_) {
      const std::size_t before = sightings.size();
      sets_.search(victim, limits, [&](const Truths& truths) {
        if (is_settled(truths)) sightings.push_back({position_, victim, truths});
        return sightings.size() < before + kMostForOneVictim;
      });
      if (sightings.size() > before) removed.push_back(victim);
    }
    std::erase_if(left_, [&](Candidate each) { return std::ranges::binary_search(removed, each); });
    gone_.insert(removed.begin(), removed.end());
    return removed;
  }

 private:
  // If a smaller set removes one of their candidates, these truths are only two steps told as one.
  bool is_settled(const Truths& truths) const {
    return std::ranges::none_of(truths, [&](Truth truth) {
      return std::ranges::any_of(position_->candidates_of(truth), [&](Candidate each) { return gone_.contains(each); });
    });
  }

  std::shared_ptr<const Position> position_;
  TruthSets sets_;
  Candidates left_;
  std::set<Candidate> gone_;
};

}  // namespace

std::vector<Sighting> find_sightings(const Stall& stall, Solver& known, int most_truths, bool assume_unique,
                                     const Deadline& deadline) {
  std::vector<Sighting> sightings;
  Position position = stall.position;
  int large_rounds = 0;
  try {
    for (int round = 0; round < kMostRounds && large_rounds < kMostLargeRounds && !position.is_complete(); ++round) {
      Round search(position, stall.solution, assume_unique);
      Step step;
      int size = 0;
      while (step.remove.empty() && size < most_truths)
        step.remove = search.look(limits_for(++size, deadline), sightings);
      if (size > kSmall) ++large_rounds;
      while (round == 0 && size < std::min(most_truths, kSmall)) search.look(limits_for(++size, deadline), sightings);
      if (step.remove.empty()) step.place = {hint(position, stall.solution)};
      position.apply(step);
      position = known.solve(position, deadline).end;
    }
  } catch (const TimedOut&) {
    return sightings;  // those so far are as good as any
  }
  return sightings;
}

Position in_isolation(const Sighting& sighting) {
  const Position& seen = *sighting.position;
  const Position empty(seen.shared_geometry(), Filling(seen.geometry().cell_count(), kBlank));
  Position isolated = empty;
  for (const Truth truth : sighting.truths) {
    for (const Candidate candidate : empty.candidates_of(truth)) {
      if (!seen.has(candidate)) isolated.remove(candidate);
    }
  }
  return isolated;
}

}  // namespace kempe
