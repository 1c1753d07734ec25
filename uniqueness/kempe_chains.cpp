// Kempe chains. Where cells see each other outside houses, nothing says that a neighbour has the other colour: it may.
// So a connected set of two colours with no given can exchange them unless a neighbour joins it, and with one solution
// either a cell of the set has a third colour or some neighbour does join.
//
// A chain grows from one cell. Each neighbour that could join it either does, or becomes an escape, and the search
// turns back once the escapes are of no use. A house must hold both colours, so there some cell has to join.

#include <algorithm>
#include <array>

#include "kempe/core/conflicts.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/rules/engines/candidate_words.hpp"
#include "kempe/rules/engines/kept_swaps.hpp"
#include "kempe/rules/engines/lemmas.hpp"

namespace kempe {
namespace {

constexpr long kKempeEffort = 1'000'000;
// Chains with more escapes are legion, and seldom help another rule.
constexpr int kMostOfferedEscapes = 4;

enum class Purpose { kConclude, kOffer };

// The closed entries are these swaps' first fillings, all of the same cells. Nothing if one may break a constraint.
std::optional<Lemma> kempe_lemma(const Position& position, const std::vector<Swap>& swaps, Candidates escapes,
                                 std::function<std::string(const Position&)> why) {
  std::vector<Candidates> closed;
  Candidates unless;
  for (const Swap& swap : swaps) {
    const std::optional<Candidates> blockers = swap_blockers(position, swap);
    if (!blockers) return std::nullopt;
    unless.insert(unless.end(), blockers->begin(), blockers->end());
    closed.push_back(before(swap));
  }
  sort_unique(unless);
  escapes.insert(escapes.end(), unless.begin(), unless.end());
  if (std::ranges::any_of(escapes, [&](Candidate each) { return position.is_filled(each.cell); })) return std::nullopt;
  Truths truths;
  for (const Change& change : swaps.front()) truths.push_back(Truth::of_cell(change.cell));
  Lemma lemma = one_line_lemma("Kempe chain", std::move(escapes), std::move(truths), std::move(closed), std::move(why));
  lemma.unless = std::move(unless);
  return lemma;
}

// A cell in no house is a chain by itself, whatever colour it has: each other colour must lie next to it.
std::optional<Lemma> lone_cell_lemma(const Position& position, Candidate other) {
  const auto [cell, colour] = other;
  std::vector<Swap> swaps;
  for (const Digit own : position.candidates(cell).without(colour)) swaps.push_back({{cell, own, colour}});
  if (swaps.empty() || !position.starting_marks(cell).contains(colour)) return std::nullopt;
  return kempe_lemma(position, swaps, position.has(other) ? Candidates{other} : Candidates(),
                     [other](const Position& now) {
                       return fmt::format(
                           "{0} is not given. If neither it nor a neighbour had the colour {1}, it could be "
                           "recoloured {1}, giving two solutions",
                           cell_name(now.geometry(), other.cell), other.digit + 1);
                     });
}

// `first` has the seed first. Its colour is supposed, unless the chain may have either filling.
std::string chain_words(const Geometry& geometry, const Swap& first, bool has_both_fillings) {
  const std::vector<Cell> cells = cells_of(before(first));
  const std::string colours = digit_list(changed_digits(first));
  const std::string start = has_both_fillings
                                ? fmt::format("if they kept to the colours {}", colours)
                                : fmt::format("if {} were {} and the others kept to the colours {}",
                                              cell_name(geometry, first.front().cell), first.front().from + 1, colours);
  return fmt::format(
      "{} are not given, and {}, they would be a Kempe chain. Unless a neighbour joined it, its two colours could "
      "be exchanged, giving two solutions",
      cell_list(geometry, cells), start);
}

template <class Cells>
class KempeSearch {
 public:
  KempeSearch(const Grid<Cells>& grid, StepSink& sink, Purpose purpose)
      : grid_(grid), position_(grid.position()), sink_(sink), purpose_(purpose) {}

  void run() {
    for (Cell cell = 0; cell < grid_.geometry().cell_count(); ++cell) {
      if (!grid_.geometry().houses_of(cell).empty()) continue;
      for (const Digit colour : grid_.geometry().digits()) use(lone_cell_lemma(position_, {cell, colour}));
    }
    for (Digit one = 0; one < grid_.size(); ++one) {
      for (Digit other = one + 1; other < grid_.size(); ++other) search_pair(one, other);
    }
  }

 private:
  using Sides = std::array<Cells, 2>;

  struct Chain {
    Sides held;          // by the colour that they have in the first filling
    Sides undecided;     // the cells that could join each side, and are no escapes yet
    Candidates escapes;  // so far
    Candidates victims;  // that conflict with them all, if the purpose is to conclude
  };

  void use(std::optional<Lemma> lemma) {
    if (lemma) (purpose_ == Purpose::kOffer ? offer_lemma : conclude_from_lemma)(position_, std::move(*lemma), sink_);
  }

