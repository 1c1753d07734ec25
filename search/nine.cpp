// Depth-first search in sixteen lanes. A lane that stalls branches, and keeps the other branch on its own stack. A lane
// with nothing left takes the next puzzle, or else the oldest branch of another lane, so one hard puzzle fills them
// all.

#include "kempe/search/nine.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>

namespace kempe {
namespace {

constexpr LaneSet kAllLanes = (1U << kLanes) - 1;

// The branches that a lane has put off, oldest first. Its nodes are used again, since making one would clear it.
class Branches {
 public:
  bool empty() const { return first_ == end_; }
  void clear() { first_ = end_ = 0; }

  Node& add() {
    if (empty()) clear();
    if (end_ == nodes_.size()) nodes_.emplace_back();
    return nodes_[end_++];
  }
  Node& newest() { return nodes_[end_ - 1]; }
  // These last until the next add().
  const Node& take_newest() {
    assert(!empty());
    return nodes_[--end_];
  }
  const Node& take_oldest() {
    assert(!empty());
    return nodes_[first_++];
  }

 private:
  std::vector<Node> nodes_;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
};

// `Puzzles` has size(), marks(puzzle, cell), and record(puzzle, number, digit_at) for each solution.
template <class Puzzles>
class LaneSearch {
 public:
  LaneSearch(Puzzles& puzzles, long limit, long most_dead_ends, const LaneKernel& kernel)
      : puzzles_(puzzles), limit_(limit), most_dead_ends_(most_dead_ends), kernel_(kernel), tallies_(puzzles.size()) {
    for (Branches& stack : stacks_) stack.clear();
  }

  void run(const Deadline& deadline) {
    for (unsigned sweeps = 1; fill_idle_lanes(); ++sweeps) {
      if (sweeps % 256 == 0) deadline.throw_if_passed();
      const Swept swept = kernel_.sweep(lanes_, busy_);
      // Saving comes first: a vector load would have to wait for stores of single cells that were still under way.
      for_each(swept.stalled, [&](int lane) { save(lane); });
      for_each(swept.solved, [&](int lane) { end_in_solution(lane); });
      for_each(swept.dead, [&](int lane) { end_dead(lane); });
      for_each(swept.stalled, [&](int lane) { branch(lane); });
    }
  }

  std::optional<long> count(std::size_t puzzle) const {
    if (tallies_[puzzle].dead_ends >= most_dead_ends_) return std::nullopt;
    return tallies_[puzzle].solutions;
  }

 private:
  struct Tally {
    long solutions = 0;
    long dead_ends = 0;  // since the last solution
  };

  static int first_of(LaneSet lanes) { return std::countr_zero(lanes); }

  // Passes over a lane that an earlier visit has stopped.
  template <class Visit>
  void for_each(LaneSet lanes, const Visit& visit) {
    for (; (lanes &= busy_) != 0; lanes &= lanes - 1) visit(first_of(lanes));
  }

  // Returns whether any lane has work.
  bool fill_idle_lanes() {
    for (LaneSet idle = kAllLanes & ~busy_; idle != 0; idle &= idle - 1) {
      const int lane = first_of(idle);
      if (next_ < tallies_.size()) {
        start(lane, next_, [&, puzzle = next_](Cell cell) { return puzzles_.marks(puzzle, cell); });
        ++next_;
      } else if (stacked_ != 0) {
        const int owner = first_of(stacked_);
        resume(lane, owner, stacks_[owner].take_oldest());
      } else {
        break;
      }
    }
    return busy_ != 0;
  }

  template <class MarksAt>
  void start(int lane, std::size_t puzzle, const MarksAt& marks_at) {
#pragma GCC unroll 27
    for (Cell cell = 0; cell < kNineCells; ++cell) lanes_.marks[cell][lane] = marks_at(cell);
    lanes_.sums[lane] = 0;
    puzzle_of_[lane] = puzzle;
    busy_ |= 1U << lane;
  }

  void resume(int lane, int owner, const Node& node) {
    start(lane, puzzle_of_[owner], [&](Cell cell) { return node.marks[cell]; });
    if (stacks_[owner].empty()) stacked_ &= ~(1U << owner);
  }

  void save(int lane) {
    Node& other = stacks_[lane].add();
#pragma GCC unroll 27
    for (Cell cell = 0; cell < kNineCells; ++cell) other.marks[cell] = lanes_.marks[cell][lane];
  }

  void branch(int lane) {
    Node& other = stacks_[lane].newest();
    const Cell cell = kernel_.choose(other);
    assert(std::popcount(static_cast<unsigned>(other.marks[cell])) >= 2);
    other.marks[cell] &= other.marks[cell] - 1;
    lanes_.marks[cell][lane] ^= other.marks[cell];
    stacked_ |= 1U << lane;
  }

  void end_in_solution(int lane) {
    Tally& tally = tallies_[puzzle_of_[lane]];
    tally.dead_ends = 0;
    puzzles_.record(puzzle_of_[lane], tally.solutions,
                    [&](Cell cell) { return __builtin_ctz(lanes_.marks[cell][lane]); });
    ++tally.solutions < limit_ ? backtrack(lane) : stop(puzzle_of_[lane]);
  }

