#include "kempe/research/analysis/catalogue.hpp"

#include <algorithm>
#include <map>

#include <gtest/gtest.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/research/analysis/pattern.hpp"
#include "kempe/search/count.hpp"
#include "support/puzzles.hpp"

namespace kempe {
namespace {

using Counts = std::map<std::size_t, int>;

GeometryPtr geometry_of(const std::string& text) {
  const GeometrySpec spec(text);
  return spec.build(spec.size().value_or(9));
}

std::vector<CatalogueEntry> listed(const GeometryPtr& geometry, const CatalogueRequest& request) {
  const Catalogue catalogue(geometry);
  std::vector<CatalogueEntry> all;
  for (const SystemKind kind : requested_kinds(*geometry, request)) {
    std::ranges::move(catalogue.entries(kind), std::back_inserter(all));
  }
  return all;
}

Counts by_size(const std::string& geometry, const CatalogueRequest& request) {
  Counts counts;
  for (const CatalogueEntry& entry : listed(geometry_of(geometry), request)) ++counts[entry.swap.size()];
  return counts;
}

TEST(SlowCatalogue, CountsTheConnectedShapesOfTwoDigits) {
  EXPECT_EQ(by_size("classic", {.digits = 2}),
            (Counts{{4, 1}, {6, 2}, {8, 4}, {10, 6}, {12, 16}, {14, 23}, {18, 105}}));
  EXPECT_EQ(by_size("2x3", {.digits = 2}), (Counts{{4, 2}, {6, 2}, {8, 4}, {12, 10}}));
  EXPECT_EQ(by_size("classic+diagonals", {.digits = 2, .max_cells = 6}), (Counts{{4, 8}, {6, 44}}));
}

TEST(Catalogue, HasOneLoopOfEachLengthInALatinSquare) {
  // A loop through all lines but one would leave a single cell for both digits.
  EXPECT_EQ(by_size("latin", {.digits = 2}), (Counts{{4, 1}, {6, 1}, {8, 1}, {10, 1}, {12, 1}, {14, 1}, {18, 1}}));
}

TEST(Catalogue, TwoCompleteDigitsForm170CellSets) {
  const std::vector<CatalogueEntry> entries = listed(geometry_of("classic"), {.complete = true});
  EXPECT_EQ(entries.size(), 170);
  EXPECT_EQ(std::ranges::count(entries, std::vector{18}, &CatalogueEntry::parts), 105);
}

TEST(Catalogue, Has17DeadlyPatternsOfAtMostNineCells) {
  EXPECT_EQ(by_size("classic", {.max_cells = 9}), (Counts{{4, 1}, {6, 4}, {8, 9}, {9, 3}}));
  EXPECT_EQ(by_size("classic", {.digits = 3, .max_cells = 9}), (Counts{{6, 2}, {8, 2}, {9, 2}}));
}

TEST(SlowCatalogue, EachEntryIsAMinimalClosedPatternOfItsOwnName) {
  const GeometryPtr geometry = geometry_of("classic");
  for (const CatalogueEntry& entry : listed(geometry, {.max_cells = 9})) {
    const Diagram diagram = diagram_of(geometry, entry.swap);
    const Judgement judgement = judge_pattern(diagram);
    ASSERT_EQ(judgement.verdict, PatternVerdict::kClosed) << entry.name;
    EXPECT_EQ(pattern_core(diagram, judgement.verdict), diagram.cells()) << entry.name;
    EXPECT_EQ(pattern_entries(diagram, judgement).entry, entry.name);
  }
}

TEST(SlowCatalogue, TheTwoFillingsOfTenCellsCanDifferInShape) {
  const GeometryPtr geometry = geometry_of("classic");
  ShapeSet fillings(*geometry);
  int systems = 0;
  for (const CatalogueEntry& entry : listed(geometry, {.max_cells = 10})) {
    if (entry.swap.size() < 10) continue;
    ++systems;
    for (const Candidates& filling : {before(entry.swap), after(entry.swap)}) {
      Figure figure;
      for (const auto [cell, digit] : filling) figure.push_back({cell, digit});
      fillings.insert(figure);
    }
  }
  EXPECT_EQ(systems, 43);
  EXPECT_EQ(fillings.size(), 47);
}

// The difference between the grid and another that agrees with it in as many cells as can be, found by counting alone.
Swap random_minimal_swap(const GeometryPtr& geometry, const Filling& grid, Random& random) {
  Filling givens(grid.size(), kBlank);
  for (const Cell cell : test::shuffled(random, geometry->cell_count())) {
    givens[cell] = grid[cell];
    if (count_by_search({geometry, givens}, 2).count == 1) givens[cell] = kBlank;
  }
  const std::vector<Filling> two = count_by_search({geometry, givens}, 2).examples;
  const Filling& other = two.front() == grid ? two.back() : two.front();
  Swap swap;
  for (Cell cell = 0; cell < geometry->cell_count(); ++cell) {
    if (other[cell] != grid[cell]) swap.push_back({cell, grid[cell], other[cell]});
  }
  return swap;
}

TEST(SlowCatalogue, HoldsEverySmallSystemOfRandomGrids) {
  for (const char* spec : {"2x3", "2x3+diagonals", "classic", "jigsaw:111122112222333344334444555566556666"}) {
    const GeometryPtr geometry = geometry_of(spec);
    Random random(1);
    std::map<SystemKind, std::vector<Swap>> by_kind;
    for (int i = 0; i < 150; ++i) {
      const Swap swap = random_minimal_swap(geometry, test::random_solution(geometry, random), random);
      if (swap.size() <= 10) by_kind[kind_of(swap)].push_back(swap);
    }
    ASSERT_FALSE(by_kind.empty()) << spec;
    for (const auto& [kind, swaps] : by_kind) {
      for (const auto& name : Catalogue(geometry).names_of(swaps)) EXPECT_TRUE(name) << spec << ' ' << kind.cells;
    }
  }
}

TEST(Catalogue, RejectsARequestThatNothingCouldMeet) {
  const GeometryPtr geometry = geometry_of("2x3");
  EXPECT_THROW(requested_kinds(*geometry, {.digits = 7}), InputError);
  EXPECT_THROW(requested_kinds(*geometry, {.digits = 4, .max_cells = 7}), InputError);
  EXPECT_THROW(requested_kinds(*geometry, {.digits = 3, .complete = true}), InputError);
}

}  // namespace
}  // namespace kempe
