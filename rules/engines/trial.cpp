#include "kempe/rules/engines/trial.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>
#include <utility>

#include "kempe/core/conflicts.hpp"
#include "kempe/rules/engines/add_missing.hpp"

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

Trial::Trial(const Network& network, StepSink& sink, std::vector<std::vector<int>> closed)
    : network_(network), sink_(sink), closed_(std::move(closed)), trail_(network), refutations_(network.size()) {}

void Trial::follow_relations(const Position& position, RelationList relations) {
  propagator_.emplace(position, network_, trail_, std::move(relations));
}

void Trial::undo(int time) { propagator_ ? propagator_->undo(time) : trail_.undo(time); }

std::optional<int> Trial::whole_entry() const {
  for (int entry = 0; entry < std::ssize(closed_); ++entry) {
    if (std::ranges::all_of(closed_[entry], [&](int member) { return trail_.is_true(member); })) return entry;
  }
  return std::nullopt;
}

bool Trial::follow() {
  // About one candidate is placed for each five that change.
  constexpr int kChangesPerUnit = 5;
  const int before = trail_.time();
  const bool is_alive = propagator_ ? propagator_->follow() : trail_.follow_singles();
  sink_.spend(1 + (trail_.time() - before) / kChangesPerUnit + (propagator_ ? propagator_->take_work() : 0));
  return is_alive && !whole_entry();
}

// Leaves all that followed on the trail, to be read and then taken back.
bool Trial::suppose(int candidate, int depth) {
  supposed_.push_back(candidate);
  trail_.place(candidate);
  if (depth == kLookingAhead) return follow() && split_looking_ahead();
  return follow() && (depth == kAnyDepth ? split_into_cases() : refute_within(depth - 1));
}

void Trial::take_back(int time) {
  assert(trail_.time_of(supposed_.back()) == time);
  supposed_.pop_back();
  undo(time);
}

bool Trial::fails(int candidate, int depth) {
  const int start = trail_.time();
  const bool is_alive = suppose(candidate, depth);
  take_back(start);
  return !is_alive;
}

std::shared_ptr<const Derivation> Trial::refute(int candidate, int depth) {
  const int start = trail_.time();
  std::shared_ptr<const Derivation> refutation;
  if (!suppose(candidate, depth)) refutation = std::make_shared<Derivation>(derive_contradiction(start));
  take_back(start);
  return refutation;
}

bool Trial::remove_by(int candidate, std::shared_ptr<const Derivation> refutation) {
  refutations_[candidate] = std::move(refutation);
  trail_.remove(candidate);
  return follow();
}

// Removes all that refutations up to this depth remove, the shallow ones first.
bool Trial::refute_within(int depth) {
  if (depth == 0) return true;
  for (bool changed = true; changed;) {
    if (!refute_within(depth - 1)) return false;
    changed = false;
    // What survived as the consequence of another candidate would survive alone.
    std::vector<char> survived(network_.size());
    for (int candidate = 0; candidate < network_.size() && !(changed && depth > 1); ++candidate) {
      if (!trail_.is_open(candidate) || survived[candidate] != 0) continue;
      const int start = trail_.time();
      if (suppose(candidate, depth)) {
        for (const int each : trail_.since(start)) survived[each] |= static_cast<char>(trail_.is_true(each));
        take_back(start);
        continue;
      }
      auto refutation = std::make_shared<Derivation>(derive_contradiction(start));
      take_back(start);
      if (!remove_by(candidate, std::move(refutation))) return false;
      changed = true;
    }
  }
  return true;
}

// The truth with the fewest candidates among those that have a choice, and that hold this candidate if one is named.
std::optional<int> Trial::tightest_truth(std::optional<int> holding) const {
  std::optional<int> tightest;
  for (int truth = 0; truth < network_.truth_count(); ++truth) {
    if (trail_.left(truth) < 2 || (tightest && trail_.left(truth) >= trail_.left(*tightest))) continue;
    if (!holding || std::ranges::count(network_.members(truth), *holding) > 0) tightest = truth;
  }
  return tightest;
}

// The candidate to refute next. A case that singles settle is easier to read than one with cases of its own.
std::optional<int> Trial::next_case() {
  const std::optional<int> tightest = tightest_truth();
  if (!tightest) return std::nullopt;
  const auto is_open = [&](int member) { return trail_.is_open(member); };
  for (int truth = *tightest; truth < network_.truth_count(); ++truth) {
    if (trail_.left(truth) != trail_.left(*tightest)) continue;
    for (const int member : network_.members(truth)) {
      if (is_open(member) && fails(member, 1)) return member;
    }
  }
  return *std::ranges::find_if(network_.members(*tightest), is_open);
}

// Returns true only if all the truths can hold.
bool Trial::split_into_cases() {
  while (const std::optional<int> candidate = next_case()) {
    std::shared_ptr<const Derivation> refutation = refute(*candidate, kAnyDepth);
    if (!refutation) return true;
    if (!remove_by(*candidate, std::move(refutation))) return false;
  }
  return true;
}