  void end_dead(int lane) {
    ++tallies_[puzzle_of_[lane]].dead_ends < most_dead_ends_ ? backtrack(lane) : stop(puzzle_of_[lane]);
  }

  void backtrack(int lane) {
    busy_ &= ~(1U << lane);
    if (!stacks_[lane].empty()) resume(lane, lane, stacks_[lane].take_newest());
  }

  void stop(std::size_t puzzle) {
    for_each(kAllLanes, [&](int lane) {
      if (puzzle_of_[lane] != puzzle) return;
      stacks_[lane].clear();
      busy_ &= ~(1U << lane);
    });
    stacked_ &= busy_;
  }

  // Kept from one search to the next, since allocating them would take longer than most puzzles.
  static std::array<Branches, kLanes>& thread_stacks() {
    thread_local std::array<Branches, kLanes> stacks;
    return stacks;
  }

  Lanes lanes_;
  Puzzles& puzzles_;
  long limit_;
  long most_dead_ends_;
  const LaneKernel& kernel_;
  std::vector<Tally> tallies_;
  std::array<Branches, kLanes>& stacks_ = thread_stacks();
  std::array<std::size_t, kLanes> puzzle_of_{};
  std::size_t next_ = 0;
  LaneSet busy_ = 0;
  LaneSet stacked_ = 0;  // the lanes with a branch on their stack
};

struct OnePosition {
  const Position& position;
  std::vector<Filling> examples;

  static std::size_t size() { return 1; }

  LaneMarks marks(std::size_t /*puzzle*/, Cell cell) const {
    return static_cast<LaneMarks>(std::bit_cast<std::uint64_t>(position.candidates(cell)));
  }

  template <class DigitAt>
  void record(std::size_t /*puzzle*/, long number, const DigitAt& digit_at) {
    if (number >= 2) return;
    Filling& solution = examples.emplace_back(kNineCells);
    for (Cell cell = 0; cell < kNineCells; ++cell) solution[cell] = digit_at(cell);
  }
};

struct PuzzleList {
  std::span<const NineDigits> puzzles;
  std::vector<NineCount> counts;

  std::size_t size() const { return puzzles.size(); }

  LaneMarks marks(std::size_t puzzle, Cell cell) const {
    static constexpr std::array<LaneMarks, 10> kMarks = {kAllMarks, 1, 2, 4, 8, 16, 32, 64, 128, 256};
    return kMarks[puzzles[puzzle][cell]];
  }

  template <class DigitAt>
  void record(std::size_t puzzle, long number, const DigitAt& digit_at) {
    if (number > 0) return;
    NineDigits solution;
#pragma GCC unroll 27
    for (Cell cell = 0; cell < kNineCells; ++cell) solution[cell] = digit_at(cell) + 1;
    counts[puzzle].solution = solution;
  }
};

}  // namespace

bool is_classic_nine(const Geometry& geometry) {
  if (!geometry.is_plain()) return false;
  // For each cell, the row, column and block that it is in.
  static constexpr auto kHouses = [] {
    std::array<std::array<NarrowCells, 3>, kNineCells> houses{};
    for (Cell cell = 0; cell < kNineCells; ++cell) {
      for (int i = 0; i < 9; ++i) {
        houses[cell][0].insert(cell / 9 * 9 + i);
        houses[cell][1].insert(cell % 9 + i * 9);
        houses[cell][2].insert(cell / 27 * 27 + cell % 9 / 3 * 3 + i / 3 * 9 + i % 3);
      }
    }
    return houses;
  }();
  if (geometry.size() != 9 || geometry.house_count() != 27) return false;  // a geometry has no house twice
  // The lanes know no conflicts but those of these houses, which give each cell 20 peers.
  const auto has_twenty = [](const NarrowCells& peers) { return peers.size() == 20; };
  return std::ranges::all_of(geometry.masks<NarrowCells>().peers, has_twenty) &&
         std::ranges::all_of(geometry.masks<NarrowCells>().houses, [](const NarrowCells& house) {
           return std::ranges::find(kHouses[house.front()], house) != kHouses[house.front()].end();
         });
}

std::optional<SolutionCount> try_count_nine(const Position& position, long limit, long most_dead_ends,
                                            const Deadline& deadline, const LaneKernel& kernel) {
  assert(is_classic_nine(position.geometry()));
  OnePosition one{position};
  LaneSearch search(one, limit, most_dead_ends, kernel);
  search.run(deadline);
  const std::optional<long> count = search.count(0);
  if (!count) return std::nullopt;
  return SolutionCount{*count, std::move(one.examples)};
}

std::vector<NineCount> try_count_nines(std::span<const NineDigits> puzzles, long limit, long most_dead_ends,
                                       const LaneKernel& kernel) {
  PuzzleList list{puzzles, std::vector<NineCount>(puzzles.size())};
  LaneSearch search(list, limit, most_dead_ends, kernel);
  search.run({});
  for (std::size_t puzzle = 0; puzzle < puzzles.size(); ++puzzle) list.counts[puzzle].count = search.count(puzzle);
  return std::move(list.counts);
}

}  // namespace kempe
