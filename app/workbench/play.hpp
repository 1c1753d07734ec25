#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe::workbench {

class Call;

struct Move {
  bool enters = false;  // or else it strikes
  Candidate candidate;
};

// A puzzle and what a person has done to it. A position alone could not take a move back: it does not know which
// candidates were struck, and which went with a digit.
class Play {
 public:
  // The progress in the position counts as the first moves.
  explicit Play(const Position& position);
  // From `puzzle`, `geometry` and `moves`. Throws InputError.
  static Play of(const Call& call);

  // r5c6=3 enters a digit, r5c6=0 erases it, r5c6-3 strikes a candidate, and r5c6+3 restores it. Throws InputError.
  void make(std::string_view move);

  const Geometry& geometry() const { return start_.geometry(); }
  const Position& start() const { return start_; }
  Position position() const { return after(moves_); }

  // The filled cells that see their own digit, or hold one that the puzzle's marks do not allow.
  std::vector<Cell> clashes() const;
  // An entry that the puzzle's marks do not allow. A count of the position would not notice it.
  std::optional<Candidate> entry_beyond_marks() const;
  // The first move after which no solution is left, in a puzzle that has one. Throws TimedOut.
  std::optional<Move> first_mistake(const Deadline& deadline) const;

 private:
  Position after(const std::vector<Move>& moves) const;
  bool is_beyond_marks(const Move& move) const;

  Position start_;
  std::vector<Move> moves_;  // those that were not taken back, oldest first
};

std::string move_name(const Geometry& geometry, const Move& move);

}  // namespace kempe::workbench
