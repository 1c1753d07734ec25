#pragma once

// Gives a match of a text rule its premises. A search over each tier of its grounds finds the first that gives the
// conclusion, and drops the truths that this match does not need. If none gives it, the pattern's own truths are cited
// all the same, and the checker refutes the step. But beyond a square of houses, such a match of a rule that
// assumes one solution makes no step: the rule cannot ask what else its swap must keep.

#include <algorithm>
#include <limits>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "kempe/rules/engines/refilling.hpp"
#include "kempe/rules/engines/truth_search.hpp"
#include "kempe/rules/text_grounds.hpp"

namespace kempe {

template <class Cells>
class Justifier {
 public:
  Justifier(const Grid<Cells>& grid, StepSink& sink, Grounds grounds)
      : grid_(grid), sink_(sink), grounds_(std::move(grounds)), open_(Cells::from(grounds_.open)) {}

  std::optional<Deduction> deduction(Candidates place, Candidates remove) {
    claim_ = {.place = std::move(place), .remove = std::move(remove)};
    denied_.clear();
    return justified();
  }

  // Only the premises of the result matter. Without the other escapes, the last must hold.
  std::optional<Deduction> lemma(const Candidates& escapes) {
    claim_ = {.place = {escapes.back()}};
    denied_.assign(escapes.begin(), escapes.end() - 1);
    return justified();
  }

 private:
  // In choices for one conclusion. A count, such as a large fish, takes this search exponential time, and the checker
  // none. So dropping truths is tried only where a proof is quick, and a long search is left to the checker.
  static constexpr long kQuick = 2'000;
  static constexpr long kLong = 50'000;

  enum class Proof { kFound, kNone, kTooLong };

  std::optional<Deduction> justified() {
    const bool may_close = open_.any();
    if (!may_close || !grounds_.asks_open) {
      Proof proof = Proof::kNone;
      for (const Truths& truths : grounds_.tiers) {
        proof = prove(truths, false);
        if (proof == Proof::kFound) return std::move(claim_);
      }
      claim_.truths = grounds_.tiers.back();
      if (proof == Proof::kTooLong && !may_close) return std::move(claim_);
    }
    const auto closes = [&](const Truths& truths) { return prove(truths, true) == Proof::kFound; };
    if (may_close && std::ranges::any_of(grounds_.tiers, closes)) return std::move(claim_);
    if (may_close && !grid_.geometry().is_plain()) return std::nullopt;
    claim_.truths = grounds_.tiers.front();
    return std::move(claim_);
  }

  // Fills in the premises if it finds a proof. Only a whole search lists all the closed entries that one needs.
  Proof prove(const Truths& truths, bool with_closed) {
    typename TruthSearch<Cells>::Veto veto;
    if (with_closed) veto = [&](const auto& held, Candidate last) { return is_closed(held, last); };
    TruthSearch<Cells> search(grid_, sink_, truths, std::move(veto));
    for (const Candidate escape : denied_) search.forbid(escape);
    search.give_up_after(kQuick);
    const bool is_quick = search.minimise(claim_.remove, claim_.place);
    if (!is_quick && !search.gave_up()) return Proof::kNone;
    if (!is_quick || with_closed) {
      entries_.clear();
      search.give_up_after(with_closed ? std::numeric_limits<long>::max() : kLong);
      if (!gives_all(search)) return search.gave_up() ? Proof::kTooLong : Proof::kNone;
      claim_.closed.assign(entries_.begin(), entries_.end());
    }
    claim_.truths = search.truths();
    return Proof::kFound;
  }

  bool gives_all(TruthSearch<Cells>& search) const {
    return std::ranges::none_of(claim_.remove, [&](Candidate each) { return search.is_possible(each); }) &&
           std::ranges::all_of(claim_.place, [&](Candidate each) { return search.forces(each); });
  }

  bool is_closed(const CandidateSet<Cells>& held, Candidate last) {
    if (!open_.contains(last.cell)) return false;
    Candidates filling;
    for (Digit digit = 0; digit < grid_.size(); ++digit) append(filling, digit, held[digit] & open_);
    Candidates entry = closed_part(grid_.position(), filling);
    if (entry.empty()) return false;
    entries_.insert(std::move(entry));
    return true;
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  Grounds grounds_;
  Cells open_;
  Deduction claim_;
  Candidates denied_;
  std::set<Candidates> entries_;
};

}  // namespace kempe
