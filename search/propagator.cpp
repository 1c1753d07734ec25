// Houses give singles and locked candidates. A relation first works with bounds or with sets of digits. Once its cells
// have few enough candidates, its fillings are listed as packed rows, and from there down the tree it only filters that
// list (simple tabular reduction: Ullmann, 2007).

#include "kempe/search/propagator.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

namespace kempe {
namespace {

// A relation is listed once its cells have at most so many choices between them, as any three of a 9x9 grid have.
constexpr std::size_t kMostOrders = 729;

// The digits from `low` to `high`, which may lie outside any grid's.
[[gnu::always_inline]] inline DigitWord digits_between(int low, int high) {
  const auto below = [](int end) { return (DigitWord{1} << std::min(std::max(end, 0), kMaxSize)) - 1; };
  return below(high + 1) & ~below(low);
}

PackedRow toggled(PackedRow row, PackedRow toggle, Digit digit) {
  return {row[0] ^ toggle[0] << digit, row[1] ^ toggle[1] << digit};
}

// What the cells of a group hold between them.
struct Tally {
  DigitWord once = 0;
  DigitWord twice = 0;
  DigitWord fixed = 0;

  void add(DigitWord digits) {
    twice |= once & digits;
    once |= digits;
    fixed |= digits & (0 - static_cast<DigitWord>(is_single(digits)));
  }
  DigitWord hidden() const { return once & ~twice & ~fixed; }
};

}  // namespace

RelationPropagator::RelationPropagator(const Position& position, RelationNetwork network)
    : geometry_(position.geometry()),
      network_(std::move(network)),
      size_(geometry_.size()),
      house_count_(geometry_.house_count()),
      all_((DigitWord{1} << size_) - 1),
      per_word_(64 / size_),
      task_words_((house_count_ + network_.relations.size() + 63) / 64),
      awake_(task_words_),
      fixed_(geometry_.cell_count() + 1),
      hits_(geometry_.cell_count()),
      state_{std::vector<DigitWord>(network_.word_count, ~DigitWord{0}), std::vector<Listing>(relations().size()),
             std::vector<std::uint64_t>(kTiers * task_words_)} {
  for (int bit = 0; bit < 64; ++bit) slot_of_bit_[bit] = bit / size_;
  watchers_.resize(geometry_.cell_count() * task_words_);
  for (int task = 0; task < house_count_ + std::ssize(relations()); ++task) {
    const std::vector<Cell>& cells =
        task < house_count_ ? geometry_.cells(task) : relations()[task - house_count_].cells;
    for (const Cell cell : cells) watchers_[cell * task_words_ + task / 64] |= bit_of(task);
    reach_.resize(std::max(reach_.size(), cells.size()));
    const bool is_house = task < house_count_;
    put_in_tier(task, is_house ? kHouses : relations()[task - house_count_].is_inequality() ? kQuick : kUnlisted);
    wake(task);
  }
  extremes_.resize(reach_.size());
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
    state_.words[cell] = 0;
    for (const Digit digit : position.candidates(cell)) state_.words[cell] |= DigitWord{1} << digit;
    if (is_single(candidates(cell))) fixed_[fixed_count_++] = cell;
  }
}

bool RelationPropagator::start() { return std::ranges::count(state_.words, 0) == 0 && propagate(); }

bool RelationPropagator::place(Candidate candidate) {
  return keep(candidate.cell, DigitWord{1} << candidate.digit) && propagate();
}

bool RelationPropagator::rule_out(Candidate candidate) {
  return keep(candidate.cell, ~(DigitWord{1} << candidate.digit)) && propagate();
}

int RelationPropagator::candidate_count() const {
  int count = 0;
  for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) count += std::popcount(candidates(cell));
  return count;
}

void RelationPropagator::save() {
  if (depth_ == saved_.size()) saved_.emplace_back();
  saved_[depth_++] = state_;
}

void RelationPropagator::restore() {
  std::swap(state_, saved_[--depth_]);
  std::ranges::fill(awake_, 0);
  fixed_count_ = 0;
}

