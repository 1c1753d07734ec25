#pragma once

// Gives a match of a text rule its premises. The conditions say which truths the rule looks at, and a search over just
// those drops the ones that this match does not need. If they do not give the conclusion, they are cited all the same,
// and the checker refutes the step.

#include <algorithm>
#include <map>
#include <optional>

#include "kempe/rules/engines/refilling.hpp"
#include "kempe/rules/engines/truth_search.hpp"
#include "kempe/rules/language/evaluation.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {

// What a match concludes and may cite.
struct Grounds {
  Candidates place;
  Candidates remove;
  Truths looked_at;  // by `candidates` and `places`
  Truths named;      // those, and all the truths of the cells, digits and houses that the rule names
  WideCells open;    // the cells whose fillings may be closed
};

Grounds grounds_of(const language::Form& form, const language::Board& board, const Position& position,
                   const language::Binding& binding);

template <class Cells>
class Justifier {
 public:
  Justifier(const Grid<Cells>& grid, StepSink& sink, Grounds grounds)
      : grid_(grid), sink_(sink), grounds_(std::move(grounds)), open_(Cells::from(grounds_.open)) {}

  Deduction deduction() {
    Deduction found{.place = grounds_.place, .remove = grounds_.remove, .truths = grounds_.looked_at};
    for (const Truths& truths : {grounds_.looked_at, grounds_.named}) {
      TruthSearch<Cells> search(grid_, sink_, truths,
                                [&](const auto& held, Candidate last) { return is_closed(held, last); });
      if (!gives_all(search)) continue;
      search.minimise(found.remove, found.place);
      entries_.clear();
      gives_all(search);
      found.truths = search.truths();
      found.closed = entries_;
      break;
    }
    return found;
  }

 private:
  bool gives_all(TruthSearch<Cells>& search) const {
    return std::ranges::none_of(grounds_.remove, [&](Candidate each) { return search.is_possible(each); }) &&
           std::ranges::all_of(grounds_.place, [&](Candidate each) { return search.forces(each); });
  }

  bool is_closed(const CandidateSet<Cells>& held, Candidate last) {
    if (!open_.contains(last.cell)) return false;
    Candidates filling;
    for (Digit digit = 0; digit < grid_.size(); ++digit) append(filling, digit, held[digit] & open_);
    Candidates entry = closed_part(grid_.position(), filling);
    if (entry.empty()) return false;
    entries_.push_back(std::move(entry));
    return true;
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  Grounds grounds_;
  Cells open_;
  std::vector<Candidates> entries_;
};

}  // namespace kempe
