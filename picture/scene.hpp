#pragma once

// What the picture of a step shows, before anything has a place or a colour.

#include <map>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

// The sign on a candidate. Of several, the last in this list shows.
enum class Role { kTruth, kOff, kOn, kClosed, kRemove, kPlace };

struct Arrow {
  enum class Kind {
    kStrong,  // if `from` fails, `to` holds
    kWeak,    // if `from` holds, `to` fails
    kReach,   // an end of a chain sees a removal
  };
  Kind kind = Kind::kStrong;
  Candidates from;
  Candidates to;
  bool operator==(const Arrow&) const = default;
};

// A filled cell bars its digit from some cells of a hidden single's house, by way of another house.
struct Hatch {
  Cell source = 0;
  House house = 0;
  bool is_straight = false;
  std::vector<Cell> barred;
};

struct Scene {
  std::map<Candidate, Role> roles;
  std::vector<House> base;              // the houses of its truths
  std::vector<House> cover;             // the other houses that it names
  std::vector<Cell> cells;              // those that it reasons about
  std::vector<Cell> system;             // those of its closed entries
  std::vector<std::vector<Cell>> sets;  // almost locked sets
  std::vector<Candidates> joined;       // truths of houses that neither `base` nor an arrow shows
  std::vector<Candidates> groups;       // places in a house that a chain uses as one
  std::vector<Arrow> arrows;
  std::vector<Hatch> hatches;
  std::vector<Cell> sources;  // the filled cells that explain a single
  bool needs_marks = true;    // false if the filled cells alone explain the step

  void give(const Candidates& candidates, Role role);
  // Also gives the ends of a strong arrow their roles. An arrow that is already there is not added again.
  void add(const Arrow& arrow);
};

Scene scene_of(const Position& position, const Step& step);

// The parts of scene_of that follow a step's reasoning from candidate to candidate.
void trace_arrows(const Position& position, const Step& step, Scene& scene);

}  // namespace kempe
