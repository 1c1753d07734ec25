// Patterns of cells that a few digits cannot fill, so that one of their other candidates holds. Neither assumes one
// solution.
//
// An odd loop of cells that each see the next cannot alternate two digits.
//
// In a tridagon, four houses each have three cells for three digits, and each cell sees one cell of the next house.
// From one house to the next the digits can only rotate, which is an even permutation. If the cells come back round
// the four houses with two of them swapped, no filling exists.

#include <array>

#include "kempe/rules/engines/candidate_words.hpp"
#include "kempe/rules/engines/escapes.hpp"

namespace kempe {
namespace {

constexpr long kPatternEffort = 3'000'000;

template <class Cells>
Cells cells_within(const Grid<Cells>& grid, DigitSet digits) {
  Cells cells = grid.open();
  for (const Digit digit : grid.geometry().digits() - digits) cells -= grid.places(digit);
  return cells;
}

template <class Cells>
Cells cells_meeting(const Grid<Cells>& grid, DigitSet digits) {
  Cells cells;
  for (const Digit digit : digits) cells |= grid.places(digit);
  return cells;
}

// `why` gives the words for what the cells cannot do without an escape.
template <class Cells, class Why>
void report(StepSink& sink, const Escapes<Cells>& escapes, const Cells& cells, const char* name, Why why) {
  Deduction deduction = escapes.conclusion();
  cite_cells(deduction.truths, cells);
  deduction.explain = [name, why, truths = deduction.truths, then = escapes.list()](const Position& position) {
    const Geometry& geometry = position.geometry();
    const std::string text = fmt::format("{}. So {}", why(geometry), one_holds_words(geometry, then));
    return Explanation{.reason = name, .lines = {{.then = then, .truths = truths, .text = text}}};
  };
  sink.add(std::move(deduction));
}

template <class Cells>
class OddLoops {
 public:
  OddLoops(const Grid<Cells>& grid, StepSink& sink, DigitSet digits) : grid_(grid), sink_(sink), digits_(digits) {}

  // Each loop starts at its first cell without an escape.
  void run() {
    Cells options = grid_.places(digits_.front()) & grid_.places(digits_.back());
    for (const Cell start : options& cells_within(grid_, digits_)) {
      options.erase(start);
      path_ = {start};
      extend(options, Escapes<Cells>(grid_));
    }
  }

 private:
  // A cell that sees an earlier one would close a shorter loop, so `options` has lost those.
  void extend(const Cells& options, const Escapes<Cells>& before) {
    const Cell last = path_.back();
    if (!sink_.wants(static_cast<int>(path_.size()) + 1)) return;
    for (const Cell cell : options& grid_.peers(last)) {
      sink_.spend();
      Escapes<Cells> escapes = before;
      escapes.add(cell, digits_);
      if (!escapes.may_conclude()) continue;
      path_.push_back(cell);
      if (path_.size() == 2) {
        extend(options.without(cell), escapes);
      } else if (!grid_.peers(cell).contains(path_.front())) {
        extend(options - grid_.peers(last), escapes);
      } else if (path_.size() % 2 == 1 && path_.size() >= 5) {
        report(sink_, escapes, Cells::from(path_), "an odd loop",
               [loop = path_, digits = digits_](const Geometry& geometry) {
                 return fmt::format("{} form a loop of {} cells, in which {} cannot alternate",
                                    cell_list(geometry, loop), loop.size(), digit_list(digits));
               });
      }
      path_.pop_back();
    }
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  DigitSet digits_;
  std::vector<Cell> path_;
};

template <class Cells>
void find_odd_loops(const Grid<Cells>& grid, StepSink& sink) {
  for (Digit one = 0; one < grid.size(); ++one) {
    for (Digit other = one + 1; other < grid.size(); ++other)
      OddLoops<Cells>(grid, sink, DigitSet::of({one, other})).run();
  }
}

template <class Cells>
class Tridagons {
 public:
  Tridagons(const Grid<Cells>& grid, StepSink& sink, DigitSet digits) : grid_(grid), sink_(sink), digits_(digits) {}

