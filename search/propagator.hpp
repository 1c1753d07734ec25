#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/search/relations.hpp"

namespace kempe {

// The candidates of a search under linears and tables, and what follows from them.
class RelationPropagator {
 public:
  RelationPropagator(const Position& position, RelationNetwork network);

  DigitWord candidates(Cell cell) const { return state_.words[cell]; }
  const std::vector<SearchRelation>& relations() const { return network_.relations; }

  // These return false at a dead end, after which only `restore` may follow.
  bool start();
  bool place(Candidate candidate);
  bool rule_out(Candidate candidate);

  int candidate_count() const;
  // 0 until they are listed.
  int fillings_left(int relation) const { return state_.listings[relation].count; }

  void save();
  // Returns to the last saved state, and forgets it.
  void restore();

 private:
  // The fillings that a relation has left, as a stretch of `rows_`.
  struct Listing {
    PackedRow held{};  // all their bits
    std::uint32_t first = 0;
    std::uint32_t count = 0;  // 0 until they are listed
  };
  // Tasks by their cost. Inequalities and relations with a list are quick. A finished one is in no tier.
  enum Tier : std::size_t { kQuick, kHouses, kUnlisted, kTiers };
  struct State {
    std::vector<DigitWord> words;
    std::vector<Listing> listings;
    std::vector<std::uint64_t> tiers;  // the tasks of each, with those of the tiers before it
    std::size_t row_count = 0;
  };

  // Tasks are numbered: first the houses, then the relations.
  static std::uint64_t bit_of(int task) { return std::uint64_t{1} << (task % 64U); }
  void put_in_tier(int task, Tier first);
  void wake(int task) { awake_[task / 64U] |= bit_of(task); }
  void sleep(int task) { awake_[task / 64U] &= ~bit_of(task); }
  DigitWord read(DigitSlot slot) const { return state_.words[slot.word] >> slot.shift & all_; }
  bool keep(Cell cell, DigitWord kept);
  bool remove(std::span<const Cell> cells, DigitWord digits);
  bool propagate();
  bool clear_peers();
  bool narrow_house(House house);
  bool narrow_relation(int index);
  bool narrow_sum(const SearchRelation& relation);
  bool narrow_digit_sets(const SearchRelation& relation);
  bool narrow_fillings(const SearchRelation& relation);

  PackedRow allowed_row(const SearchRelation& relation) const;
  bool is_worth_listing(const SearchRelation& relation) const;
  void reserve_rows(std::size_t more);
  void add_row(PackedRow row, bool is_kept);
  void list_rows(const SearchRelation& relation, const PackedRow& allowed);
  void list_orders(const SearchRelation& relation, std::size_t next, PackedRow row, DigitWord digits);
  void list_sums(const SearchRelation& relation, std::size_t next, PackedRow row, PackedRow open, int sum);
  bool narrow_listed(int index, const PackedRow& allowed);

  const Geometry& geometry_;
  RelationNetwork network_;
  int size_;
  int house_count_;
  DigitWord all_;
  std::array<std::uint8_t, 64> slot_of_bit_{};  // which set of a word it belongs to
  int per_word_;
  std::size_t task_words_;
  std::vector<std::uint64_t> watchers_;  // for each cell, the tasks that read it
  std::vector<std::uint64_t> awake_;
  std::vector<Cell> fixed_;  // whose peers may still have their digit
  std::size_t fixed_count_ = 0;
  std::vector<Cell> hits_;  // for `remove`
  State state_;
  std::vector<State> saved_;
  std::size_t depth_ = 0;
  std::vector<PackedRow> rows_;                            // those of a saved state stay as they are
  std::vector<std::pair<int, int>> reach_;                 // the least and most that the later terms of a sum can add
  std::vector<std::pair<DigitWord, DigitWord>> extremes_;  // the lowest and highest digits of each group of a sum
};

}  // namespace kempe