std::shared_ptr<const Derivation> Trial::probe(int candidate) {
  constexpr double kShareAfterOne = 0.95;
  constexpr double kLeastShare = 0.05;
  const int start = trail_.time();
  std::shared_ptr<const Derivation> refutation;
  if (suppose(candidate, 1)) {
    shares_[candidate] = kLeastShare + std::pow(kShareAfterOne, trail_.time() - start);
  } else {
    shares_[candidate] = kLeastShare;
    refutation = std::make_shared<Derivation>(derive_contradiction(start));
  }
  take_back(start);
  return refutation;
}

std::vector<int> Trial::cheapest_truths(std::size_t most) const {
  std::vector<std::pair<double, int>> costs;
  for (int truth = 0; truth < network_.truth_count(); ++truth) {
    if (trail_.left(truth) < 2 || network_.lemma(truth) != nullptr) continue;
    double cost = 0;
    for (const int member : network_.members(truth)) cost += trail_.is_open(member) ? shares_[member] : 0;
    costs.emplace_back(cost, truth);
  }
  std::vector<int> truths(std::min(most, costs.size()));
  std::ranges::partial_sort(costs, costs.begin() + std::ssize(truths));
  for (std::size_t i = 0; i < truths.size(); ++i) truths[i] = costs[i].second;
  return truths;
}

// Returns true only if all the truths can hold.
bool Trial::split_looking_ahead() {
  constexpr std::size_t kProbedTruths = 12;
  for (;;) {
    const int start = trail_.time();
    std::vector<bool> is_probed(network_.size());
    for (const int truth : cheapest_truths(kProbedTruths)) {
      for (const int member : network_.members(truth)) {
        if (!trail_.is_open(member) || is_probed[member]) continue;
        is_probed[member] = true;
        std::shared_ptr<const Derivation> refutation = probe(member);
        if (refutation && !remove_by(member, std::move(refutation))) return false;
      }
    }
    if (trail_.time() > start) continue;
    const std::vector<int> best = cheapest_truths(1);
    if (best.empty()) return true;
    const int widest = std::ranges::max(network_.members(best.front()), {},
                                        [&](int member) { return trail_.is_open(member) ? shares_[member] : 0; });
    std::shared_ptr<const Derivation> refutation = refute(widest, kLookingAhead);
    if (!refutation) return true;
    if (!remove_by(widest, std::move(refutation))) return false;
  }
}

std::shared_ptr<const Derivation> Trial::refute_any() {
  shares_.resize(network_.size());
  for (int candidate = 0; candidate < network_.size(); ++candidate) {
    if (std::shared_ptr<const Derivation> refutation = probe(candidate)) return refutation;
  }
  for (const int truth : cheapest_truths(1)) {
    std::vector<int> members(network_.members(truth).begin(), network_.members(truth).end());
    std::ranges::stable_sort(members, {}, [&](int member) { return shares_[member]; });
    for (const int member : members) {
      if (std::shared_ptr<const Derivation> refutation = refute(member, kLookingAhead)) return refutation;
    }
  }
  return nullptr;
}

// A candidate is shown to hold by refuting the others of one of its truths.
bool Trial::decide_by_cases(int candidate, bool holds) {
  while (trail_.is_open(candidate)) {
    int victim = candidate;
    if (holds) {
      const std::optional<int> truth = tightest_truth(candidate);
      if (!truth) return false;
      victim = *std::ranges::find_if(network_.members(*truth),
                                     [&](int member) { return member != candidate && trail_.is_open(member); });
    }
    std::shared_ptr<const Derivation> refutation = refute(victim, kAnyDepth);
    if (!refutation || !remove_by(victim, std::move(refutation))) return false;
  }
  return trail_.is_true(candidate) == holds;
}

std::optional<Derivation> Trial::derive_by_cases(const std::vector<int>& removed, const std::vector<int>& placed) {
  trail_.notice_first_singles();
  const bool follows = follow() && std::ranges::all_of(placed, [&](int each) { return decide_by_cases(each, true); }) &&
                       std::ranges::all_of(removed, [&](int each) { return decide_by_cases(each, false); });
  std::optional<Derivation> derivation;
  if (follows) {
    std::vector<int> needed = placed;
    for (const int each : removed) needed.push_back(cause_of(each));
    derive(derivation.emplace(), 0, std::move(needed));
  }
  undo(0);
  return derivation;
}

std::optional<Derivation> Trial::refute_together(const std::vector<int>& supposed) {
  trail_.notice_first_singles();
  supposed_ = supposed;
  for (const int candidate : supposed) trail_.place(candidate);
  const int start = trail_.time();
  std::optional<Derivation> refutation;
  if (!follow() || !split_into_cases()) refutation = derive_contradiction(start);
  supposed_.clear();
  undo(0);
  return refutation;
}

std::optional<std::vector<int>> Trial::removals(int candidate) {
  std::optional<std::vector<int>> removed;
  if (suppose(candidate, 1)) {
    removed.emplace(trail_.since(0).begin(), trail_.since(0).end());
    std::erase_if(*removed, [&](int each) { return trail_.is_true(each); });
  }
  take_back(0);
  return removed;
}

Derivation Trial::derive_removal(int candidate, int removed) {
  suppose(candidate, 1);
  assert(trail_.is_false(removed));
  Derivation derivation{.supposed = candidate};
  if (cause_of(removed) != candidate) derive(derivation, 0, {cause_of(removed)});
  take_back(0);
  return derivation;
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
