#include "kempe/search/obstacle.hpp"

#include <algorithm>
#include <cassert>
#include <functional>
#include <iterator>
#include <vector>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/max_cardinality_matching.hpp>
#include <fmt/format.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

// The two cells hold one digit. Names a house that they share, with all its cells that hold the digit, or
// else the constraint that makes them differ.
std::string clash_words(const Position& position, Cell one, Cell other) {
  const Geometry& geometry = position.geometry();
  const Digit digit = position.filling()[one];
  std::vector<Cell> cells = {one, other};
  std::string where;
  for (const House house : geometry.houses_of(one)) {
    if (!geometry.contains(house, other)) continue;
    cells = geometry.cells(house);
    std::erase_if(cells, [&](Cell cell) { return position.filling()[cell] != digit; });
    where = " in " + house_name(geometry, house);
    break;
  }
  const auto has_both = [&](const std::vector<Cell>& group) {
    return std::ranges::count(group, one) > 0 && std::ranges::count(group, other) > 0;
  };
  for (int place = 0; where.empty() && place < std::ssize(geometry.definitions()); ++place) {
    if (std::ranges::any_of(geometry.definitions()[place].differ, has_both)) {
      where = ", which breaks " + constraint_name(geometry, place);
    }
  }
  if (where.empty()) where = ", but must differ";
  return fmt::format("{} {} hold {}{}", cell_list(geometry, cells), cells.size() == 2 ? "both" : "all", digit + 1,
                     where);
}

// Names the digits of the first linear or table that they break.
std::optional<std::string> find_broken_constraint(const Position& position) {
  const Geometry& geometry = position.geometry();
  for (int place = 0; place < std::ssize(geometry.definitions()); ++place) {
    const ConstraintDefinition& whole = geometry.definitions()[place];
    if (is_met(whole, position.filling())) continue;
    std::vector<ConstraintDefinition> parts;
    for (const Linear& linear : whole.linears) parts.push_back({.linears = {linear}});
    for (const FillingTable& table : whole.tables) parts.push_back({.tables = {table}});
    std::erase_if(parts, [&](const ConstraintDefinition& part) { return is_met(part, position.filling()); });
    assert(!parts.empty() && "cells that must differ are peers, and those do not clash");
    Candidates digits;
    for (const Cell cell : cited_cells(parts.front())) digits.push_back({cell, position.filling()[cell]});
    const std::string name = constraint_name(geometry, place);
    if (digits.empty()) return fmt::format("no digits meet {}", name);
    return fmt::format("{} break{} {}", candidate_list(geometry, digits), digits.size() == 1 ? "s" : "", name);
  }
  return std::nullopt;
}

std::optional<std::string> find_empty_cell(const Position& position, Cell cell) {
  if (position.candidates(cell).any()) return std::nullopt;
  return fmt::format("{} has no candidate", cell_name(position.geometry(), cell));
}

std::optional<std::string> find_empty_truth(const Position& position, House house) {
  const Geometry& geometry = position.geometry();
  DigitSet missing = geometry.digits();
  for (const Cell cell : geometry.cells(house)) {
    if (std::optional<std::string> reason = find_empty_cell(position, cell)) return reason;
    missing -= position.candidates(cell);
  }
  if (missing.empty()) return std::nullopt;
  return fmt::format("{} has no place in {}", missing.front() + 1, house_name(geometry, house));
}

// By Hall's theorem, the cells that a largest matching of cells to digits reaches from an unmatched cell have one
// digit too few.
std::optional<std::string> find_too_few_digits(const Position& position, const std::vector<Cell>& cells,
                                               const std::function<std::string()>& name) {
  using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS>;
  const Geometry& geometry = position.geometry();
  const std::size_t size = cells.size();
  Graph graph(size + geometry.size());
  for (std::size_t i = 0; i < size; ++i) {
    for (const Digit digit : position.candidates(cells[i])) boost::add_edge(i, size + digit, graph);
  }
  std::vector<Graph::vertex_descriptor> mate(size + geometry.size());
  boost::edmonds_maximum_cardinality_matching(graph, mate.data());

  const auto unmatched = static_cast<std::size_t>(std::ranges::find(mate, Graph::null_vertex()) - mate.begin());
  if (unmatched >= size) return std::nullopt;
  std::vector<Cell> reached = {cells[unmatched]};
  DigitSet digits;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    for (const Digit digit : position.candidates(reached[next]) - digits) {
      digits.insert(digit);
      reached.push_back(cells[mate[size + digit]]);
    }
  }
  assert(std::ssize(reached) == digits.size() + 1);
  std::ranges::sort(reached);
  return fmt::format("the {} cells {} of {} have only {} between them: {}", reached.size(),
                     cell_list(geometry, reached), name(), count_of(digits.size(), "digit"), digit_list(digits));
}