  // First each colour of each cell is supposed. Then come the chains whose cells all have both colours, and so two
  // fillings, each from its first cell.
  void search_pair(Digit one, Digit other) {
    colours_ = {one, other};
    Sides places;
    for (const int side : {0, 1}) places[side] = grid_.places(colours_[side]) | grid_.filled(colours_[side]);
    const Cells either = places[0] | places[1];
    free_ = {};
    for (const Cell cell : either) {
      if (DigitSet::from(colours_).within(position_.starting_marks(cell))) free_.insert(cell);
    }
    has_both_fillings_ = false;
    for (const int side : {0, 1}) {
      for (const Cell seed : places[side] & free_) join({.undecided = places}, seed, side);
    }
    has_both_fillings_ = true;
    free_ &= places[0] & places[1];
    for (const Cell seed : Cells(free_)) {
      join({.undecided = {either, either}}, seed, 0);
      free_.erase(seed);
    }
  }

  // Returns whether the chain can still be of use.
  bool add_escapes(Chain& chain, Cell cell, DigitSet digits) const {
    for (const Digit digit : digits) {
      const Candidate escape{cell, digit};
      if (position_.is_filled(cell)) return false;
      chain.escapes.push_back(escape);
      if (purpose_ == Purpose::kOffer) continue;
      if (chain.escapes.size() == 1) chain.victims = conflicts_of(position_, escape);
      std::erase_if(chain.victims, [&](Candidate victim) { return !grid_.geometry().conflict(victim, escape); });
      if (chain.victims.empty()) return false;
    }
    return purpose_ == Purpose::kConclude || std::ssize(chain.escapes) <= kMostOfferedEscapes;
  }

  // The colours of the pair that a cell can have on this side.
  DigitSet colours_on(int side) const {
    return has_both_fillings_ ? DigitSet::from(colours_) : DigitSet::of({colours_[side]});
  }

  // But for the seed, a cell that joins sees one of the other side, and so cannot have that side's colour.
  void join(Chain chain, Cell cell, int side) {
    sink_.spend();
    const DigitSet others = position_.candidates(cell) - (swap_.empty() ? colours_on(side) : DigitSet::from(colours_));
    if (!sink_.wants(static_cast<int>(swap_.size()) + 1) || !add_escapes(chain, cell, others)) return;
    chain.held[side].insert(cell);
    chain.undecided[side] -= grid_.peers(cell);
    for (Cells& cells : chain.undecided) cells.erase(cell);
    swap_.push_back({cell, colours_[side], colours_[1 - side]});
    if (!fill_a_house(chain)) decide_neighbours(std::move(chain));
    swap_.pop_back();
  }

  // Returns whether some house lacks a colour.
  bool fill_a_house(const Chain& chain) {
    for (const int side : {0, 1}) {
      for (const Cell member : chain.held[1 - side]) {
        for (const House house : grid_.geometry().houses_of(member)) {
          if (chain.held[side].meets(grid_.house(house))) continue;
          for (const Cell cell : chain.undecided[side] & free_ & grid_.house(house)) join(chain, cell, side);
          return true;
        }
      }
    }
    return false;
  }

  // A neighbour that is filled must join, so those go first.
  void decide_neighbours(Chain chain) {
    for (const Cells& among : {Cells::below(grid_.geometry().cell_count()) - grid_.open(), grid_.open()}) {
      for (const int side : {0, 1}) {
        Cells neighbours;
        for (const Cell member : chain.held[1 - side]) neighbours |= grid_.peers(member);
        for (const Cell cell : neighbours& chain.undecided[side] & among) {
          if (free_.contains(cell)) join(chain, cell, side);
          for (Cells& cells : chain.undecided) cells.erase(cell);
          if (!add_escapes(chain, cell, position_.candidates(cell) & colours_on(side))) return;
        }
      }
    }
    if (swap_.size() > 1) report(chain);
  }

  // A neighbour that has come to see both sides is no escape after all, so those outside are found afresh.
  void report(const Chain& chain) {
    Candidates inside = chain.escapes;
    std::erase_if(inside, [&](Candidate each) { return !(chain.held[0] | chain.held[1]).contains(each.cell); });
    std::vector<Swap> swaps = {swap_};
    if (has_both_fillings_) swaps.push_back(reversed(swap_));
    use(kempe_lemma(position_, swaps, std::move(inside),
                    [first = swap_, both = has_both_fillings_](const Position& now) {
                      return chain_words(now.geometry(), first, both);
                    }));
  }

  const Grid<Cells>& grid_;
  const Position& position_;
  StepSink& sink_;
  Purpose purpose_;
  std::array<Digit, 2> colours_{};
  Cells free_;  // the cells that may join
  bool has_both_fillings_ = false;
  Swap swap_;
};

}  // namespace

Rules kempe_chain_rules() {
  return {{.name = "kempe-chain",
           .summary = "two colours that could be exchanged unless a third one holds or a neighbour joins them",
           .cost = 322,
           .groups = {"uniqueness"},
           .assumes_unique = true,
           .effort = kKempeEffort,
           .find = Finder([](const auto& grid, StepSink& sink) { KempeSearch(grid, sink, Purpose::kConclude).run(); }),
           .level = Level::kPatterns,
           .offer = Finder([](const auto& grid, StepSink& sink) { KempeSearch(grid, sink, Purpose::kOffer).run(); }),
           .suits = [](const Geometry& geometry) { return geometry.has_extra_conflicts(); }}};
}

}  // namespace kempe
