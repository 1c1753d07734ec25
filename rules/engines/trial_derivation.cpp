// Reads a derivation off the trail of a trial: the causes of a contradiction, their causes, and so on back to its
// start.

#include <algorithm>
#include <functional>
#include <utility>

#include "kempe/core/conflicts.hpp"
#include "kempe/rules/engines/add_missing.hpp"
#include "kempe/rules/engines/trial.hpp"

namespace kempe {

void Derivation::cite(std::vector<int>& truths) const {
  const auto add = [&](int truth) {
    if (std::ranges::find(truths, truth) == truths.end()) truths.push_back(truth);
  };
  for (const Line& line : lines) {
    if (line.refutation) {
      line.refutation->cite(truths);
    } else if (!line.narrowing) {
      add(line.truth);
    }
  }
  if (emptied) add(*emptied);
}

void Derivation::cite_narrowings(Truths& truths, std::vector<int>& constraints) const {
  for (const Line& line : lines) {
    if (line.refutation) line.refutation->cite_narrowings(truths, constraints);
    if (!line.narrowing) continue;
    add_missing(truths, line.narrowing->truths);
    add_missing(constraints, line.narrowing->relation->constraints());
  }
}

const Propagator::Finding* Trial::finding_of(int candidate) const {
  return propagator_ ? propagator_->finding_of(candidate) : nullptr;
}

// What stands in a `because` for a false candidate.
int Trial::cause_of(int removed) const {
  if (const Propagator::Finding* finding = finding_of(removed)) return trail_.since(finding->time).front();
  return trail_.cause(removed) == Trail::kChosen ? removed : trail_.cause(removed);
}

// Whether that member of a `because` would do for this false candidate too.
bool Trial::strikes(int cause, int removed) const {
  if (trail_.is_true(cause)) return network_.conflict(cause, removed);
  const Propagator::Finding* finding = finding_of(cause);
  if (finding == nullptr) return cause == removed;
  return conflicts_with_all(network_.geometry(), network_.candidate(removed), propagator_->candidates_of(*finding));
}

// A cause of the relation's false candidates is dropped if the finding stands without it, the latest first.
void Trial::explain(const Propagator::Finding& finding, Derivation::Line& line) const {
  const Position& position = propagator_->position();
  const RelationPtr& relation = propagator_->relation_of(finding);
  const std::vector<Cell>& cells = relation->cells();
  Derivation::Narrowing narrowing{relation, propagator_->candidates_of(finding), truths_under(*relation)};

  std::vector<DigitSet> denied = digits_in(position, *relation);  // what is left if the finding is false
  std::vector<std::pair<std::size_t, int>> removed;
  std::vector<int> causes;
  for (std::size_t place = 0; place < cells.size(); ++place) {
    for (const Digit digit : position.is_filled(cells[place]) ? DigitSet() : position.candidates(cells[place])) {
      const int own = network_.number({cells[place], digit});
      if (std::ranges::count(narrowing.left, network_.candidate(own)) > 0 ||
          std::ranges::any_of(supposed_, [&](int each) { return strikes(each, own); })) {
        denied[place].erase(digit);
      } else if (trail_.is_false(own) && trail_.time_of(own) < finding.time) {
        removed.emplace_back(place, own);
        add_missing(causes, {cause_of(own)});
      }
    }
  }
  std::ranges::sort(causes, std::greater(), [&](int cause) { return trail_.time_of(cause); });
  std::vector<std::vector<DigitSet>> struck(causes.size(), std::vector<DigitSet>(cells.size()));
  for (std::size_t i = 0; i < causes.size(); ++i) {
    for (const auto& [place, own] : removed) {
      if (strikes(causes[i], own)) struck[i][place].insert(network_.candidate(own).digit);
    }
  }
  std::vector<DigitSet> held(relation->groups().size());
  for (std::size_t i = 0; i < causes.size(); ++i) {
    std::vector<DigitSet> left = denied;
    for (std::size_t later = i + 1; later < causes.size(); ++later) {
      for (std::size_t place = 0; place < cells.size(); ++place) left[place] -= struck[later][place];
    }
    if (!relation->narrow(left, held)) continue;
    line.because.push_back(causes[i]);
    for (std::size_t place = 0; place < cells.size(); ++place) denied[place] -= struck[i][place];
  }

  // A cell whose digit is known needs no truth.
  for (const std::vector<int>* known : {&supposed_, &std::as_const(line.because)}) {
    for (const int each : *known) {
      if (trail_.is_true(each)) std::erase(narrowing.truths, Truth::of_cell(network_.candidate(each).cell));
    }
  }
  line.narrowing = std::make_shared<const Derivation::Narrowing>(std::move(narrowing));
}

// Why the false candidates of a truth are false. The latest cause comes first, since it may serve for candidates that
// were false already, while no earlier cause can serve for a later one. So none is spare.
std::vector<int> Trial::causes_of(int truth) const {
  std::vector<int> members(network_.members(truth).begin(), network_.members(truth).end());
  std::erase_if(members, [&](int member) { return !trail_.is_false(member); });
  std::ranges::sort(members, std::greater(), [&](int member) { return trail_.time_of(member); });
  std::vector<int> causes;
  for (const int member : members) {
    const auto serves = [&](int cause) { return strikes(cause, member); };
    if (std::ranges::none_of(supposed_, serves) && std::ranges::none_of(causes, serves))
      causes.push_back(cause_of(member));
  }
  return causes;
}

Derivation Trial::derive_contradiction(int start) const {
  Derivation derivation{.supposed = supposed_.back(), .emptied = trail_.emptied()};
  if (const Propagator::Finding* broken = propagator_ ? propagator_->contradiction() : nullptr) {
    Derivation::Line last;
    explain(*broken, last);
    derive(derivation, start, last.because);
    derivation.lines.push_back(std::move(last));
    return derivation;
  }
  if (derivation.emptied) {
    derivation.because = causes_of(*derivation.emptied);
  } else {
    derivation.completed = whole_entry();
    derivation.because = closed_[derivation.completed.value()];
    std::erase_if(derivation.because, [&](int member) { return trail_.cause(member) == Trail::kChosen; });
  }
  derive(derivation, start, derivation.because);
  return derivation;
}

// Walks back from the needed candidates to the time at which the derivation starts.
void Trial::derive(Derivation& derivation, int start, std::vector<int> needed) const {
  std::vector<bool> seen(network_.size());
  while (!needed.empty()) {
    const int candidate = needed.back();
    needed.pop_back();
    if (seen[candidate]) continue;
    seen[candidate] = true;
    if (trail_.time_of(candidate) < start) {
      derivation.relies_on.push_back(candidate);
      continue;
    }
    Derivation::Line& line = derivation.lines.emplace_back(Derivation::Line{.candidate = candidate});
    if (const Propagator::Finding* finding = finding_of(candidate)) {
      explain(*finding, line);
    } else if (trail_.is_true(candidate)) {
      line.truth = trail_.cause(candidate);
      line.because = causes_of(line.truth);
    } else {
      line.refutation = refutations_[candidate];
    }
    const std::vector<int>& earlier = line.refutation ? line.refutation->relies_on : line.because;
    needed.insert(needed.end(), earlier.begin(), earlier.end());
  }
  std::ranges::sort(derivation.lines, {}, [&](const Derivation::Line& line) { return trail_.time_of(line.candidate); });
}

}  // namespace kempe