[[gnu::always_inline]] inline bool RelationPropagator::keep(Cell cell, DigitWord kept) {
  DigitWord& digits = state_.words[cell];
  if ((digits & ~kept) == 0) return true;
  const DigitWord left = digits & kept;
  if (left == 0) return false;
  digits = left;
  fixed_[fixed_count_] = cell;
  fixed_count_ += static_cast<std::size_t>(is_single(left));
  const std::size_t words = task_words_;
  const std::uint64_t* const watchers = &watchers_[cell * words];
  std::uint64_t* const awake = awake_.data();
  for (std::size_t word = 0; word < words; ++word) awake[word] |= watchers[word];
  return true;
}

// Which cells have the digits cannot be predicted, so they are gathered without a branch.
[[gnu::always_inline]] inline bool RelationPropagator::remove(std::span<const Cell> cells, DigitWord digits) {
  const DigitWord* const words = state_.words.data();
  Cell* const first = hits_.data();
  Cell* last = first;
  for (const Cell cell : cells) {
    *last = cell;
    last += static_cast<int>((words[cell] & digits) != 0);
  }
  for (const Cell cell : std::span(first, last)) {
    if (!keep(cell, ~digits)) return false;
  }
  return true;
}

bool RelationPropagator::clear_peers() {
  while (fixed_count_ > 0) {
    const Cell cell = fixed_[--fixed_count_];
    if (!remove(geometry_.peers(cell), candidates(cell))) return false;
  }
  return true;
}

// A costly task waits until the cheaper ones have nothing to do, since a dead end often spares it.
bool RelationPropagator::propagate() {
  if (!clear_peers()) return false;
  for (std::size_t tier = 0; tier < kTiers;) {
    const std::uint64_t* const members = &state_.tiers[tier * task_words_];
    ++tier;
    // One round, so that each task gathers several changes before its turn.
    for (std::size_t word = 0; word < task_words_; ++word) {
      for (std::uint64_t ahead = members[word]; (awake_[word] & ahead) != 0;) {
        const int bit = std::countr_zero(awake_[word] & ahead);
        const int task = static_cast<int>(word) * 64 + bit;
        ahead &= ~std::uint64_t{1} << bit;
        tier = 0;
        sleep(task);
        if (!(task < house_count_ ? narrow_house(task) : narrow_relation(task - house_count_))) return false;
        if (fixed_count_ > 0 && !clear_peers()) return false;
      }
    }
  }
  return true;
}

void RelationPropagator::put_in_tier(int task, Tier first) {
  for (std::size_t tier = 0; tier < kTiers; ++tier) {
    std::uint64_t& members = state_.tiers[tier * task_words_ + task / 64];
    members = tier < first ? members & ~bit_of(task) : members | bit_of(task);
  }
}

bool RelationPropagator::narrow_house(House house) {
  const std::vector<Cell>& cells = geometry_.cells(house);
  DigitWord* const words = state_.words.data();
  Tally tally;
  for (const Cell cell : cells) tally.add(words[cell]);
  if (tally.once != all_) return false;
  if (const DigitWord hidden = tally.hidden(); hidden != 0) {
    for (const Cell cell : cells) {
      const DigitWord own = words[cell] & hidden;
      if (own != 0 && (!is_single(own) || !keep(cell, own))) return false;
    }
    if (!clear_peers()) return false;
  }
  for (const RestWord& rests : network_.rests[house]) {
    DigitWord held = 0;
    for (std::size_t place = 0; place < cells.size(); ++place) held |= words[cells[place]] * rests.spread[place];
    DigitWord lost = words[rests.word] & ~held;
    words[rests.word] &= held;
    while (lost != 0) {
      const std::size_t rest = slot_of_bit_[lowest_digit(lost)];
      if (rest >= rests.rests.size()) break;
      const DigitWord digits = lost >> (rest * size_) & all_;
      lost ^= digits << (rest * size_);
      for (const int reader : rests.rests[rest].readers) wake(house_count_ + reader);
      if (!remove(rests.rests[rest].twins, digits)) return false;
    }
  }
  return true;
}

