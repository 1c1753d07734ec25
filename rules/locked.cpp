// Locked candidates: where all of a digit's places in a house see one cell, that cell cannot hold the digit. On the
// classic grid this is the meeting of a block and a line; with more houses it is any two, or several at once.

#include "kempe/rules/rule.hpp"

namespace kempe {
namespace {

enum class Source { kBlock, kOtherHouse };

template <class Cells>
void find_locked_candidates(const Grid<Cells>& grid, StepSink& sink, Source source) {
  for (House house = 0; house < grid.house_count(); ++house) {
    const bool is_source = source == Source::kBlock ? grid.geometry().is(house, HouseKind::kBlock)
                                                    : !grid.geometry().is_only(house, HouseKind::kBlock);
    if (!is_source) continue;
    for (Digit digit = 0; digit < grid.size(); ++digit) {
      const Cells places = grid.places(digit, house);
      if (places.size() < 2) continue;
      const Cells victims = grid.common_peers(places) & grid.places(digit);
      if (victims.empty()) continue;
      std::optional<House> other = grid.house_holding(places, house);
      if (other && !victims.within(grid.house(*other))) other.reset();
      sink.add({.remove = candidates_at(digit, victims),
                .truths = {Truth::of_house(house, digit)},
                .explain = told([=](const Geometry& geometry) {
                  return fmt::format("in {}, {} fits only in {}, which {}", house_name(geometry, house), digit + 1,
                                     cell_list(geometry, places.list()),
                                     other ? "lie in " + house_name(geometry, *other)
                                           : "all see " + cell_list(geometry, victims.list()));
                })});
      if (sink.satisfied()) return;
    }
  }
}

}  // namespace

Rules locked_rules() {
  const auto from = [](Source source) {
    return Finder([=](const auto& grid, StepSink& sink) { find_locked_candidates(grid, sink, source); });
  };
  return {
      {.name = "pointing",
       .summary = "a digit's places in a block all see a cell outside it",
       .cost = 100,
       .groups = {"locked", "basics"},
       .hodoku = {"0100"},
       .find = from(Source::kBlock),
       .level = Level::kBasics},
      {.name = "claiming",
       .summary = "a digit's places in a line or extra house all see a cell outside it",
       .cost = 110,
       .groups = {"locked", "basics"},
       .hodoku = {"0101"},
       .find = from(Source::kOtherHouse),
       .level = Level::kBasics},
  };
}

}  // namespace kempe
