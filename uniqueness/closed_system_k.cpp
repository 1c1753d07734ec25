// Closed systems of three and more digits, from the definition alone: a candidate goes if supposing it leaves some
// cells no filling but the two sides of a swap. No shape is built in, so the rule holds in every geometry.
//
// Each candidate is tried by sight first, which gives the patterns known as BUG-lite with their escapes. Then it is
// followed through singles, which adds the hidden and avoidable forms and short chains into a system.

#include <algorithm>

#include "kempe/rules/engines/candidate_words.hpp"
#include "kempe/rules/engines/cases.hpp"
#include "kempe/rules/engines/kept_swaps.hpp"
#include "kempe/rules/engines/trail.hpp"
#include "kempe/rules/rule.hpp"
#include "kempe/uniqueness/closed_argument.hpp"
#include "kempe/uniqueness/closed_lemmas.hpp"
#include "kempe/uniqueness/closed_premises.hpp"
#include "kempe/uniqueness/swap_search.hpp"

namespace kempe {
namespace {

constexpr int kMostSystemCells = 12;
constexpr long kManyDigitEffort = 200'000;

enum class Reach { kSight, kSingles };

struct Finding {
  Swap swap;
  Candidates victims;
  Truths reasons;  // of the singles, last first
};

std::vector<DigitSet> allowed_digits(const Position& position) {
  // A swap keeps the digits of each house, so it never brings a digit to a peer of a given.
  const Position start = position.start();
  std::vector<DigitSet> allowed(position.geometry().cell_count());
  for (Cell cell = 0; cell < std::ssize(allowed); ++cell) allowed[cell] = start.candidates(cell);
  return allowed;
}

class Hunt {
 public:
  Hunt(const Position& position, const Network& network, StepSink& sink)
      : position_(position),
        network_(network),
        sink_(sink),
        trail_(network),
        search_(
            position.geometry(), allowed_digits(position), [&sink] { sink.spend(); },
            [&position](const Swap& swap) { return keeps_constraints_both_ways(position, swap); }),
        settled_(network.size()) {}

  // The system that the candidate closes, if it has three digits or more.
  std::optional<Finding> try_victim(Candidate victim, Reach reach, int max_cells) {
    const int supposed = network_.number(victim);
    if (settled_[supposed]) return std::nullopt;
    trail_.undo(0);
    trail_.place(supposed);
    const bool is_consistent = reach == Reach::kSingles && trail_.follow_singles();
    const std::optional<Swap> swap = smallest_swap(max_cells);
    Truths reasons;
    for (const int each : trail_.since(0)) {
      if (!trail_.is_true(each)) continue;
      if (each != supposed) reasons.push_back(network_.truth(trail_.cause(each)));
      // What a harmless candidate forces is harmless too.
      if (!swap && is_consistent) settled_[each] = true;
    }
    if (!swap || changed_digits(*swap).size() == 2) return std::nullopt;
    settled_[supposed] = true;
    return Finding{*swap, {victim}, {reasons.rbegin(), reasons.rend()}};
  }

  std::optional<Swap> closed_part(const Candidates& filling) { return search_.smaller_part(filling); }

 private:
  // A system in cells that the supposition leaves as they are would be there without it, so one of them has changed.
  std::optional<Swap> smallest_swap(int max_cells) {
    std::vector<DigitSet> left(position_.geometry().cell_count());
    for (Cell cell = 0; cell < std::ssize(left); ++cell) left[cell] = position_.candidates(cell);
    for (const int each : trail_.since(0)) {
      if (!trail_.is_false(each)) continue;
      const auto [cell, digit] = network_.candidate(each);
      left[cell].erase(digit);
    }
    std::vector<Cell> seeds;
    for (Cell cell = 0; cell < std::ssize(left); ++cell) {
      if (left[cell] != position_.candidates(cell)) seeds.push_back(cell);
    }
    for (int bound = std::min(max_cells, kMostSystemCells);; bound = std::min(max_cells, bound + bound / 2)) {
      std::optional<Swap> swap = search_.smallest(left, seeds, bound);
      if (swap || bound == max_cells || !search_.met_bound() || !sink_.may_exceed_bound()) return swap;
    }
  }

