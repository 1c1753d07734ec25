#include "kempe/encodings/prove/rule_circuit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/words.hpp"

namespace kempe {
namespace {

using language::Kind;
using language::Op;
using language::Sort;
using language::Term;

Bits bits_for(int count, const auto& bit_of) {
  Bits bits;
  for (int member = 0; member < count; ++member) bits.push_back(bit_of(member));
  return bits;
}

bool uses(const language::Form& form, Op op) { return std::ranges::count(form.terms, op, &Term::op) > 0; }

}  // namespace

RuleCircuit::RuleCircuit(const language::Form& form, const language::Board& board, const Deadline& deadline)
    : form_(form), board_(board), geometry_(board.geometry()), circuit_(deadline), values_(form.terms.size()) {
  add_solution();
  add_puzzle();
  for (const language::Variable& variable : form.variables) variables_.push_back(choose(variable));
  for (std::size_t id = 0; id < form.terms.size(); ++id) {
    const Term& term = form.terms[id];
    values_[id] = term.sort == Sort::kCondition ? Bits{truth_value(term)} : set_value(term);
  }
}

RuleCircuit::Table RuleCircuit::table(const char* name) {
  Table cells;
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    cells.push_back(bits_for(geometry_.size(), [&](Digit digit) {
      return circuit_.input(fmt::format("{} {}", name, candidate_name(geometry_, {cell, digit})));
    }));
  }
  return cells;
}

// Each cell holds one digit, each house has every digit once, and no two peers hold the same. Z3 is up to twice as fast
// where a house's clauses stand together, so the peers add only what no house has said.
void RuleCircuit::add_solution() {
  solution_ = table("solution");
  for (const Bits& digits : solution_) circuit_.require_exactly(digits, 1);
  for (House house = 0; house < geometry_.house_count(); ++house) {
    for (const Digit digit : geometry_.digits()) {
      circuit_.require_exactly(
          bits_for(geometry_.size(), [&](int i) { return solution_[geometry_.cells(house)[i]][digit]; }), 1);
    }
  }
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    for (const Cell peer : geometry_.peers(cell)) {
      const auto holds_peer = [&](House house) { return geometry_.contains(house, peer); };
      if (std::ranges::any_of(geometry_.houses_of(cell), holds_peer)) continue;
      for (const Digit digit : geometry_.digits()) circuit_.require({-solution_[cell][digit], -solution_[peer][digit]});
    }
  }
}

// The solution lies within the candidates, and they within the starting marks.
void RuleCircuit::add_puzzle() {
  candidates_ = table("candidate");
  marks_ = uses(form_, Op::kOpen) ? table("mark") : candidates_;
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    for (const Digit digit : geometry_.digits()) {
      circuit_.require({-solution_[cell][digit], candidates_[cell][digit]});
      if (uses(form_, Op::kOpen)) circuit_.require({-candidates_[cell][digit], marks_[cell][digit]});
    }
  }
  givens_.assign(geometry_.cell_count(), Circuit::kFalse);
  // A cell with one mark does all that a given does, unless a rule can ask that it not be open.
  if (uses(form_, Op::kOpen) && uses(form_, Op::kNot)) add_givens();
}

void RuleCircuit::add_givens() {
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    givens_[cell] = circuit_.input("given " + cell_name(geometry_, cell));
    for (const Digit digit : geometry_.digits()) {
      circuit_.require({-givens_[cell], -marks_[cell][digit], solution_[cell][digit]});
      const Bit is_given = circuit_.both(givens_[cell], solution_[cell][digit]);
      for (const Cell peer : geometry_.peers(cell)) circuit_.require({-is_given, -candidates_[peer][digit]});
    }
  }
}

Bits RuleCircuit::choose(const language::Variable& variable) {
  const language::Members domain = board_.domain(variable.kind);
  int count = variable.sort() == Sort::kCells ? geometry_.cell_count() : geometry_.size();
  if (variable.sort() == Sort::kHouses) count = static_cast<int>(board_.regions().size());
  Bits bits = bits_for(count, [&](int member) {
    if (!domain.contains(member)) return Circuit::kFalse;
    return circuit_.input(fmt::format("{} has {}", variable.name, board_.member_name(variable.sort(), member)));
  });
  if (variable.kind != Kind::kDrawn) circuit_.require_exactly(bits, variable.size);
  return bits;
}

Bits RuleCircuit::cells_in(const Bits& regions, int count) {
  return bits_for(geometry_.cell_count(), [&](Cell cell) {
    Bits holders;
    for (std::size_t region = 0; region < board_.regions().size(); ++region) {
      if (board_.regions()[region].contains(cell)) holders.push_back(regions[region]);
    }
    return count == 1 ? circuit_.any_of(holders) : circuit_.tally(holders, count).back();
  });
}

