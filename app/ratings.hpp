#pragma once

// The ratings of one puzzle, as text and as JSON.

#include <optional>
#include <string>
#include <string_view>

#include "kempe/difficulty/explainer.hpp"
#include "kempe/difficulty/human/prediction.hpp"
#include "kempe/difficulty/level.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/solver/outcome.hpp"

namespace kempe {

struct Scales {
  bool explainer = false;
  bool level = false;
  bool depth = false;
  bool human = false;
};

inline constexpr Scales kAllScales = {true, true, true, true};

// A scale is empty if it was not asked for, or if the status says why not.
struct Ratings {
  std::string puzzle;
  std::optional<Status> failure;  // kMultiple, kNone or kTimeout
  std::optional<ExplainerRating> explainer;
  std::optional<Level> level;
  std::optional<int> depth;
  std::optional<HumanPrediction> human;
  Features features;
  std::string geometry;  // empty for the default
};

// One line.
std::string ratings_text(const Ratings& ratings);
Json ratings_json(const Ratings& ratings, Scales asked);

// Fills in a format of Sudoku Explainer's `serate`. Throws InputError for a field that it does not know.
std::string serate_text(std::string_view format, std::string_view puzzle, const ExplainerRating& rating);

}  // namespace kempe