// A killer's cages cover its grid, so one mistyped sum shows in their total. Houses that cover it too, and
// share no cell, tell what that must be.
std::optional<std::string> find_wrong_total(const Geometry& geometry) {
  if (!geometry.has_relations()) return std::nullopt;
  WideCells in_houses;
  for (const WideCells& house : geometry.masks<WideCells>().houses) {
    if ((in_houses & house).empty()) in_houses |= house;
  }
  if (in_houses.size() < geometry.cell_count()) return std::nullopt;
  WideCells covered;
  long total = 0;
  const auto is_new = [&](Linear::Term term) { return term.weight == 1 && !covered.contains(term.cell); };
  for (const ConstraintDefinition& definition : geometry.definitions()) {
    for (const Linear& linear : definition.linears) {
      if (!linear.is_equation() || !std::ranges::all_of(linear.terms, is_new)) continue;
      for (const Linear::Term term : linear.terms) covered.insert(term.cell);
      total += linear.least;
    }
  }
  const long of_houses = long{geometry.cell_count()} * (geometry.size() + 1) / 2;
  if (covered.size() < geometry.cell_count() || total == of_houses) return std::nullopt;
  return fmt::format("the sums that cover the grid add up to {}, but its digits to {}", total, of_houses);
}

// Search takes exponential time to see that a clique has too few colours. This grows one greedily from each vertex.
std::optional<std::string> find_large_clique(const Geometry& geometry) {
  const std::vector<WideCells>& peers = geometry.masks<WideCells>().peers;
  for (Cell first = 0; first < geometry.cell_count(); ++first) {
    std::vector<Cell> clique = {first};
    for (WideCells common = peers[first]; common.any(); common &= peers[clique.back()]) {
      clique.push_back(std::ranges::max(common.list(), {}, [&](Cell cell) { return (common & peers[cell]).size(); }));
      if (std::ssize(clique) <= geometry.size()) continue;
      std::ranges::sort(clique);
      return fmt::format("{} all touch each other, and there are only {} colours", cell_list(geometry, clique),
                         geometry.size());
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> find_clash(const Position& position) {
  for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell) {
    if (!position.is_filled(cell)) continue;
    for (const Cell peer : position.geometry().peers(cell)) {
      if (position.filling()[peer] == position.filling()[cell]) return clash_words(position, cell, peer);
    }
  }
  return find_broken_constraint(position);
}

std::optional<std::string> find_obstacle(const Position& position) {
  if (std::optional<std::string> reason = find_clash(position)) return reason;
  const Geometry& geometry = position.geometry();
  for (House house = 0; house < geometry.house_count(); ++house) {
    if (std::optional<std::string> reason = find_empty_truth(position, house)) return reason;
  }
  for (House house = 0; house < geometry.house_count(); ++house) {
    if (auto reason = find_too_few_digits(position, geometry.cells(house), [&] { return house_name(geometry, house); }))
      return reason;
  }
  // A cell may be in no house.
  for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell) {
    if (std::optional<std::string> reason = find_empty_cell(position, cell)) return reason;
  }
  for (int place = 0; place < std::ssize(geometry.definitions()); ++place) {
    for (const std::vector<Cell>& cells : geometry.definitions()[place].differ) {
      if (auto reason = find_too_few_digits(position, cells, [&] { return constraint_name(geometry, place); }))
        return reason;
    }
  }
  return geometry.is_graph() ? find_large_clique(geometry) : find_wrong_total(geometry);
}

}  // namespace kempe
