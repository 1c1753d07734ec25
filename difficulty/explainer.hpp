#pragma once

#include <string>
#include <string_view>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe {

// Sudoku Explainer's three numbers, in tenths: 71 is 7.1.
struct ExplainerRating {
  int er = 0;                // the hardest step
  int ep = 0;                // the hardest step up to the first placement
  int ed = 0;                // the first step
  std::string_view hardest;  // the technique behind `er`
};

// The rating of a puzzle that none of Explainer's techniques can finish.
inline constexpr int kBeyondExplainer = 200;

// The position must have one solution. Once it is clear that `er` is above `ceiling`, the work stops, and `er` is some
// number above that. Throws TimedOut.
ExplainerRating rate_explainer(const Position& position, const Deadline& deadline = {}, int ceiling = kBeyondExplainer);

// As in "7.1".
std::string rating_text(int tenths);

}  // namespace kempe
