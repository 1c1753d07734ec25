#include "kempe/encodings/prove/position_circuit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/words.hpp"
#include "kempe/encodings/prove/provable.hpp"

namespace kempe {

using language::Kind;
using language::Members;
using language::Op;
using language::Sort;

namespace {

// Each digit in each two cells that see each other and share no house.
std::vector<Bits> conflicts_beyond_houses(const Geometry& geometry, const BitTable& grid) {
  std::vector<Bits> pairs;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    Members peers = geometry.masks<Members>().peers[cell] & Members::below(cell);
    for (const House house : geometry.houses_of(cell)) peers -= geometry.masks<Members>().houses[house];
    for (const Cell peer : peers) {
      for (const Digit digit : geometry.digits()) pairs.push_back({grid[cell][digit], grid[peer][digit]});
    }
  }
  return pairs;
}

}  // namespace

// The solution lies within the candidates, and they within the starting marks.
PositionCircuit::PositionCircuit(const language::Board& board, const std::vector<const language::Form*>& forms,
                                 const Deadline& deadline)
    : board_(board), circuit_(deadline), solution_(table("solution")), givens_(solution_.size(), Circuit::kFalse) {
  require_provable(geometry());
  for (const Bits& digits : solution_) circuit_.require_exactly(digits, 1);
  for (const Bits& places : places_in(solution_)) circuit_.require_exactly(places, 1);
  for (const Bits& pair : conflicts_beyond_houses(geometry(), solution_)) circuit_.require(negated(pair));
  const auto any_uses = [&](Op op) {
    return std::ranges::any_of(forms, [&](const language::Form* form) { return form->uses(op); });
  };
  const bool has_marks = any_uses(Op::kOpen) || any_uses(Op::kGivens);
  candidates_ = table("candidate");
  marks_ = has_marks ? table("mark") : candidates_;
  for (Cell cell = 0; cell < geometry().cell_count(); ++cell) {
    for (const Digit digit : geometry().digits()) {
      circuit_.require({-solution_[cell][digit], candidates_[cell][digit]});
      if (has_marks) circuit_.require({-candidates_[cell][digit], marks_[cell][digit]});
    }
  }
  // A cell with one mark does all that a given does, unless it can be asked for, or asked not to be open. Of two forms,
  // one is denied.
  if (any_uses(Op::kGivens) || (has_marks && (any_uses(Op::kNot) || forms.size() > 1))) add_givens();
}

BitTable PositionCircuit::table(const char* name) {
  BitTable cells(geometry().cell_count());
  for (Cell cell = 0; cell < geometry().cell_count(); ++cell) {
    cells[cell] = bits_for(geometry().size(), [&](Digit digit) {
      return circuit_.input(fmt::format("{} {}", name, candidate_name(geometry(), {cell, digit})));
    });
  }
  return cells;
}

// Of each digit in each house.
std::vector<Bits> PositionCircuit::places_in(const BitTable& grid) const {
  std::vector<Bits> groups;
  for (House house = 0; house < geometry().house_count(); ++house) {
    for (const Digit digit : geometry().digits()) {
      groups.push_back(bits_for(geometry().size(), [&](int i) { return grid[geometry().cells(house)[i]][digit]; }));
    }
  }
  return groups;
}

// A given has one mark, which is no candidate of its peers. In an ordinary puzzle every other cell has all marks, and
// in a pencil-mark puzzle none has the digit of a given that it sees.
void PositionCircuit::add_givens() {
  const Bit is_ordinary = circuit_.input("the puzzle has no pencil marks");
  for (Cell cell = 0; cell < geometry().cell_count(); ++cell) {
    givens_[cell] = circuit_.input("given " + cell_name(geometry(), cell));
    for (const Digit digit : geometry().digits()) {
      circuit_.require({-givens_[cell], -marks_[cell][digit], solution_[cell][digit]});
      circuit_.require({-is_ordinary, givens_[cell], marks_[cell][digit]});
      const Bit is_given = circuit_.both(givens_[cell], solution_[cell][digit]);
      for (const Cell peer : geometry().peers(cell)) {
        circuit_.require({-is_given, -candidates_[peer][digit]});
        circuit_.require({is_ordinary, -is_given, -marks_[peer][digit]});
      }
    }
  }
}

Bits PositionCircuit::choose(const language::Variable& variable) {
  Bits bits = constant(variable.sort(), board_.domain(variable.kind));
  for (int member = 0; member < std::ssize(bits); ++member) {
    if (bits[member] == Circuit::kFalse) continue;
    bits[member] = circuit_.input(fmt::format("{} has {}", variable.name, board_.member_name(variable.sort(), member)));
  }
  circuit_.require_exactly(bits, variable.size);
  return bits;
}

// The empty set has no sort, so it has bits enough for any.
Bits PositionCircuit::constant(Sort sort, const Members& members) const {
  const int regions = static_cast<int>(board_.regions().size());
  int count = std::max(geometry().cell_count(), regions);
  if (sort == Sort::kCells) count = geometry().cell_count();
  if (sort == Sort::kDigits) count = geometry().size();
  if (sort == Sort::kHouses) count = regions;
  return bits_for(count, [&](int member) { return members.contains(member) ? Circuit::kTrue : Circuit::kFalse; });
}

Bits PositionCircuit::cells_in(const Bits& regions, int count) {
  return bits_for(geometry().cell_count(), [&](Cell cell) {
    Bits holders;
    for (std::size_t region = 0; region < board_.regions().size(); ++region) {
      if (board_.regions()[region].contains(cell)) holders.push_back(regions[region]);
    }
    return count == 1 ? circuit_.any_of(holders) : circuit_.tally(holders, count).back();
  });
}

Bits PositionCircuit::peers_of(const Bits& cells) {
  const int count = geometry().cell_count();
  return bits_for(count, [&](Cell cell) {
    return circuit_.all_of(
        bits_for(count, [&](Cell other) { return geometry().sees(cell, other) ? Circuit::kTrue : -cells[other]; }));
  });
}

Bits PositionCircuit::cells_with(const BitTable& table, const Bits& digits) {
  return bits_for(geometry().cell_count(), [&](Cell cell) { return circuit_.meet(table[cell], digits); });
}

std::vector<Members> PositionCircuit::parts() const {
  std::vector<Members> parts;
  Members rest = board_.domain(Kind::kCell);
  for (const House house : board_.domain(Kind::kHouse)) {
    if (rest.meets(board_.regions()[house])) parts.push_back(rest & board_.regions()[house]);
    rest -= board_.regions()[house];
  }
  return parts;
}

// If no two of its digits conflict and no cell is without one, then any choice among them is a solved grid.
Bits PositionCircuit::forbid_second_solution(const BitTable& other) {
  Bits faults;
  for (const Bits& places : places_in(other)) faults.push_back(circuit_.tally(places, 2).back());
  for (const Bits& pair : conflicts_beyond_houses(geometry(), other)) faults.push_back(circuit_.all_of(pair));
  Bits same;
  for (Cell cell = 0; cell < geometry().cell_count(); ++cell) {
    faults.insert(faults.end(), {-circuit_.any_of(other[cell]), -circuit_.within(other[cell], marks_[cell])});
    same.push_back(circuit_.within(other[cell], solution_[cell]));
  }
  faults.push_back(circuit_.all_of(same));
  circuit_.require(faults, ClauseRole::kClosed);
  return faults;
}

}  // namespace kempe
