// Left to itself, a SAT solver repeats an argument for each place where the cells could lie, and needs exponential time
// to count. So each set of cells gets a bit for each digit, "the solution has this digit in this set", and the lemmas
// relate those bits as a person would. Sets of houses get the count of a digit that fish rest on.

#include "kempe/encodings/prove/rule_lemmas.hpp"

#include <algorithm>

namespace kempe {
namespace {

using language::Members;
using language::Op;
using language::Sort;
using language::Term;
using language::TermId;

// Disjoint sets of cells that cover the grid, none of which holds a digit twice.
std::vector<Members> partition(const language::Board& board) {
  std::vector<Members> parts;
  Members rest = board.domain(language::Kind::kCell);
  for (const House house : board.domain(language::Kind::kHouse)) {
    if (rest.meets(board.regions()[house])) parts.push_back(rest & board.regions()[house]);
    rest -= board.regions()[house];
  }
  return parts;
}

class Lemmas {
 public:
  explicit Lemmas(RuleCircuit& rule)
      : rule_(rule),
        form_(rule.form()),
        circuit_(rule.circuit()),
        size_(rule.board().geometry().size()),
        held_(form_.terms.size(), Bits(size_, Circuit::kFalse)) {}

  void add(const Bits& victim, const Bits& victim_in) {
    for (TermId id = 0; id < std::ssize(form_.terms); ++id) {
      const Term& term = form_.terms[id];
      if (term.sort == Sort::kCells) describe_cells(id, term);
      if (term.sort == Sort::kHouses) count_digits(id);
      if (term.op == Op::kCandidates) include(held_[term.left], rule_.value(id));
      if (term.op == Op::kAtMost && is_cells(term.left) && term.number > 0) bound_digits(term.left, term.number);
      if (term.op == Op::kWithin && is_cells(term.left))
        include(held_[term.left], held_[term.right], rule_.value(id)[0]);
    }
    const Bits digit = digits_of(victim, 1);
    for (std::size_t i = 0; i < victim_in.size(); ++i) include(digit, held_[form_.conclusions[i].cells], victim_in[i]);
  }

 private:
  bool is_cells(TermId id) const { return form_.terms[id].sort == Sort::kCells; }

  Bits new_digits() {
    Bits digits(size_);
    for (Bit& bit : digits) bit = circuit_.input();
    return digits;
  }

  void include(const Bits& part, const Bits& whole, Bit given_that = Circuit::kTrue) {
    for (Digit digit = 0; digit < size_; ++digit) circuit_.require({-given_that, -part[digit], whole[digit]});
  }

  // So many cells hold at most as many digits, and exactly as many if they share a house.
  Bits digits_of(const Bits& cells, int count) {
    Bits held = new_digits();
    for (std::size_t cell = 0; cell < cells.size(); ++cell) include(rule_.solution()[cell], held, cells[cell]);
    if (count == 1) circuit_.require_exactly(held, 1);
    if (count == 1 || count > size_) return held;
    const Bits reached = circuit_.tally(held, count + 1);
    circuit_.require({-reached[count + 1]});
    for (const House house : rule_.board().domain(language::Kind::kHouse)) {
      Bits clause = {reached[count]};
      for (Cell cell = 0; cell < std::ssize(cells); ++cell) {
        if (!rule_.board().regions()[house].contains(cell)) clause.push_back(cells[cell]);
      }
      circuit_.require(clause);
    }
    return held;
  }

  void describe_cells(TermId id, const Term& term) {
    if (term.op == Op::kVariable) {
      held_[id] = digits_of(rule_.value(id), form_.variables[term.number].size);
      return;
    }
    // Every region holds a house.
    if (term.op == Op::kCellsOf) {
      const bool is_empty = form_.variables[form_.terms[term.left].number].size == 0;
      held_[id].assign(size_, is_empty ? Circuit::kFalse : Circuit::kTrue);
      return;
    }
    held_[id] = new_digits();
    for (Digit digit = 0; digit < size_; ++digit) {
      const Bit own = held_[id][digit];
      const Bit left = held_[term.left][digit];
      const Bit right = held_[std::max(term.right, 0)][digit];
      if (term.op == Op::kUnion) require_all({{-own, left, right}, {-left, own}, {-right, own}});
      if (term.op == Op::kIntersection) require_all({{-own, left}, {-own, right}});
      if (term.op == Op::kDifference) require_all({{-own, left}, {-left, right, own}});
      if (term.op == Op::kPlaces) require_all({{-own, right}, {-right, -rule_.value(term.left)[digit], own}});
      if (term.op == Op::kPeers) circuit_.require({-own, -left});
    }
  }

  void require_all(const std::vector<Bits>& clauses) {
    for (const Bits& clause : clauses) circuit_.require(clause);
  }

  // More than `count` digits take more than `count` cells.
  void bound_digits(TermId cells, int count) {
    if (count >= size_) return;
    const Bit many_digits = circuit_.tally(held_[cells], count + 1).back();
    circuit_.require({-many_digits, circuit_.tally(rule_.value(cells), count + 1).back()});
  }

  // The most houses in the set, or 0 if it may hold a band or a stack.
  int most_houses(TermId id) const {
    const Term& term = form_.terms[id];
    if (term.op == Op::kVariable) {
      const language::Variable& variable = form_.variables[term.number];
      return variable.kind == language::Kind::kBand || variable.kind == language::Kind::kStack ? 0 : variable.size;
    }
    if (term.op != Op::kUnion) return 0;
    const int left = most_houses(term.left);
    const int right = most_houses(term.right);
    return left == 0 || right == 0 ? 0 : left + right;
  }

  Bit holds_digit(const Bits& cells, const Members& among, Digit digit) {
    Bits places;
    for (const Cell cell : among) places.push_back(circuit_.both(cells[cell], rule_.solution()[cell][digit]));
    return circuit_.any_of(places);
  }

  // k houses hold a digit at most k times, and exactly k times unless it lies where two of them meet.
  void count_digits(TermId id) {
    const int most = std::min(most_houses(id), size_);
    if (most < 2) return;
    const Bits houses = circuit_.tally(rule_.value(id), most + 1);
    const Bits cells = rule_.cells_in(rule_.value(id), 1);
    const Bits overlap = rule_.cells_in(rule_.value(id), 2);
    const std::vector<Members> parts = partition(rule_.board());
    for (Digit digit = 0; digit < size_; ++digit) {
      Bits hits;
      for (const Members& part : parts) hits.push_back(holds_digit(cells, part, digit));
      const Bits times = circuit_.tally(hits, most + 1);
      const Bit is_shared = holds_digit(overlap, rule_.board().domain(language::Kind::kCell), digit);
      for (int count = 1; count <= most + 1; ++count) {
        require_all({{-times[count], houses[count]}, {-houses[count], is_shared, times[count]}});
      }
    }
  }

  RuleCircuit& rule_;
  const language::Form& form_;
  Circuit& circuit_;
  int size_;
  std::vector<Bits> held_;  // by term, then digit
};

}  // namespace

void add_lemmas(RuleCircuit& rule, const Bits& victim, const Bits& victim_in) { Lemmas(rule).add(victim, victim_in); }

}  // namespace kempe