bool RelationPropagator::narrow_relation(int index) {
  const SearchRelation& relation = relations()[index];
  Listing& listing = state_.listings[index];
  if (listing.count == 0 && !is_worth_listing(relation)) {
    if (relation.form == SearchRelation::Form::kSum) return narrow_sum(relation);
    return relation.form == SearchRelation::Form::kDigitSets ? narrow_digit_sets(relation) : narrow_fillings(relation);
  }
  const PackedRow allowed = allowed_row(relation);
  if (listing.count == 0) {
    listing.first = state_.row_count;
    list_rows(relation, allowed);
    listing.count = state_.row_count - listing.first;
    put_in_tier(house_count_ + index, kQuick);
  } else if (((listing.held[0] & ~allowed[0]) | (listing.held[1] & ~allowed[1])) == 0) {
    return true;
  }
  return narrow_listed(index, allowed);
}

// Each cell of a group in turn takes the first free digit from its lowest candidate up. That gives the least digits
// that the group can hold, and without one cell the others save at most the top of the run that it lies in.
bool RelationPropagator::narrow_sum(const SearchRelation& relation) {
  int least = 0;
  int most = 0;
  auto extreme = extremes_.begin();
  for (const TermGroup& group : relation.groups) {
    DigitWord lows = 0;
    DigitWord highs = 0;
    int low_sum = 0;
    int high_sum = 0;
    for (const Cell cell : group.cells) {
      const DigitWord digits = candidates(cell);
      const DigitWord above = all_ & ~lows & (0 - lowest_bit(digits));
      const DigitWord below = ~highs & ((DigitWord{2} << highest_digit(digits)) - 1);
      if (above == 0 || below == 0) return false;
      lows |= lowest_bit(above);
      highs |= DigitWord{1} << highest_digit(below);
      low_sum += lowest_digit(above);
      high_sum += highest_digit(below);
    }
    *extreme++ = {lows, highs};
    least += group.weight * (group.weight > 0 ? low_sum : high_sum);
    most += group.weight * (group.weight > 0 ? high_sum : low_sum);
  }
  if (least > relation.most || most < relation.least) return false;
  extreme = extremes_.begin();
  for (const TermGroup& group : relation.groups) {
    const auto [lows, highs] = *extreme++;
    int rise = relation.most - least;
    int fall = most - relation.least;
    if (group.weight < 0) std::swap(rise, fall);
    if (const int scale = std::abs(group.weight); scale > 1) {
      rise /= scale;
      fall /= scale;
    }
    if (std::min(rise, fall) >= size_ - 1) continue;
    for (const Cell cell : group.cells) {
      const DigitWord digits = candidates(cell);
      const Digit top = lowest_digit(~lows & (0 - lowest_bit(digits))) - 1;
      const Digit bottom = std::bit_width(~highs & ((DigitWord{2} << highest_digit(digits)) - 1));
      if (!keep(cell, digits_between(bottom - fall, top + rise))) return false;
    }
  }
  return true;
}

bool RelationPropagator::narrow_digit_sets(const SearchRelation& relation) {
  Tally tally;
  for (const Cell cell : relation.cells) tally.add(candidates(cell));
  DigitWord needed = tally.fixed;
  for (const RelationColumn& rest : relation.whole_rests) needed |= all_ & ~read(rest.source);
  DigitWord in_some = 0;
  DigitWord in_all = all_;
  for (const DigitWord set : relation.digit_sets) {
    if (((needed & ~set) | (set & ~tally.once)) != 0) continue;
    bool fits = true;
    for (const Cell cell : relation.cells) fits &= (candidates(cell) & set) != 0;
    in_some |= fits ? set : 0;
    in_all &= fits ? set : all_;
  }
  if (in_some == 0) return false;
  const DigitWord hidden = in_all & tally.hidden();
  if (((tally.once & ~in_some) | hidden) != 0) {
    for (const Cell cell : relation.cells) {
      const DigitWord own = candidates(cell) & hidden;
      if (!is_single(own) || !keep(cell, own != 0 ? own : in_some)) return false;
    }
  }
  for (const RelationColumn& rest : relation.whole_rests) {
    if ((read(rest.source) & in_all) != 0 && !remove(rest.cells, in_all)) return false;
  }
  return true;
}

