// Singles: a truth with one candidate left. Each rule is one pass over the houses or the cells.

#include "kempe/rules/rule.hpp"

namespace kempe {
namespace {

template <class Cells>
void find_full_houses(const Grid<Cells>& grid, StepSink& sink) {
  for (House house = 0; house < grid.house_count() && !sink.satisfied(); ++house) {
    const Cells open = grid.house(house) & grid.open();
    if (open.size() != 1 || grid.candidates(open.front()).size() != 1) continue;
    const Cell cell = open.front();
    sink.add({.place = candidates_in(cell, grid.candidates(cell)),
              .truths = {Truth::of_cell(cell)},
              .explain = told([=](const Geometry& geometry) {
                return fmt::format("{} is the last open cell of {}", cell_name(geometry, cell),
                                   house_name(geometry, house));
              })});
  }
}

// A geometry lists its blocks first, which is also where people look first.
template <class Cells>
void find_hidden_singles(const Grid<Cells>& grid, StepSink& sink) {
  for (House house = 0; house < grid.house_count(); ++house) {
    for (Digit digit = 0; digit < grid.size(); ++digit) {
      const Cells places = grid.places(digit, house);
      if (places.size() != 1) continue;
      sink.add({.place = candidates_at(digit, places),
                .truths = {Truth::of_house(house, digit)},
                .explain = told([=, cell = places.front()](const Geometry& geometry) {
                  return fmt::format("in {}, {} fits only in {}", house_name(geometry, house), digit + 1,
                                     cell_name(geometry, cell));
                })});
      if (sink.satisfied()) return;
    }
  }
}

template <class Cells>
void find_naked_singles(const Grid<Cells>& grid, StepSink& sink) {
  for (const Cell cell : grid.with_candidates(1)) {
    sink.add({.place = candidates_in(cell, grid.candidates(cell)),
              .truths = {Truth::of_cell(cell)},
              .explain = told(
                  [=](const Geometry& geometry) { return cell_name(geometry, cell) + " has one candidate left"; })});
    if (sink.satisfied()) return;
  }
}

}  // namespace

Rules single_rules() {
  return {
      {.name = "full-house",
       .summary = "the last open cell of a house",
       .cost = 10,
       .groups = {"singles", "basics"},
       .hodoku = {"0000"},
       .find = Finder([](const auto& grid, StepSink& sink) { find_full_houses(grid, sink); }),
       .level = Level::kSingles},
      {.name = "hidden-single",
       .summary = "a digit with one place in a house",
       .cost = 20,
       .groups = {"singles", "basics"},
       .hodoku = {"0002"},
       .find = Finder([](const auto& grid, StepSink& sink) { find_hidden_singles(grid, sink); }),
       .level = Level::kSingles},
      {.name = "naked-single",
       .summary = "a cell with one candidate",
       .cost = 30,
       .groups = {"singles", "basics"},
       .hodoku = {"0003"},
       .find = Finder([](const auto& grid, StepSink& sink) { find_naked_singles(grid, sink); }),
       .level = Level::kSingles},
  };
}

}  // namespace kempe
