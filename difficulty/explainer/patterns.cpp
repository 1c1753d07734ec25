#include "kempe/difficulty/explainer/patterns.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "kempe/difficulty/explainer/subsets.hpp"
#include "kempe/difficulty/explainer/techniques.hpp"

namespace kempe::explainer {
namespace {

void find_locked(const Board& board, const Crossings& bases, Board::Time since, std::vector<Pattern>& found) {
  const Layout& layout = board.layout();
  const auto before = static_cast<std::ptrdiff_t>(found.size());
  OptionTable places;
  for (const auto& [house, crossings] : bases) {
    const House base = house;
    if (!board.house_changed(base, since)) continue;
    const auto places_of = [&](Digit digit) { return board.places(base, digit); };
    for (const Digit digit : tabulate(places, layout.size(), 2, layout.widest_crossing(), places_of)) {
      for (const auto& [cover, base_seats, cover_seats] : crossings) {
        // One test for both, since a processor can predict neither alone.
        const int victims = (board.places(cover, digit) - cover_seats).size();
        if (victims <= kMaxSize * (places[digit] - base_seats).size()) continue;
        found.push_back({1, {layout.truth_of(base, digit)}, {layout.truth_of(cover, digit)}, base_seats, cover_seats});
      }
    }
  }
  std::ranges::sort(found.begin() + before, found.end(), {}, [&](const Pattern& pattern) {
    const auto [base, digit] = layout.truth(pattern.bases[0]);
    const House cover = layout.truth(pattern.covers[0]).index;
    return std::tuple(layout.locking_order(base, cover), digit, base, cover);
  });
}

void keep_if_it_removes(const Board& board, const Pattern& pattern, std::vector<Pattern>& found) {
  if (!pattern.generalised_victims(board).empty()) found.push_back(pattern);
}

void find_generalised_locked(const Board& board, Board::Time since, std::vector<Pattern>& found) {
  const Layout& layout = board.layout();
  const auto before = static_cast<std::ptrdiff_t>(found.size());
  for (House house = 0; house < layout.house_count(); ++house) {
    if (!board.house_changed(house, since)) continue;
    for (Digit digit = 0; digit < layout.size(); ++digit) {
      const int truth = layout.truth_of(house, digit);
      const Options places = board.options(truth);
      if (places.size() >= 2) keep_if_it_removes(board, {1, {truth}, {truth}, places, places, true}, found);
    }
  }
  std::ranges::stable_sort(found.begin() + before, found.end(), {}, [&](const Pattern& pattern) {
    const auto [house, digit] = layout.truth(pattern.bases[0]);
    return std::pair(layout.seat_order(house), digit);
  });
}

// One view of the board, in which item i is the truth base_of(i), and its option j lies in the truth cover_of(j).
template <bool kGeneralised = false, class BaseOf, class CoverOf>
void find_in_view(const Board& board, int size, int fewest_open, BaseOf base_of, CoverOf cover_of,
                  std::vector<Pattern>& found) {
  OptionTable table;
  const int count = board.layout().size();
  const Options items = tabulate(table, count, 2, size, [&](int item) { return board.options(base_of(item)); });
  if (items.size() < size) return;
  if (fewest_open > 0 &&
      std::count_if(table.begin(), table.begin() + count, [](Options row) { return row.any(); }) < fewest_open) {
    return;
  }
  const auto keep = [&](Options chosen, Options used) {
    Pattern pattern{size, {}, {}, used, chosen, kGeneralised};
    std::ranges::transform(chosen, pattern.bases.begin(), base_of);
    std::ranges::transform(used, pattern.covers.begin(), cover_of);
    if (kGeneralised) return keep_if_it_removes(board, pattern, found);
    Options covered;
    for (int i = 0; i < size; ++i) covered |= board.options(pattern.covers[i]);
    if (covered != chosen) found.push_back(pattern);
  };
  each_tight_subset(table.data(), items, size, size, keep);
}

void find_subsets(const Board& board, PatternKind kind, int size, Board::Time since, std::vector<Pattern>& found) {
  const Layout& layout = board.layout();
  int fewest_open = 2 * size;
  if (kind == PatternKind::kHidden) fewest_open = 2 * size + 1;
  if (kind == PatternKind::kHiddenAnywhere) fewest_open = size + 1;
  for (House house = 0; house < layout.house_count(); ++house) {
    if (!board.house_changed(house, since) || board.open_seats(house).size() < fewest_open) continue;
    const auto cell = [&](int seat) { return layout.cell_at(house, seat); };
    const auto places = [first = layout.truth_of(house, 0)](Digit digit) { return first + digit; };
    if (kind == PatternKind::kNaked) {
      if (layout.kind(house) != HouseKind::kDiagonal) find_in_view(board, size, 0, cell, places, found);
    } else if (kind == PatternKind::kGeneralisedNaked) {
      find_in_view<true>(board, size, 0, cell, places, found);
    } else {
      find_in_view(board, size, 0, places, cell, found);
    }
  }
}

void find_fish(const Board& board, int size, Board::Time since, std::vector<Pattern>& found) {
  const Layout& layout = board.layout();
  if (layout.rows().empty()) return;
  for (const bool by_columns : {true, false}) {
    const std::vector<House>& bases = by_columns ? layout.columns() : layout.rows();
    const std::vector<House>& covers = by_columns ? layout.rows() : layout.columns();
    const auto first = static_cast<std::ptrdiff_t>(found.size());
    for (Digit digit = 0; digit < layout.size(); ++digit) {
      if (!board.digit_changed(digit, since)) continue;
      find_in_view(
          board, size, 2 * size, [&](int line) { return layout.truth_of(bases[line], digit); },
          [&](int line) { return layout.truth_of(covers[line], digit); }, found);
    }
    std::ranges::stable_sort(found.begin() + first, found.end(), {}, &Pattern::cover_options);
  }
}

std::optional<Candidate> single_after_hidden_set(const Board& board, const Pattern& pattern) {
  const Layout& layout = board.layout();
  const House house = layout.truth(pattern.bases[0]).index;
  for (const Digit digit : layout.geometry().digits() - pattern.cover_options) {
    const Options places = board.places(house, digit);
    const Options left = places - pattern.base_options;
    if (left != places && left.size() == 1) return Candidate{layout.cell_at(house, left.front()), digit};
  }
  return std::nullopt;
}

std::optional<Candidate> single_after_locking(const Board& board, const Pattern& pattern) {
  const Layout& layout = board.layout();
  const auto [cover, digit] = layout.truth(pattern.covers[0]);
  const HouseKind kind = layout.kind(layout.truth(pattern.bases[0]).index);
  const Options victims = board.places(cover, digit) - pattern.cover_options;
  for (const int victim : victims) {
    for (const Seat& seat : layout.seats(layout.cell_at(cover, victim))) {
      if (layout.kind(seat.house) != kind) continue;
      Options left = board.places(seat.house, digit);
      for (const int other : victims) {
        const int index = layout.seat_in(seat.house, layout.cell_at(cover, other));
        if (index >= 0) left.erase(index);
      }
      if (left.size() == 1) return Candidate{layout.cell_at(seat.house, left.front()), digit};
    }
  }
  return std::nullopt;
}

}  // namespace

Candidates Pattern::generalised_victims(const Board& board) const {
  Candidates victims;
  for (int i = 0; i < size; ++i) {
    const auto [house, digit] = board.layout().truth(covers[i]);
    remove_where_seen(board, house, cover_options, digit, victims);
  }
  return victims;
}

void find_patterns(const Board& board, PatternKind kind, int size, Board::Time since, std::vector<Pattern>& found) {
  if (kind == PatternKind::kPointing) {
    find_locked(board, board.layout().pointing(), since, found);
  } else if (kind == PatternKind::kClaiming) {
    find_locked(board, board.layout().claiming(), since, found);
  } else if (kind == PatternKind::kGeneralisedLocked) {
    find_generalised_locked(board, since, found);
  } else if (kind == PatternKind::kFish) {
    find_fish(board, size, since, found);
  } else {
    find_subsets(board, kind, size, since, found);
  }
}

std::optional<Candidate> direct_single(const Board& board, const Pattern& pattern) {
  return pattern.size == 1 ? single_after_locking(board, pattern) : single_after_hidden_set(board, pattern);
}

}  // namespace kempe::explainer
