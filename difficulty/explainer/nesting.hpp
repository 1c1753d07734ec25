#pragma once

#include <optional>
#include <vector>

#include "kempe/difficulty/explainer/forcing.hpp"
#include "kempe/difficulty/explainer/patterns.hpp"
#include "kempe/difficulty/explainer/static_chains.hpp"

namespace kempe::explainer {

// Carries a trail on where its singles run out: the board as the trail has left it is searched with the nested
// techniques, and the first of them that finds anything adds all that it finds.
class Nesting {
 public:
  explicit Nesting(const Deadline& deadline) : deadline_(deadline), forcing_(deadline) {}

  // Before each trail on this net.
  void restart(const Net& outer);
  // Whether the trail has grown.
  bool extend(Trail& trail, Style style);

 private:
  void add_patterns(Trail& trail);
  void add_chains(Trail& trail, std::vector<Finding> findings);
  void add_parents(int truth, Options options);
  void add(Trail& trail, Candidates& removals, Trail::Nested nested);

  const Deadline& deadline_;
  const Net* outer_ = nullptr;
  std::optional<Board> board_;
  std::size_t offs_applied_ = 0;
  Board::Time since_ = 0;  // when the board last had no pattern
  Net net_;
  StaticChains chains_;
  Forcing forcing_;
  std::vector<Pattern> patterns_;
  Candidates removals_;
  std::vector<Node> parents_;
  std::vector<Node> victims_;
};

}  // namespace kempe::explainer