Bits RuleCircuit::set_value(const Term& term) {
  const int cells = geometry_.cell_count();
  const int digits = geometry_.size();
  if (term.op == Op::kVariable) return variables_[term.number];
  // The empty set has no sort, so it has bits enough for any.
  if (term.op == Op::kEmpty) {
    return bits_for(std::max(cells, static_cast<int>(board_.regions().size())), [](int) { return Circuit::kFalse; });
  }
  const Bits& left = values_[term.left];
  const Bits& right = values_[std::max(term.right, 0)];
  const int shared = static_cast<int>(std::min(left.size(), right.size()));
  const auto place = [&](Cell cell, Digit digit, Bit chosen) {
    return circuit_.both(chosen, candidates_[cell][digit]);
  };
  switch (term.op) {
    case Op::kUnion:
      return bits_for(shared, [&](int member) { return circuit_.either(left[member], right[member]); });
    case Op::kIntersection:
      return bits_for(shared, [&](int member) { return circuit_.both(left[member], right[member]); });
    case Op::kDifference:
      return bits_for(shared, [&](int member) { return circuit_.both(left[member], -right[member]); });
    case Op::kCellsOf:
      return cells_in(left, 1);
    case Op::kOverlap:
      return cells_in(left, 2);
    case Op::kCandidates:
      return bits_for(digits, [&](Digit digit) {
        return circuit_.any_of(bits_for(cells, [&](Cell cell) { return place(cell, digit, left[cell]); }));
      });
    case Op::kPlaces:
      return bits_for(cells, [&](Cell cell) {
        const Bit has = circuit_.any_of(bits_for(digits, [&](Digit digit) { return place(cell, digit, left[digit]); }));
        return circuit_.both(right[cell], has);
      });
    case Op::kPeers:
      return bits_for(cells, [&](Cell cell) {
        return circuit_.all_of(
            bits_for(cells, [&](Cell other) { return geometry_.sees(cell, other) ? Circuit::kTrue : -left[other]; }));
      });
    default:
      return bits_for(digits, [&](Digit digit) { return -left[digit]; });
  }
}

Bit RuleCircuit::truth_value(const Term& term) {
  const Bits& left = values_[term.left];
  const Bits& right = values_[std::max(term.right, 0)];
  switch (term.op) {
    case Op::kWithin:
      return within(left, right);
    case Op::kDiffer: {
      const Bit forth = within(left, right);
      return -circuit_.both(forth, within(right, left));
    }
    case Op::kAtMost:
      return at_most(left, right, term.number);
    case Op::kOpen:
      return open(left);
    case Op::kNot:
      return -left.front();
    case Op::kAnd:
      return circuit_.both(left.front(), right.front());
    default:
      return circuit_.either(left.front(), right.front());
  }
}

Bit RuleCircuit::within(const Bits& part, const Bits& whole) {
  const int shared = static_cast<int>(std::min(part.size(), whole.size()));
  return circuit_.all_of(bits_for(shared, [&](int member) { return circuit_.either(-part[member], whole[member]); }));
}

// For each k, at least k in `less` means at least k - slack in `more`.
Bit RuleCircuit::at_most(const Bits& less, const Bits& more, int slack) {
  const auto possible = [](const Bits& bits) {
    return static_cast<int>(std::ssize(bits) - std::ranges::count(bits, Circuit::kFalse));
  };
  if (possible(more) + slack < 0) return Circuit::kFalse;
  if (possible(less) <= slack) return Circuit::kTrue;
  const int top = std::min(possible(less), possible(more) + slack + 1);
  const Bits few = circuit_.tally(less, top);
  const Bits many = circuit_.tally(more, top - slack);
  return circuit_.all_of(
      bits_for(top + 1, [&](int count) { return circuit_.either(-few[count], many[std::max(count - slack, 0)]); }));
}

Bit RuleCircuit::open(const Bits& cells) {
  Bits digits(geometry_.size(), Circuit::kFalse);
  for (std::size_t i = 0; i < variables_.size(); ++i) {
    if (form_.variables[i].kind != Kind::kDigit) continue;
    for (const Digit digit : geometry_.digits()) digits[digit] = circuit_.either(digits[digit], variables_[i][digit]);
  }
  return within(cells, bits_for(geometry_.cell_count(), [&](Cell cell) {
                  return circuit_.both(-givens_[cell], within(digits, marks_[cell]));
                }));
}

}  // namespace kempe
