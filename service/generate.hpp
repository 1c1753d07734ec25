#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "kempe/core/deadline.hpp"
#include "kempe/difficulty/human/model.hpp"
#include "kempe/service/input.hpp"

namespace kempe::service {

inline constexpr int kUsualLargestCage = 5;

struct GenerateRequest {
  GeometryChoice geometry;
  std::optional<int> size;
  std::optional<std::uint64_t> seed;  // a fresh one by default
  std::string symmetry = "none";
  bool minimal = false;           // no single given can go, whatever the symmetry
  std::optional<std::string> er;  // a range of Explainer ratings, as in "7.1..8.3"
  std::optional<std::string> level;
  std::optional<std::string> needs;  // a rule or group: `rules` stall without it, and finish with it
  // Those that go with `needs` (basics by default) or `level` (all); alone, those that must finish the puzzle.
  std::optional<std::string> rules;
  RuleSources written;
  std::optional<std::string> profile;  // a solver that must finish the puzzle: a file, or the name of a shipped one
  std::optional<std::string> cost;     // a range for its cheapest path, as in "80..120"
  bool level_within_needs = false;  // even without `rules`, the level is that of the rules which `needs` makes finish
  std::map<std::string, std::string> lengths;  // for some of Berthier's scales, by name, a range as in "4..6"
  std::optional<int> max_length;               // of the whips and braids among the rules
  std::optional<std::string> time;             // a range of predicted times, as in "5:00..8:00"
  std::optional<HumanModel> model;             // for those; the shipped one by default
  bool killer = false;                         // random cages in place of givens
  std::optional<int> max_cage;                 // the most cells of one; kUsualLargestCage by default
  std::optional<std::string> map;  // random maps of this size, as in "15x20". `size` is then the number of colours
  std::optional<int> regions;      // of those
};

struct GeneratedPuzzle {
  Position puzzle;
  Filling solution;
  bool minimal = false;               // it is proved that no given can go
  bool minimal_for_symmetry = false;  // nor can any together with its images
  std::uint64_t seed = 0;
};

// A run that has no time limit ends after so long without a new puzzle.
inline constexpr double kIdleSeconds = 60;

struct GenerateLimits {
  long count = 1;
  int threads = 0;                     // all cores
  std::optional<double> idle_seconds;  // the seconds that may pass without a new puzzle
};

struct GenerateResult {
  long made = 0;  // fewer than the count if time ran out
  // The puzzles that were turned down.
  long too_easy = 0;
  long too_hard = 0;
  long not_minimal = 0;
  long repeats = 0;
};

// The same seed gives the same puzzles. Everything here throws InputError.
class Generating {
 public:
  explicit Generating(const GenerateRequest& request = {});

  std::uint64_t seed() const;
  // For killers, without the cages. For maps, one of their size.
  const Geometry& geometry() const;
  // Whether the order says anything of difficulty, which then comes before minimality.
  bool limits_difficulty() const;

  // Hands over each puzzle as soon as it is made.
  GenerateResult generate(const GenerateLimits& limits, const std::function<void(const GeneratedPuzzle&)>& take,
                          const Deadline& deadline = {}) const;
  // The first of those, on this thread. Throws TimedOut.
  GeneratedPuzzle first(const Deadline& deadline = {}, const Progress& progress = {}) const;

 private:
  struct State;
  std::shared_ptr<const State> state_;
};

// A fresh seed is at most this, which is exact in a JSON reader that has only doubles.
inline constexpr long kLargestFreshSeed = 999'999'999'999;
// None for no text. Throws InputError.
std::optional<std::uint64_t> read_seed(const std::optional<std::string>& text);

std::string to_json(const GeneratedPuzzle& made);
// One line that reads back: the cells, or JSON where the geometry is more than houses in a square.
std::string to_line(const GeneratedPuzzle& made);
// Without the solution, for one who is to play it.
std::string unsolved_json(const GeneratedPuzzle& made);

}  // namespace kempe::service
