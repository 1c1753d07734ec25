#pragma once

// All that a technique's file needs. docs/adding-a-rule.md walks through one.

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "kempe/core/grid.hpp"
#include "kempe/core/words.hpp"
#include "kempe/rules/step_sink.hpp"

namespace kempe {

// One generic function, `(const auto& grid, StepSink& sink)`, compiled for both widths of grid.
class Finder {
 public:
  Finder() = default;
  template <class Find>
  explicit Finder(const Find& find) : narrow_(find), wide_(find) {}

  void operator()(const Grid<NarrowCells>& grid, StepSink& sink) const { narrow_(grid, sink); }
  void operator()(const Grid<WideCells>& grid, StepSink& sink) const { wide_(grid, sink); }
  explicit operator bool() const { return static_cast<bool>(narrow_); }

 private:
  std::function<void(const Grid<NarrowCells>&, StepSink&)> narrow_;
  std::function<void(const Grid<WideCells>&, StepSink&)> wide_;
};

// The `explain` of a plain count, from a function that gives its reason in a geometry.
template <class Reason>
auto told(Reason reason) {
  return [own = std::move(reason)](const Position& position) { return Explanation{own(position.geometry())}; };
}

// The families of rules, easiest first.
enum class Level { kSingles, kBasics, kPatterns, kNishio, kTwoSat, kForcing, kSearch };

// A unit of effort takes far longer on wide cell sets, so there a rule gets this fraction of its own.
inline constexpr long kWideShare = 10;

struct Rule {
  std::string name;
  std::string summary;
  int cost = 0;  // the cheapest rule that applies goes first
  std::vector<std::string> groups;
  std::vector<std::string> hodoku;  // the codes of HoDoKu's library that it covers
  bool assumes_unique = false;
  long effort = 0;          // the units of StepSink::spend that one search may use, or 0 for any number
  bool exhaustive = false;  // too slow to run to no avail, as it would in a puzzle with several solutions
  Finder find;
  Level level = Level::kForcing;
  Finder offer;  // of a pattern with escapes: gives its lemmas to StepSink::offer, for the chains of other rules
  bool places_several = false;               // one step may fill more than one cell
  bool (*suits)(const Geometry&) = nullptr;  // if it is set, the rule is asked only where this holds
};

// For Rule::suits.
inline bool needs_square(const Geometry& geometry) { return geometry.is_square(); }
inline bool needs_relations(const Geometry& geometry) { return geometry.has_relations(); }

inline bool suits(const Rule& rule, const Geometry& geometry) { return rule.suits == nullptr || rule.suits(geometry); }

using Rules = std::vector<Rule>;

}  // namespace kempe
