// Backtracking under linears and tables. A branch tries a candidate, and then goes on without it.

#include "kempe/search/relation_count.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "kempe/search/brancher.hpp"
#include "kempe/search/implied_sums.hpp"
#include "kempe/search/propagator.hpp"

namespace kempe {
namespace {

// A bad early choice in a sparse grid can cost hours, but a restart throws away the proof so far. So the search
// restarts only if, for a whole allowance of dead ends, it has not come back to its first choices.
class RestartPolicy {
 public:
  // To be asked at each dead end, with the number of open choices.
  bool is_due(std::size_t depth) {
    shallowest_ = std::min(shallowest_, depth);
    if (++dead_ends_ < allowance_) return false;
    dead_ends_ = 0;
    allowance_ += allowance_ / 2;
    return std::exchange(shallowest_, kUnseen) > kFirstChoices;
  }

 private:
  static constexpr std::size_t kFirstChoices = 8;
  static constexpr std::size_t kUnseen = std::numeric_limits<std::size_t>::max();

  long allowance_ = 200;
  long dead_ends_ = 0;
  std::size_t shallowest_ = kUnseen;
};

void record_solution(const RelationPropagator& propagator, int cells, SolutionCount& found) {
  ++found.count;
  if (found.examples.size() == 2) return;
  Filling& solution = found.examples.emplace_back();
  for (Cell cell = 0; cell < cells; ++cell) solution.push_back(lowest_digit(propagator.candidates(cell)));
}

}  // namespace

std::optional<SolutionCount> try_count_with_relations(const Position& position,
                                                      std::span<const ConstraintDefinition> definitions, long limit,
                                                      long most_dead_ends, const Deadline& deadline) {
  RelationPropagator propagator(position,
                                RelationNetwork(position.geometry(), definitions, implied_sums(position, definitions)));
  Brancher brancher(position.geometry());
  RestartPolicy restarts;
  Candidates choices;
  SolutionCount found;
  long dead_ends = 0;  // since the last solution
  bool is_alive = propagator.start();
  for (long nodes = 1;; ++nodes) {
    if (nodes % 64 == 0) deadline.throw_if_passed();
    if (!is_alive) {
      ++dead_ends;
    } else if (const std::optional<Candidate> choice = brancher.choose(propagator)) {
      propagator.save();
      choices.push_back(*choice);
      is_alive = propagator.place(*choice);
      brancher.learn(*choice, propagator, is_alive);
      continue;
    } else {
      record_solution(propagator, position.geometry().cell_count(), found);
      dead_ends = 0;
    }
    if (choices.empty() || found.count >= limit) return found;
    if (dead_ends >= most_dead_ends) return std::nullopt;
    if (found.count == 0 && restarts.is_due(choices.size())) {
      for (; !choices.empty(); choices.pop_back()) propagator.restore();
      is_alive = true;
    } else {
      propagator.restore();
      is_alive = propagator.rule_out(choices.back());
      choices.pop_back();
    }
  }
}

}  // namespace kempe