// For a table that is too wide for a packed row.
bool RelationPropagator::narrow_fillings(const SearchRelation& relation) {
  std::vector<DigitWord> held(relation.cells.size());
  for (const Filling& filling : *relation.fillings) {
    const auto has = [&](Cell cell, Digit digit) { return (candidates(cell) >> digit & 1U) != 0; };
    if (!std::ranges::equal(relation.cells, filling, has)) continue;
    for (std::size_t i = 0; i < held.size(); ++i) held[i] |= DigitWord{1} << filling[i];
  }
  for (std::size_t i = 0; i < held.size(); ++i) {
    if (!keep(relation.cells[i], held[i])) return false;
  }
  return true;
}

PackedRow RelationPropagator::allowed_row(const SearchRelation& relation) const {
  DigitWord first = 0;
  DigitWord second = 0;
  for (const RelationColumn& column : relation.columns) {
    const DigitWord digits = read(column.source) << column.place.shift;
    const DigitWord is_second = 0 - static_cast<DigitWord>(column.place.word);
    first |= digits & ~is_second;
    second |= digits & is_second;
  }
  return {first, second};
}

bool RelationPropagator::is_worth_listing(const SearchRelation& relation) const {
  if (relation.columns.empty()) return false;
  double orders = 1;
  for (const Cell cell : relation.cells) orders *= std::popcount(candidates(cell));
  return orders <= kMostOrders || relation.form == SearchRelation::Form::kFillings;
}

void RelationPropagator::reserve_rows(std::size_t more) {
  if (rows_.size() < state_.row_count + more) rows_.resize(2 * (state_.row_count + more));
}

// Without a branch, so there must be room for it either way.
inline void RelationPropagator::add_row(PackedRow row, bool is_kept) {
  rows_[state_.row_count] = row;
  state_.row_count += static_cast<std::size_t>(is_kept);
}

// The rows fit the candidates of the relation's own cells, but not yet those of the rests.
void RelationPropagator::list_rows(const SearchRelation& relation, const PackedRow& allowed) {
  reserve_rows(1 + (relation.fillings == nullptr ? kMostOrders : relation.fillings->size()));
  if (relation.form == SearchRelation::Form::kDigitSets) {
    Tally tally;
    for (const Cell cell : relation.cells) tally.add(candidates(cell));
    for (const DigitWord set : relation.digit_sets) {
      if (((tally.fixed & ~set) | (set & ~tally.once)) == 0) list_orders(relation, 0, relation.blank, set);
    }
  } else if (relation.form == SearchRelation::Form::kSum) {
    std::pair<int, int> later;
    for (std::size_t i = relation.cells.size(); i-- > 0;) {
      reach_[i] = later;
      const int low = relation.weights[i] * lowest_digit(candidates(relation.cells[i]));
      const int high = relation.weights[i] * highest_digit(candidates(relation.cells[i]));
      later = {later.first + std::min(low, high), later.second + std::max(low, high)};
    }
    list_sums(relation, 0, relation.blank, allowed, relation.least);
  } else {
    for (const Filling& filling : *relation.fillings) {
      PackedRow row = relation.blank;
      PackedRow banned{};
      for (std::size_t i = 0; i < filling.size(); ++i) {
        row = toggled(row, relation.toggles[i], filling[i]);
        for (const int word : {0, 1}) banned[word] |= relation.bans[i][word] << filling[i];
      }
      add_row(row, ((row[0] & banned[0]) | (row[1] & banned[1])) == 0);
    }
  }
}

