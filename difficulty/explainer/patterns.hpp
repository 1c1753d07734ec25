#pragma once

#include <array>
#include <optional>
#include <vector>

#include "kempe/difficulty/explainer/board.hpp"

namespace kempe::explainer {

// Locked candidates, subsets and fish are one thing: n truths whose candidates all lie in n others, the covers, which
// lose the rest of theirs. In the generalised forms each cover is a digit in a house, and what goes is each candidate
// that sees all of the pattern's in that cover.
struct Pattern {
  static constexpr int kLargest = 4;

  int size = 0;
  std::array<int, kLargest> bases{};
  std::array<int, kLargest> covers{};
  Options base_options;   // the options of a base that lie in a cover
  Options cover_options;  // and the reverse
  bool is_generalised = false;

  Candidates generalised_victims(const Board& board) const;
  template <class Visit>
  void each_victim(const Board& board, Visit visit) const {
    if (is_generalised) {
      for (const Candidate victim : generalised_victims(board)) visit(victim);
      return;
    }
    for (int i = 0; i < size; ++i) {
      for (const int option : board.options(covers[i]) - cover_options) {
        visit(board.layout().candidate(covers[i], option));
      }
    }
  }
};

// kPointing and kClaiming are the two lists of the layout. kNaked passes over the diagonals, as Explainer does.
enum class PatternKind {
  kPointing,
  kClaiming,
  kGeneralisedLocked,
  kNaked,
  kGeneralisedNaked,
  kHidden,
  kHiddenAnywhere,
  kFish
};

// Appends the patterns that remove something, in Explainer's order, from the houses or digits changed after `since`.
// Only kHiddenAnywhere reports a set that is larger than the rest of its house.
void find_patterns(const Board& board, PatternKind kind, int size, Board::Time since, std::vector<Pattern>& found);

// The hidden single that a pattern leaves where a person would see it without marks: in the house of a hidden set, or
// in another house of the kind that locks the digit.
std::optional<Candidate> direct_single(const Board& board, const Pattern& pattern);

}  // namespace kempe::explainer
