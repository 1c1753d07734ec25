#pragma once

// What the words of a step name. A step's premises do not say in which order they are used, or which of several houses
// is meant, so the picture takes that from the words and cannot drift from them. Whatever cannot be read is passed
// over.

#include <optional>
#include <string_view>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

// Each once, in ascending order.
std::vector<Cell> named_cells(const Geometry& geometry, std::string_view text);
// From "row 5" and "columns 1, 5 and 9".
std::vector<House> named_houses(const Geometry& geometry, std::string_view text);

// If no candidate of `from` holds, one of `to` does.
struct ToldLink {
  Candidates from;
  Candidates to;
  std::vector<Cell> set;  // the almost locked set that makes the link, if one does
};

struct ToldChain {
  std::vector<ToldLink> links;
  bool is_loop = false;
  // In a branch of a forcing chain, the candidate that it supposes and the one that it rules out.
  std::optional<Candidate> supposed;
  std::optional<Candidate> refuted;
};

// The chains of the step's Eureka notation, or else the branches in its text.
std::vector<ToldChain> told_chains(const Position& position, const Step& step);

}  // namespace kempe
