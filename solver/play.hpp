#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// A puzzle and what a person has done to it. A position alone could not take a move back: it does not know which
// candidates were struck, and which went with a digit.
class Play {
 public:
  struct Move {
    bool enters = false;  // or else it strikes
    Candidate candidate;
  };

  // The progress in the position counts as the first moves.
  explicit Play(const Position& position);

  // r5c6=3 enters a digit, r5c6=0 erases it, r5c6-3 strikes a candidate, and r5c6+3 restores it. Throws InputError.
  void make(std::string_view move);

  const Geometry& geometry() const { return start_.geometry(); }
  const Position& start() const { return start_; }
  Position position() const { return after(moves_); }

  // The filled cells that see their own digit, break a constraint, or hold one that the puzzle's marks do not allow.
  std::vector<Cell> clashes() const;
  // For each cell, the candidates that are gone although the puzzle and the digits in the grid allow them.
  std::vector<DigitSet> struck() const;
  // An entry that the puzzle's marks do not allow. A count of the position would not notice it.
  std::optional<Candidate> entry_beyond_marks() const;
  // The first move after which no solution is left, in a puzzle that has one. Throws TimedOut.
  std::optional<Move> first_mistake(const Deadline& deadline) const;

  // As `make` takes it.
  std::string name_of(const Move& move) const;

 private:
  Position after(const std::vector<Move>& moves) const;
  bool is_beyond_marks(const Move& move) const;

  Position start_;
  std::vector<Move> moves_;  // those that were not taken back, oldest first
};

}  // namespace kempe
