// The order comes from colour refinement: a cell's colour takes in those of its houses and digits until no class
// splits. Cells that still tie are nearly always images of each other, and then it does not matter which goes first.

#include "kempe/difficulty/human/board.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <utility>

#include "kempe/core/random.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/difficulty/scale_support.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

using Colour = std::uint64_t;
using Colours = std::vector<Colour>;

Colour blend(Colour one, Colour other) { return Random(one, other).next(); }

bool is_block(HouseKind kind) { return kind == HouseKind::kBlock || kind == HouseKind::kWindow; }

std::size_t class_count(Colours colours) {
  sort_unique(colours);
  return colours.size();
}

// Sums stand for multisets.
void recolour(const Position& position, const Filling& solution, Colours& cells) {
  const Geometry& geometry = position.geometry();
  Colours houses(geometry.house_count());
  Colours digits(geometry.size());
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    digits[solution[cell]] += cells[cell];
    for (const House house : geometry.houses_of(cell)) houses[house] += cells[cell];
  }
  for (House house = 0; house < geometry.house_count(); ++house) {
    houses[house] = blend(houses[house], is_block(geometry.kind(house)) ? 1 : 2);
  }
  for (Colour& digit : digits) digit = blend(digit, 3);
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    Colour around = 0;
    for (const House house : geometry.houses_of(cell)) around += houses[house];
    for (const Digit digit : position.candidates(cell)) around += digits[digit];
    cells[cell] = blend(blend(cells[cell], digits[solution[cell]]), around);
  }
}

std::vector<Cell> cells_in_order(const Position& position, const Filling& solution) {
  std::vector<Cell> order(solution.size());
  std::iota(order.begin(), order.end(), 0);
  Colours colours;
  for (const Cell cell : order)
    colours.push_back(blend(position.is_given(cell) ? 1 : 0, position.is_filled(cell) ? 1 : 0));
  const auto colour_of = [&](Cell cell) { return colours[cell]; };
  for (;;) {
    for (std::size_t before = 0, now = class_count(colours); now > before && now < order.size();) {
      recolour(position, solution, colours);
      before = std::exchange(now, class_count(colours));
    }
    std::ranges::stable_sort(order, {}, colour_of);
    const auto tie = std::ranges::adjacent_find(order, {}, colour_of);
    if (tie == order.end()) return order;
    colours[*tie] = blend(colours[*tie], 4);
  }
}

std::vector<int> inverse(const std::vector<int>& order) {
  std::vector<int> places(order.size());
  for (int place = 0; place < std::ssize(order); ++place) places[order[place]] = place;
  return places;
}

void find_crossings(HumanBoard& board, House block) {
  std::vector<HumanBoard::Crossing> crossings(board.houses.size());
  for (int slot = 0; slot < board.size; ++slot) {
    for (const HumanBoard::Seat seat : board.seats[board.houses[block].cells[slot]]) {
      crossings[seat.house].other = seat.house;
      crossings[seat.house].in_block.insert(slot);
      crossings[seat.house].in_other.insert(seat.slot);
    }
  }
  std::erase_if(crossings, [&](const auto& each) { return each.other == block || each.in_block.size() < 2; });
  board.houses[block].crossings = std::move(crossings);
}

}  // namespace

HumanBoard::HumanBoard(const Position& position, const Filling& solved)
    : size(position.geometry().size()),
      position_cells(cells_in_order(position, solved)),
      board_cells(inverse(position_cells)),
      seats(solved.size()) {
  for (const Cell cell : position_cells) {
    if (std::ranges::count(position_digits, solved[cell]) == 0) position_digits.push_back(solved[cell]);
  }
  board_digits = inverse(position_digits);
  for (const Cell cell : position_cells) solution.push_back(board_digits[solved[cell]]);

  const Geometry& geometry = position.geometry();
  for (const Cell cell : position_cells) spots.push_back({geometry.row_of(cell), geometry.column_of(cell)});
  for (House house = 0; house < geometry.house_count(); ++house) {
    BoardHouse& own = houses.emplace_back(BoardHouse{geometry.cells(house), is_block(geometry.kind(house))});
    for (Cell& cell : own.cells) cell = board_cells[cell];
    std::ranges::sort(own.cells);
  }
  std::ranges::sort(houses, {}, &BoardHouse::cells);
  for (House house = 0; house < house_count(); ++house) {
    for (int slot = 0; slot < size; ++slot) seats[houses[house].cells[slot]].push_back({house, slot});
  }
  for (House house = 0; house < house_count(); ++house) {
    if (houses[house].is_block) find_crossings(*this, house);
  }
}

Filling only_solution(const Position& position, const Deadline& deadline) {
  require_scale("human", position.geometry());
  SolutionCount found = count_solutions(position, 2, Engine::kAutomatic, deadline);
  if (found.count == 1) return std::move(found.examples.front());
  throw InputError(found.count == 0 ? "the puzzle has no solution" : "the puzzle has several solutions");
}

}  // namespace kempe
