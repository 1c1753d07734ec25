#pragma once

#include <array>
#include <memory>
#include <vector>

#include "kempe/difficulty/explainer/forcing.hpp"
#include "kempe/difficulty/explainer/patterns.hpp"
#include "kempe/difficulty/explainer/static_chains.hpp"

namespace kempe::explainer {

// Explainer's way through a puzzle: at each turn, the first technique of its list that applies.
//
// Up to the wings, a step that is open stays open or gives way to easier ones, so the order among those that do not
// raise the rating changes nothing, and they are taken in bulk. From unique loops on it matters, and each turn takes
// the one step that Explainer takes.
class Path {
 public:
  // The position must have one solution. Techniques that start above `ceiling` are not tried.
  Path(const Position& position, const Deadline& deadline, double ceiling);

  // False if the puzzle is solved or nothing applies. Throws TimedOut.
  bool advance();

  const Board& board() const { return board_; }
  const Score& hardest() const { return hardest_; }
  // These have the value 0 until there is such a step.
  const Score& first() const { return first_; }
  const Score& hardest_before_placing() const { return before_placing_; }

  struct Technique;

 private:
  const Score& single_score(int truth) const;
  Score place_singles();
  bool try_technique(const Technique& technique, Board::Time& since);
  bool try_direct(const Technique& technique, Board::Time& since);
  bool try_patterns(const Technique& technique, Board::Time& since);
  bool try_chains(const Technique& technique, Board::Time& since);
  void note(const Score& score);
  void place(Candidate candidate);
  bool take(const Move& move);

  std::shared_ptr<const Layout> layout_;
  const Deadline& deadline_;
  double ceiling_;
  Board board_;
  Score hardest_;
  Score first_;
  Score before_placing_;

  std::size_t singles_seen_ = 0;
  std::vector<int> waiting_;             // singles that would raise the rating
  std::array<Board::Time, 40> since_{};  // for each technique, when it last had nothing left
  std::vector<Pattern> patterns_;
  std::array<std::vector<Options>, 2> aligned_;
  Net net_;
  StaticChains chains_;
  Forcing forcing_;
};

}  // namespace kempe::explainer
