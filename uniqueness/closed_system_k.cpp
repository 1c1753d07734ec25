// Closed systems of three and more digits, from the definition alone: a candidate goes if supposing it leaves some
// cells no filling but the two sides of a swap. No shape is built in, so the rule holds in every geometry.
//
// Each candidate is tried by sight first, which gives the patterns known as BUG-lite with their escapes. Then it is
// followed through singles, which adds the hidden and avoidable forms and short chains into a system.

#include <algorithm>

#include "kempe/rules/engines/truth_search.hpp"
#include "kempe/rules/rule.hpp"
#include "kempe/uniqueness/closed_veto.hpp"
#include "kempe/uniqueness/supposition.hpp"
#include "kempe/uniqueness/swap_search.hpp"
#include "kempe/uniqueness/swap_words.hpp"

namespace kempe {
namespace {

constexpr int kMaxCells = 12;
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
  Hunt(const Position& position, StepSink& sink)
      : sink_(sink),
        supposition_(position),
        search_(position.geometry(), allowed_digits(position), [&sink] { sink.spend(); }),
        settled_(position.geometry().cell_count()) {}

  // The system that the candidate closes, if it has three digits or more.
  std::optional<Finding> try_victim(Candidate victim, Reach reach, int max_cells) {
    if (settled_[victim.cell].contains(victim.digit)) return std::nullopt;
    supposition_.suppose(victim);
    const bool is_consistent = reach == Reach::kSingles && supposition_.follow_singles();
    const std::optional<Swap> swap = smallest_swap(max_cells);
    // What a harmless candidate forces is harmless too.
    if (!swap && is_consistent) {
      for (const auto [cell, digit] : supposition_.held()) settled_[cell].insert(digit);
    }
    if (!swap || changed_digits(*swap).size() == 2) return std::nullopt;
    settled_[victim.cell].insert(victim.digit);
    return Finding{*swap, {victim}, {supposition_.reasons().rbegin(), supposition_.reasons().rend()}};
  }

  std::optional<Swap> closed_part(const Candidates& filling) { return search_.smaller_part(filling); }

 private:
  // A system in cells that the supposition leaves as they are would be there without it, so one of them has changed.
  std::optional<Swap> smallest_swap(int max_cells) {
    const std::vector<Cell> seeds = supposition_.changed_cells();
    for (int bound = std::min(max_cells, kMaxCells);; bound = std::min(max_cells, bound + bound / 2)) {
      std::optional<Swap> swap = search_.smallest(supposition_.candidates(), seeds, bound);
      if (swap || bound == max_cells || !search_.met_bound() || !sink_.may_exceed_bound()) return swap;
    }
  }

  StepSink& sink_;
  Supposition supposition_;
  SwapSearch search_;
  std::vector<DigitSet> settled_;  // the candidates that need no further look
};

// Keeps the truths and the fillings that the removals need. If they need no filling, the step is another rule's.
template <class Cells>
Deduction premises_of(const Grid<Cells>& grid, StepSink& sink, const Finding& finding) {
  Deduction deduction{.remove = finding.victims, .closed = {before(finding.swap), after(finding.swap)}};
  // Truths are dropped from the front, so the system's own cells are the last to go.
  Truths truths = finding.reasons;
  for (const Change& change : finding.swap) {
    std::erase(truths, Truth::of_cell(change.cell));
    truths.push_back(Truth::of_cell(change.cell));
  }
  TruthSearch<Cells> search(grid, sink, truths, closed_veto<Cells>(deduction.closed));
  search.minimise(deduction.remove);
  deduction.truths = search.truths();
  for (const Candidates& filling : {after(finding.swap), before(finding.swap)}) {
    std::erase(deduction.closed, filling);
    const auto survives = [&](Candidate victim) { return search.is_possible(victim); };
    if (std::ranges::any_of(deduction.remove, survives)) deduction.closed.push_back(filling);
  }
  return deduction;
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
  deduction.reason = swap_words(grid.position(), deduction, finding.swap);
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
  Hunt hunt(grid.position(), sink);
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
           .find = Finder([](const auto& grid, StepSink& sink) { find_closed_system_k(grid, sink); })}};
}

}  // namespace kempe