  const Position& position_;
  const Network& network_;
  StepSink& sink_;
  Trail trail_;
  SwapSearch search_;
  std::vector<bool> settled_;  // the candidates that need no further look
};

template <class Cells>
Deduction premises_of(const Grid<Cells>& grid, StepSink& sink, const Finding& finding) {
  Deduction deduction{.remove = finding.victims, .closed = {before(finding.swap), after(finding.swap)}};
  // A filling that is gone may have been ruled out by a constraint, and is then no closed entry.
  if (binds_swaps(grid.geometry())) {
    std::erase_if(deduction.closed, [&](const Candidates& filling) { return !is_present(grid.position(), filling); });
  }
  // Truths are dropped from the front, so the system's own cells are the last to go.
  deduction.truths = finding.reasons;
  for (const Change& change : finding.swap) {
    std::erase(deduction.truths, Truth::of_cell(change.cell));
    deduction.truths.push_back(Truth::of_cell(change.cell));
  }
  drop_spare_premises(grid, sink, deduction);
  return deduction;
}

// A system that needs only its own cells is one pattern. Otherwise the way to it is shown.
Explanation explain_swap(const Position& position, const Deduction& deduction, const Swap& swap) {
  const std::string reason = fmt::format(
      "a closed system of {} in {}, where {} and {} leave every house the same", digit_list(changed_digits(swap)),
      cell_list(position.geometry(), changed_cells(swap)), filling_words(before(swap)), filling_words(after(swap)));
  const auto is_in_system = [&](Truth truth) {
    return truth.is_cell() && std::ranges::count(swap, truth.index, &Change::cell) > 0;
  };
  if (std::ranges::all_of(deduction.truths, is_in_system)) return argue_by_system(position, deduction, reason);
  return argue_by_cases(position, deduction, reason);
}

// Returns whether the finding makes a step.
template <class Cells>
bool add(const Grid<Cells>& grid, StepSink& sink, Hunt& hunt, const Finding& finding) {
  Deduction deduction = premises_of(grid, sink, finding);
  if (deduction.closed.empty()) return false;
  // Where only one filling is possible, a part of it may be closed already.
  if (const std::optional<Swap> part =
          deduction.closed.size() == 1 ? hunt.closed_part(deduction.closed[0]) : std::nullopt) {
    return changed_digits(*part).size() > 2 && add(grid, sink, hunt, {*part, finding.victims, deduction.truths});
  }
  deduction.rank = 1000 * static_cast<int>(finding.swap.size()) + static_cast<int>(deduction.truths.size());
  deduction.explain = [own = deduction, swap = finding.swap](const Position& position) {
    return explain_swap(position, own, swap);
  };
  sink.add(std::move(deduction));
  return true;
}

// The candidates that close one system by sight make one step.
template <class Cells>
void find_by_sight(const Grid<Cells>& grid, StepSink& sink, Hunt& hunt) {
  std::vector<Finding> findings;
  for (const Candidate victim : grid.places().list()) {
    const std::optional<Finding> found = hunt.try_victim(victim, Reach::kSight, grid.geometry().cell_count());
    if (!found) continue;
    const auto same = std::ranges::find_if(findings, [&](const Finding& known) {
      return known.swap == found->swap || known.swap == reversed(found->swap);
    });
    if (same == findings.end()) {
      findings.push_back(*found);
    } else {
      same->victims.push_back(victim);
    }
  }
  for (const Finding& finding : findings) add(grid, sink, hunt, finding);
}

template <class Cells>
void find_closed_system_k(const Grid<Cells>& grid, StepSink& sink) {
  Hunt hunt(grid.position(), *plain_network(grid), sink);
  find_by_sight(grid, sink, hunt);
  if (sink.satisfied()) return;
  int max_cells = grid.geometry().cell_count();
  for (const Candidate victim : grid.places().list()) {
    const std::optional<Finding> found = hunt.try_victim(victim, Reach::kSingles, max_cells);
    if (found && add(grid, sink, hunt, *found) && sink.satisfied()) max_cells = static_cast<int>(found->swap.size());
  }
}

}  // namespace

Rules closed_system_k_rules() {
  return {{.name = "closed-system-k",
           .summary = "a candidate that forces a closed system of three or more digits",
           .cost = 820,
           .groups = {"uniqueness"},
           .assumes_unique = true,
           .effort = kManyDigitEffort,
           .find = Finder([](const auto& grid, StepSink& sink) { find_closed_system_k(grid, sink); }),
           .offer = many_digit_lemmas(),
           .suits = houses_every_cell}};
}

}  // namespace kempe
