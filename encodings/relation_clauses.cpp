// A linear is a layered graph of its partial sums, and a table a choice among its fillings. In both, a candidate needs
// an edge or a filling that has it, so unit propagation removes all that the one part rules out.

#include "kempe/encodings/relation_clauses.hpp"

#include <cstdlib>
#include <map>
#include <set>
#include <span>

#include <fmt/format.h>

#include "kempe/core/constraint_kinds.hpp"

namespace kempe {
namespace {

class RelationWriter {
 public:
  RelationWriter(Circuit& circuit, const Geometry& geometry, int place, const BitOfCandidate& bit_of, Bit guard)
      : circuit_(circuit), geometry_(geometry), place_(place), bit_of_(bit_of), guard_(guard) {}

  void add(const Linear& linear) {
    const std::vector<std::set<long>> live = live_sums(linear);
    if (live.front().empty()) return circuit_.require({-guard_});
    std::map<long, Bit> sums = {{0, guard_}};
    for (std::size_t i = 0; i < linear.terms.size(); ++i) {
      const auto [cell, weight] = linear.terms[i];
      std::map<long, Bits> arriving;
      std::vector<Bits> with_digit(geometry_.size());
      for (const auto& [sum, is_reached] : sums) {
        Bits onwards = {-is_reached};
        for (const Digit digit : geometry_.digits()) {
          const long next = sum + long{weight} * (digit + 1);
          if (!live[i + 1].contains(next)) continue;
          const Bit edge = circuit_.both(is_reached, bit_of_({cell, digit}));
          for (Bits* list : {&onwards, &arriving[next], &with_digit[digit]}) list->push_back(edge);
        }
        circuit_.require(std::move(onwards));
      }
      require_supports(cell, std::move(with_digit));
      sums.clear();
      for (auto& [sum, edges] : arriving) sums[sum] = circuit_.any_of(std::move(edges));
    }
  }

  void add(const FillingTable& table) {
    Bits ways = {-guard_};
    std::vector supports(table.cells.size(), std::vector<Bits>(geometry_.size()));
    for (const Filling& filling : table.fillings) {
      Bits needs;
      for (std::size_t i = 0; i < filling.size(); ++i) {
        const std::span<const Cell> cell(&table.cells[i], 1);
        needs.push_back(one_holds(table.in_any_order ? table.cells : cell, {&filling[i], 1}));
        if (table.in_any_order) needs.push_back(one_holds(cell, filling));
      }
      ways.push_back(circuit_.all_of(std::move(needs)));
      for (std::size_t i = 0; i < filling.size(); ++i) {
        const std::span<const Digit> own(&filling[i], 1);
        for (const Digit digit : table.in_any_order ? filling : own) supports[i][digit].push_back(ways.back());
      }
    }
    circuit_.require(std::move(ways));
    for (std::size_t i = 0; i < table.cells.size(); ++i) require_supports(table.cells[i], std::move(supports[i]));
  }

 private:
  // After each number of terms, the sums that can be reached and can still end within the bounds.
  std::vector<std::set<long>> live_sums(const Linear& linear) const {
    constexpr std::size_t kMostSums = 200'000;
    std::vector<std::set<long>> sums = {{0}};
    std::vector<std::vector<long>> steps;
    for (std::size_t count = 0; const auto [cell, weight] : linear.terms) {
      std::vector<long>& own = steps.emplace_back();
      for (const Digit digit : geometry_.digits()) {
        if (bit_of_({cell, digit}) != Circuit::kFalse) own.push_back(long{weight} * (digit + 1));
      }
      std::set<long> next;
      for (const long sum : sums.back()) {
        for (const long step : own) next.insert(sum + step);
      }
      if ((count += next.size()) > kMostSums) {
        throw InputError(
            fmt::format("{} has too many partial sums to be written as clauses", constraint_name(geometry_, place_)));
      }
      sums.push_back(std::move(next));
    }
    std::erase_if(sums.back(), [&](long sum) { return sum < linear.least || sum > linear.most; });
    for (std::size_t i = steps.size(); i-- > 0;) {
      std::erase_if(sums[i], [&](long sum) {
        return std::ranges::none_of(steps[i], [&](long step) { return sums[i + 1].contains(sum + step); });
      });
    }
    return sums;
  }

  Bit one_holds(std::span<const Cell> cells, std::span<const Digit> digits) {
    Bits ways;
    for (const Cell cell : cells) {
      for (const Digit digit : digits) ways.push_back(bit_of_({cell, digit}));
    }
    return circuit_.any_of(std::move(ways));
  }

  void require_supports(Cell cell, std::vector<Bits> of_digit) {
    for (const Digit digit : geometry_.digits()) {
      of_digit[digit].insert(of_digit[digit].end(), {-guard_, -bit_of_({cell, digit})});
      circuit_.require(std::move(of_digit[digit]));
    }
  }

  Circuit& circuit_;
  const Geometry& geometry_;
  int place_;
  const BitOfCandidate& bit_of_;
  Bit guard_;
};

}  // namespace

void require_constraint(Circuit& circuit, const Geometry& geometry, int place, const BitOfCandidate& bit_of,
                        Bit guard) {
  RelationWriter writer(circuit, geometry, place, bit_of, guard);
  for (const Linear& linear : geometry.definitions()[place].linears) writer.add(linear);
  for (const FillingTable& table : geometry.definitions()[place].tables) writer.add(table);
}

RelationClauses relation_clauses(const Geometry& geometry, const Formula& formula, const Deadline& deadline) {
  const auto count = static_cast<int>(formula.variables.size());
  if (formula.constraints.empty()) return {count};
  Circuit circuit(deadline);
  std::map<Candidate, Bit> bits;
  for (const Candidate candidate : formula.variables) bits[candidate] = circuit.input();
  const BitOfCandidate bit_of = [&](Candidate own) { return bits.contains(own) ? bits[own] : Circuit::kFalse; };
  for (const int place : formula.constraints) require_constraint(circuit, geometry, place, bit_of);

  // The circuit's constant stands before its inputs, and must go behind them.
  RelationClauses made{static_cast<int>(circuit.names().size()), circuit.clauses()};
  for (Clause& clause : made.clauses) {
    for (int& literal : clause) {
      const int own = std::abs(literal);
      const int moved = own == Circuit::kTrue ? count + 1 : own <= count + 1 ? own - 1 : own;
      literal = literal > 0 ? moved : -moved;
    }
  }
  return made;
}

}  // namespace kempe
