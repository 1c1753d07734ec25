#pragma once

// What the picture of a step shows, before anything has a place or a colour. It comes from the step's premises,
// conclusions and lines, and never from its words or the name of its rule.

#include <map>
#include <optional>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

// The sign on a candidate. Of several, the last in this list shows.
enum class Role {
  kTruth,
  kKnown,  // an earlier line gave it
  kOff,
  kOn,
  kUnless,  // outside a closed entry, and could forbid its swap
  kClosed,
  kSupposed,
  kRefuted,  // supposed in a case that failed
  kRemove,
  kDenied,  // supposed, and so removed
  kPlace,
};

struct Arrow {
  enum class Kind {
    kStrong,  // if `from` fails, `to` holds
    kWeak,    // if `from` holds, `to` fails
    kReach,   // an end of a chain sees a removal
    kCause,   // `from` helps to give `to`
  };
  Kind kind = Kind::kStrong;
  Candidates from;
  Candidates to;
  bool is_earlier = false;  // it belongs to a line before the one that is shown
};

// A filled cell bars its digit from some cells of a hidden single's house, by way of another house or of extra
// conflicts.
struct Hatch {
  Cell source = 0;
  std::optional<House> house;
  bool is_straight = false;
  std::vector<Cell> barred;
};

struct Scene {
  std::map<Candidate, Role> roles;
  std::map<Candidate, int> numbers;     // of the lines that give or refute these candidates, from 1
  std::vector<House> base;              // the houses of its truths
  std::vector<House> cover;             // the houses that confine those truths, and hold its removals
  std::vector<House> summed;            // the houses that its truths and constraints fill, as in the rule of 45
  std::vector<Cell> cells;              // those that are truths
  std::vector<Cell> system;             // those of its closed entries
  std::vector<Cell> emptied;            // where a supposition fails
  std::vector<std::vector<Cell>> sets;  // the cells of each lemma, such as an almost locked set
  std::vector<Candidates> joined;       // truths of houses that neither `base` nor an arrow shows
  std::vector<Candidates> groups;       // places in a house that a chain uses as one
  std::vector<Candidates> links;        // that cover the truths, each with at most one candidate that holds
  std::vector<int> constraints;         // that it cites, by their places in the puzzle's list
  std::vector<Arrow> arrows;
  std::vector<Hatch> hatches;
  std::vector<Cell> sources;  // the filled cells that explain a single
  bool needs_marks = true;    // false if the filled cells alone explain the step

  void give(const Candidates& candidates, Role role);
  // A link that is already there, in either direction, is not added again.
  void add(const Arrow& arrow);
};

// The whole step, or one line of its argument, counting from 1. Throws InputError if it has no such line. With the
// links that cover its truths, the whole step is shown by those and not by its argument.
Scene scene_of(const Position& position, const Step& step, int line = 0, const std::vector<Candidates>& links = {});

}  // namespace kempe
