// Two measures after Radek Pelánek, "Difficulty Rating of Sudoku Puzzles: An Overview and Evaluation" (2014). His
// solver takes any open single at random. Where there is none, it fills the cell whose false candidates the fewest
// singles refute. The refutation sum adds up those singles, and dependency is the mean number of cells that singles
// could fill at each of the first steps.

#include <algorithm>
#include <limits>

#include "kempe/difficulty/human/prediction.hpp"

namespace kempe {
namespace {

constexpr int kRuns = 30;
constexpr int kFirstSteps = 25;

struct Refutation {
  Cell cell = 0;
  int steps = std::numeric_limits<int>::max();
};

// A candidate that singles cannot refute counts as one step for each open cell, which no refutation exceeds.
Refutation easiest_cell(const Sheet& sheet, Random& random, const Deadline& deadline) {
  const HumanBoard& board = sheet.board();
  Refutation best;
  Sheet trial = sheet;
  for (Cell cell = 0; cell < board.cell_count(); ++cell) {
    if (!sheet.is_open(cell)) continue;
    deadline.throw_if_passed();
    int steps = 0;
    for (const Digit digit : sheet.candidates(cell).without(board.solution[cell])) {
      if (steps >= best.steps) break;
      trial = sheet;
      const int limit = std::min(best.steps - steps, sheet.open_cells());
      steps += trial.refute({cell, digit}, limit, &random).value_or(sheet.open_cells());
    }
    if (steps < best.steps) best = {cell, steps};
  }
  return best;
}

}  // namespace

Features baseline_features(const Position& position, std::uint64_t seed, const Deadline& deadline) {
  const HumanBoard board(position, only_solution(position, deadline));
  const Sheet start(board, position);
  double refutations = 0;
  double choices = 0;
  for (int run = 0; run < kRuns; ++run) {
    Random random(seed, run);
    Sheet sheet = start;
    for (int step = 0; sheet.open_cells() > 0; ++step) {
      const auto singles = static_cast<int>(sheet.singles().size());
      if (step < kFirstSteps) choices += singles;
      const Refutation next = singles > 0 ? Refutation{sheet.singles()[random.below(singles)].cell, 0}
                                          : easiest_cell(sheet, random, deadline);
      refutations += next.steps;
      sheet.place({next.cell, board.solution[next.cell]});
    }
  }
  return {{"open_cells", static_cast<double>(start.open_cells())},
          {"refutation_sum", refutations / kRuns},
          {"dependency", choices / (kRuns * std::clamp(start.open_cells(), 1, kFirstSteps))}};
}

}  // namespace kempe
