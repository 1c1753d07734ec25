#pragma once

#include <functional>
#include <optional>
#include <string>

#include "kempe/difficulty/level.hpp"
#include "kempe/difficulty/profile.hpp"
#include "kempe/difficulty/scales/ratings.hpp"

namespace kempe {

struct RaterOptions {
  Scales scales;
  RuleSet rules;     // for the level
  HumanModel model;  // this and the rest are for the scale human
  bool marks = false;
  bool features = false;
  std::optional<Profile> profile;  // is one more scale
  double effort = 1;               // of the search for its path
};

// Rates puzzles on several scales. One for each thread.
class Rater {
 public:
  using Watch = std::function<void(const std::string& stage)>;

  explicit Rater(RaterOptions options);

  // A timeout keeps the scales that were finished. `watch` is told of each scale as it begins. Throws InputError if
  // none of the scales supports the puzzle.
  Ratings rate(const Position& position, const Deadline& deadline, const Watch& watch = {});

 private:
  void fill(Ratings& ratings, const Position& input, const Deadline& deadline, const Watch& watch);

  RaterOptions options_;
  std::optional<LevelRater> levels_;
};

}  // namespace kempe