  void run() {
    constexpr int kFewestPure = 6;  // of the twelve
    if (cells_within(grid_, digits_).size() < kFewestPure) return;
    for (House house = 0; house < grid_.house_count(); ++house) {
      add_trios(house, grid_.house(house) & cells_meeting(grid_, digits_), {}, Escapes<Cells>(grid_));
    }
    for (std::size_t first = 0; first < trios_.size(); ++first) {
      const std::vector<Cell> cells = trios_[first].cells.list();
      extend(first, {cells[0], cells[1], cells[2]}, {first}, trios_[first].cells,
             with(Escapes<Cells>(grid_), trios_[first].cells));
    }
  }

 private:
  struct Trio {
    House house;
    Cells cells;
  };
  using Order = std::array<Cell, 3>;

  Escapes<Cells> with(Escapes<Cells> escapes, const Cells& cells) const {
    for (const Cell cell : cells) escapes.add(cell, digits_);
    return escapes;
  }

  void add_trios(House house, Cells options, const Cells& chosen, const Escapes<Cells>& escapes) {
    sink_.spend();
    if (!escapes.may_conclude()) return;
    if (chosen.size() == 3) return trios_.push_back({house, chosen});
    for (const Cell cell : Cells(options)) {
      options.erase(cell);
      add_trios(house, options, chosen.with(cell), with(escapes, Cells::of({cell})));
    }
  }

  // The cells of the next trio that each of these sees, if they pair off.
  std::optional<Order> partners(const Order& order, const Cells& next) const {
    Order found{};
    for (std::size_t i = 0; i < 3; ++i) {
      const Cells seen = next & grid_.peers(order[i]);
      if (seen.size() != 1) return std::nullopt;
      found[i] = seen.front();
    }
    return Cells::from(found) == next ? std::optional(found) : std::nullopt;
  }

  void extend(std::size_t first, const Order& order, std::vector<std::size_t> ring, const Cells& cells,
              const Escapes<Cells>& escapes) {
    if (!escapes.may_conclude()) return;
    if (ring.size() == 4) return close(order, ring, cells, escapes);
    ring.push_back(0);
    for (std::size_t next = first + 1; next < trios_.size(); ++next) {
      sink_.spend();
      const Cells& trio = trios_[next].cells;
      ring.back() = next;
      const std::optional<Order> onward = trio.meets(cells) ? std::nullopt : partners(order, trio);
      if (onward) extend(first, *onward, ring, cells | trio, with(escapes, trio));
    }
  }

  void close(const Order& order, const std::vector<std::size_t>& ring, const Cells& cells,
             const Escapes<Cells>& escapes) {
    const std::optional<Order> back = partners(order, trios_[ring.front()].cells);
    if (!back || (((*back)[0] > (*back)[1]) != ((*back)[0] > (*back)[2])) == ((*back)[1] > (*back)[2])) return;
    std::vector<House> houses(ring.size());
    std::ranges::transform(ring, houses.begin(), [&](std::size_t trio) { return trios_[trio].house; });
    std::ranges::sort(houses);
    report(sink_, escapes, cells, "a tridagon",
           [houses, all = cells.list(), digits = digits_](const Geometry& geometry) {
             return fmt::format("in {}, the twelve cells {} form a tridagon, which {} alone cannot fill",
                                house_list(geometry, houses), cell_list(geometry, all), digit_list(digits));
           });
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  DigitSet digits_;
  std::vector<Trio> trios_;
};

template <class Cells>
void find_tridagons(const Grid<Cells>& grid, StepSink& sink) {
  for (Digit a = 0; a < grid.size(); ++a) {
    for (Digit b = a + 1; b < grid.size(); ++b) {
      for (Digit c = b + 1; c < grid.size(); ++c) Tridagons<Cells>(grid, sink, DigitSet::of({a, b, c})).run();
    }
  }
}

}  // namespace

Rules impossible_pattern_rules() {
  return {
      {.name = "odd-bivalue-loop",
       .summary = "an odd loop of cells that two digits cannot fill",
       .cost = 580,
       .groups = {"impossible"},
       .effort = kPatternEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { find_odd_loops(grid, sink); })},
      {.name = "tridagon",
       .summary = "twelve cells in four houses that three digits cannot fill",
       .cost = 585,
       .groups = {"impossible"},
       .effort = kPatternEffort,
       .find = Finder([](const auto& grid, StepSink& sink) { find_tridagons(grid, sink); })},
  };
}

}  // namespace kempe
