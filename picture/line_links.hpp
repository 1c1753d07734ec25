#pragma once

// How a line of an argument works. It takes a truth, or the `then` of a line that it uses, and strikes each member that
// conflicts with what is supposed or was derived, or that a case has refuted. What is left goes into its own `then`.
// A member may also be a case that leads there.

#include <vector>

#include "kempe/picture/scene.hpp"

namespace kempe {

struct LineLinks {
  // What it cites, without the places that the step does not have. So a wrong argument can be drawn too.
  std::vector<Candidates> truths;
  std::vector<Candidates> closed;
  std::vector<Candidates> unless;  // of those entries
  std::vector<int> constraints;    // places in the puzzle's list
  std::vector<int> uses;

  Candidates members;  // of its truths, or else of the used line that it narrows
  Candidates struck;   // the members that conflicts or its constraints rule out
  Candidates left;     // the members that are in its `then`
  Candidates refuted;  // by the cases that it uses
  std::vector<Arrow> arrows;
  // It weighs several earlier lines at once, as an exocet counts its digits. That is no link, and has no arrows.
  bool is_count = false;

  // It states a lemma or a closed system, rather than one link.
  bool is_pattern() const { return truths.size() > 1 || !closed.empty(); }
};

// One for each line of the step's argument.
std::vector<LineLinks> read_links(const Geometry& geometry, const Step& step);

}  // namespace kempe
