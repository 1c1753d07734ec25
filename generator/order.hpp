#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "kempe/difficulty/berthier.hpp"
#include "kempe/difficulty/human/model.hpp"
#include "kempe/difficulty/level.hpp"
#include "kempe/difficulty/profile.hpp"
#include "kempe/generator/given_symmetry.hpp"
#include "kempe/generator/maps.hpp"

namespace kempe {

// Both ends are included. Explainer's ratings are in tenths.
struct RatingRange {
  int low = 0;
  int high = 0;
};

// A naked single. No puzzle that singles finish has a higher rating.
inline constexpr int kHardestSingle = 23;

// Reads 7.1..8.3, 9.., ..2.6 or 4.2. Throws InputError.
RatingRange parse_rating_range(std::string_view text);
// Reads 4..6, 7.., ..3 or 5. Throws InputError.
RatingRange parse_length_range(std::string_view text);
// Reads 80..120, 100.. or ..70. Throws InputError.
RatingRange parse_cost_range(std::string_view text);

// Reads 5:00..8:00, 1:00:00.., ..4:30 or 300..480, into seconds. Throws InputError.
RatingRange parse_time_range(std::string_view text);

// What generated puzzles must be like, besides having one solution. Every part that is set must hold.
struct Order {
  GivenSymmetry symmetry = GivenSymmetry::kNone;
  bool minimal = false;  // no single given can go, whatever the symmetry, and however long the proof takes
  std::optional<RatingRange> er;
  std::map<BerthierScale, RatingRange> lengths;
  std::optional<Level> level;
  RuleSet level_rules = select_rules();
  std::optional<RuleSet> stalls;          // these rules do not finish the puzzle
  std::optional<RuleSet> finishes;        // these do
  std::optional<Profile> profile;         // and so does this solver
  std::optional<RatingRange> cost;        // of its cheapest path
  std::optional<RatingRange> seconds;     // that the model predicts
  std::optional<HumanModel> model;        // the shipped one by default
  std::uint64_t salt = 0;                 // changes what each seed gives
  std::vector<language::TextRule> texts;  // of the written rules, so that those needed can be planted
  std::optional<int> largest_cage;        // asks for killers, with random cages of at most so many cells
  std::optional<MapSize> map;  // asks for random maps, which have only the number of colours from the geometry

  // So that orders which name different rules share no puzzles. It goes by the names as written, which a new rule
  // in a group leaves alone.
  void salt_with(std::string_view rules);

  // Asks for puzzles where `rules` stall without the rules or groups of the list `needed`, and finish with them.
  // Throws InputError.
  void need(std::string_view needed, std::string_view rules = "basics",
            const std::vector<language::TextRule>& written = {});

  // Bounds the whips and braids of all its rules.
  void set_max_length(std::optional<int> max_length);

  bool limits_difficulty() const { return er || !lengths.empty() || level || stalls || finishes || profile || seconds; }
};

// Throws InputError if the order contradicts itself.
void refuse_if_impossible(const Order& order);
// The same, and also if a part of it has no meaning for the puzzles that it makes on this geometry.
void refuse_if_impossible(const Order& order, const Geometry& geometry);

}  // namespace kempe
