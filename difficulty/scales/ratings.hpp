#pragma once

// The ratings of one puzzle on several scales.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "kempe/difficulty/berthier.hpp"
#include "kempe/difficulty/human/prediction.hpp"
#include "kempe/difficulty/named_rating.hpp"
#include "kempe/solver/outcome.hpp"

namespace kempe {

struct Scales {
  bool explainer = false;
  bool level = false;
  bool depth = false;
  bool human = false;
  std::set<BerthierScale> berthier;
  bool refutation_sum = false;
  bool dependency = false;
};

// Berthier's are not among them, since nothing bounds their time, nor are Pelánek's.
inline const Scales kAllScales = {true, true, true, true};

struct ProfileRating {
  std::optional<PathSummary> path;  // nothing if the profile is stuck
};

// A scale is empty if it was not asked for, or if the status or `unsupported` says why not.
struct Ratings {
  std::string puzzle;
  std::optional<Status> failure;  // kMultiple, kNone or kTimeout
  std::optional<NamedRating> explainer;
  std::optional<std::string_view> level;  // its name
  std::optional<int> depth;
  std::optional<HumanPrediction> human;
  Features features;
  std::optional<ProfileRating> profile;
  Filling solution;                                      // empty unless there is just one
  std::map<BerthierScale, std::optional<int>> berthier;  // those finished; nothing where the scale does not reach
  std::optional<double> refutation_sum;
  std::optional<double> dependency;
  std::map<std::string, std::string> unsupported;  // for each such scale, why it cannot rate a puzzle of this kind
};

}  // namespace kempe
