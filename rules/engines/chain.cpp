#include "kempe/rules/engines/chain.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <range/v3/view/transform.hpp>

#include "kempe/core/candidate_set.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

bool excludes(const Geometry& geometry, const ChainNode& node, Candidate candidate) {
  return std::ranges::all_of(node.cells, [&](Cell cell) {
    return candidate.digit == node.digit ? geometry.sees(cell, candidate.cell) : cell == candidate.cell;
  });
}

std::vector<Cell> cells_of(const Truths& truths) {
  std::vector<Cell> cells(truths.size());
  std::ranges::transform(truths, cells.begin(), &Truth::index);
  return cells;
}

// r1c23 and r45c6 where single figures allow it, else a list.
std::string eureka_cells(const Geometry& geometry, const std::vector<Cell>& cells) {
  std::string rows;
  std::string columns;
  for (const Cell cell : cells) {
    const auto row = static_cast<char>('1' + geometry.row_of(cell));
    const auto column = static_cast<char>('1' + geometry.column_of(cell));
    if (rows.find(row) == std::string::npos) rows += row;
    if (columns.find(column) == std::string::npos) columns += column;
  }
  if (geometry.size() <= 9 && (rows.size() == 1 || columns.size() == 1)) return fmt::format("r{}c{}", rows, columns);
  const auto name = [&](Cell cell) { return cell_name(geometry, cell); };
  return fmt::format("{}", fmt::join(cells | ranges::views::transform(name), ","));
}

std::string eureka_link(const Geometry& geometry, const StrongLink& link) {
  if (link.truths.front().is_cell()) {
    return fmt::format("({}={}){}", link.from.digit + 1, link.to.digit + 1,
                       eureka_cells(geometry, cells_of(link.truths)));
  }
  return fmt::format("({0}){1}=({0}){2}", link.from.digit + 1, eureka_cells(geometry, link.from.cells),
                     eureka_cells(geometry, link.to.cells));
}

std::string holds(const Geometry& geometry, const ChainNode& node) {
  return fmt::format("{} is {}", cell_list(geometry, node.cells, "or"), node.digit + 1);
}

std::string fails(const Geometry& geometry, const ChainNode& node) {
  return fmt::format("{} {} not {}", cell_list(geometry, node.cells), node.cells.size() == 1 ? "is" : "are",
                     node.digit + 1);
}

std::string why(const Geometry& geometry, const StrongLink& link) {
  const Truth truth = link.truths.front();
  if (!truth.is_cell()) return house_name(geometry, truth.index);
  if (link.truths.size() == 1) return "its last candidate";
  return fmt::format("{} need all their other digits", cell_list(geometry, cells_of(link.truths)));
}

// The places of a digit in the cells of a link.
ChainNode node_in(const Position& position, const StrongLink& link, Digit digit) {
  ChainNode node{digit, cells_of(link.truths)};
  std::erase_if(node.cells, [&](Cell cell) { return !position.has({cell, digit}); });
  return node;
}

// Returns whether there is any.
bool remove_rivals(const Position& position, const ChainNode& one, const ChainNode& other, Candidates& remove) {
  if (one.cells.empty() || other.cells.empty()) return false;
  const Candidates rivals = common_rivals(position, one, other);
  remove.insert(remove.end(), rivals.begin(), rivals.end());
  return !rivals.empty();
}

// In a loop each almost locked set loses one of its two linked digits, and so holds all the others.
bool remove_by_locked_sets(const Position& position, const Chain& chain, Candidates& remove) {
  bool any = false;
  for (const StrongLink& link : chain) {
    if (link.truths.size() < 2) continue;
    for (const Digit digit : position.geometry().digits().without(link.from.digit).without(link.to.digit)) {
      const ChainNode node = node_in(position, link, digit);
      any |= remove_rivals(position, node, node, remove);
    }
  }
  return any;
}

// A chain between two almost locked sets can start and end with any other digit that both have.
DigitSet remove_by_other_digits(const Position& position, const Chain& chain, Candidates& remove) {
  const StrongLink& first = chain.front();
  const StrongLink& last = chain.back();
  DigitSet others;
  if (first.truths.size() < 2 || last.truths.size() < 2 || first.from.digit != last.to.digit) return others;
  for (const Digit digit :
       position.geometry().digits() - DigitSet::of({first.from.digit, first.to.digit, last.from.digit})) {
    if (remove_rivals(position, node_in(position, first, digit), node_in(position, last, digit), remove))
      others.insert(digit);
  }
  return others;
}

}  // namespace

Candidates common_rivals(const Position& position, const ChainNode& one, const ChainNode& other) {
  const Geometry& geometry = position.geometry();
  const Cell first = one.cells.front();
  Candidates rivals = candidates_in(first, position.candidates(first));
  for (const Cell peer : geometry.peers(first)) {
    if (position.has({peer, one.digit})) rivals.push_back({peer, one.digit});
  }
  std::erase_if(rivals,
                [&](Candidate rival) { return !excludes(geometry, one, rival) || !excludes(geometry, other, rival); });
  return rivals;
}

std::string chain_words(const Geometry& geometry, const Chain& chain) {
  std::string words;
  for (const StrongLink& link : chain) {
    words += fmt::format("{} {}, {} {} ({})", words.empty() ? "if" : "; then", fails(geometry, link.from),
                         words.empty() ? "then" : "so", holds(geometry, link.to), why(geometry, link));
  }
  return words;
}

std::string chain_eureka(const Geometry& geometry, const Chain& chain) {
  const auto notation = [&](const StrongLink& link) { return eureka_link(geometry, link); };
  return fmt::format("{}", fmt::join(chain | ranges::views::transform(notation), " - "));
}

Deduction deduce_chain(const Position& position, const Chain& chain, ChainForm form) {
  const Geometry& geometry = position.geometry();
  const ChainNode& first = chain.front().from;
  const ChainNode& last = chain.back().to;
  Deduction deduction{.remove = common_rivals(position, first, last)};
  std::string outcome;
  if (form == ChainForm::kLoop) {
    for (std::size_t i = 1; i < chain.size(); ++i)
      remove_rivals(position, chain[i - 1].to, chain[i].from, deduction.remove);
    outcome = ", which closes a loop. So wherever two links meet, one of the two sides holds";
    if (remove_by_locked_sets(position, chain, deduction.remove)) outcome += ", and each set keeps its other digits";
  } else if (first == last && first.cells.size() == 1) {
    const Cell cell = first.cells.front();
    deduction.place = {{cell, first.digit}};
    deduction.remove = candidates_in(cell, position.candidates(cell).without(first.digit));
    outcome = fmt::format(". So {} either way", holds(geometry, first));
  } else if (!deduction.remove.empty()) {
    outcome = fmt::format(". So {}, or {}", holds(geometry, first), holds(geometry, last));
    const DigitSet others = remove_by_other_digits(position, chain, deduction.remove);
    if (others.any()) outcome += ", and the two end sets say the same of " + digit_list(others);
  }
  if (deduction.place.empty() && deduction.remove.empty()) return {};

  for (const StrongLink& link : chain) {
    for (const Truth truth : link.truths) {
      if (std::ranges::find(deduction.truths, truth) == deduction.truths.end()) deduction.truths.push_back(truth);
    }
  }
  deduction.reason = chain_words(geometry, chain) + outcome;
  deduction.eureka = chain_eureka(geometry, chain) + (form == ChainForm::kLoop ? " - loop" : "");
  return deduction;
}

}  // namespace kempe