// The cells from `next` on, which are two or more, take the `digits` in each order.
void RelationPropagator::list_orders(const SearchRelation& relation, std::size_t next, PackedRow row,
                                     DigitWord digits) {
  const bool is_last_pair = next + 2 == relation.cells.size();
  const DigitWord last_digits = candidates(relation.cells.back());
  for (DigitWord own = candidates(relation.cells[next]) & digits; own != 0; own &= own - 1) {
    const PackedRow longer = toggled(row, relation.toggles[next], lowest_digit(own));
    const DigitWord rest = digits ^ lowest_bit(own);
    if (is_last_pair) {
      add_row(toggled(longer, relation.toggles.back(), lowest_digit(rest)), (rest & last_digits) != 0);
    } else {
      list_orders(relation, next + 1, longer, rest);
    }
  }
}

// The cells from `next` on take digits that are `open` and add up to `sum`.
void RelationPropagator::list_sums(const SearchRelation& relation, std::size_t next, PackedRow row, PackedRow open,
                                   int sum) {
  const PackedRow ban = relation.bans[next];
  const DigitSlot place = relation.columns[next].place;
  const int weight = relation.weights[next];
  const auto [least, most] = reach_[next];
  DigitWord own = open[place.word] >> place.shift & all_;
  if (std::abs(weight) == 1)
    own &= weight > 0 ? digits_between(sum - most, sum - least) : digits_between(least - sum, most - sum);
  // The last digit follows from the others, which spares most calls.
  const std::size_t last = relation.cells.size() - 1;
  const bool is_last_pair = next + 1 == last && std::abs(relation.weights[last]) == 1;
  const DigitSlot last_place = relation.columns[last].place;
  for (; own != 0; own &= own - 1) {
    const Digit digit = lowest_digit(own);
    const int rest = sum - weight * digit;
    if (rest < least || rest > most) continue;
    const PackedRow longer = toggled(row, relation.toggles[next], digit);
    if (is_last_pair) {
      const Digit last_digit = rest * relation.weights[last];
      const DigitWord last_open = open[last_place.word] & ~(relation.bans[next][last_place.word] << digit);
      add_row(toggled(longer, relation.toggles[last], last_digit),
              (last_open >> (last_place.shift + last_digit) & 1U) != 0);
    } else if (next == last) {
      add_row(longer, true);
    } else {
      list_sums(relation, next + 1, longer, {open[0] & ~(ban[0] << digit), open[1] & ~(ban[1] << digit)}, rest);
    }
  }
}

bool RelationPropagator::narrow_listed(int index, const PackedRow& allowed) {
  const SearchRelation& relation = relations()[index];
  Listing& listing = state_.listings[index];
  const bool is_saved = depth_ > 0 && listing.first < saved_[depth_ - 1].row_count;
  if (is_saved) reserve_rows(listing.count);
  const std::span before(rows_.data() + listing.first, listing.count);
  if (is_saved) listing.first = state_.row_count;
  PackedRow* const first = rows_.data() + listing.first;
  PackedRow* last = first;
  const PackedRow gone = {~allowed[0], ~allowed[1]};
  PackedRow held{};
  for (const PackedRow row : before) {
    *last = row;
    const DigitWord fits = 0 - static_cast<DigitWord>(((row[0] & gone[0]) | (row[1] & gone[1])) == 0);
    held[0] |= row[0] & fits;
    held[1] |= row[1] & fits;
    last += fits & 1U;
  }
  if (last == first) return false;
  listing.count = last - first;
  listing.held = held;
  if (is_saved) state_.row_count += listing.count;
  for (const int word : {0, 1}) {
    for (DigitWord lost = allowed[word] & ~held[word]; lost != 0;) {
      const std::size_t place = word * per_word_ + slot_of_bit_[lowest_digit(lost)];
      const RelationColumn& column = relation.columns[place];
      const DigitWord digits = lost >> column.place.shift & all_;
      lost ^= digits << column.place.shift;
      if (place < relation.cells.size()) {
        if (!keep(column.source.word, ~digits)) return false;
      } else {
        if (!remove(column.cells, digits)) return false;
      }
    }
  }
  sleep(house_count_ + index);
  if (listing.count == 1) put_in_tier(house_count_ + index, kTiers);
  return true;
}

}  // namespace kempe
