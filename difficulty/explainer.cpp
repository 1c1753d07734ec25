#include "kempe/difficulty/explainer.hpp"

#include "kempe/difficulty/explainer/path.hpp"

namespace kempe {

ExplainerRating rate_explainer(const Position& position, const Deadline& deadline, int ceiling) {
  explainer::Path path(position, deadline, (ceiling + 0.5) / 10);
  while (path.hardest().tenths() <= ceiling && path.advance()) {
  }
  ExplainerRating rating{path.hardest().tenths(), path.hardest_before_placing().tenths(), path.first().tenths(),
                         path.hardest().name};
  if (!path.board().is_solved() && rating.er <= ceiling) {
    rating.er = kBeyondExplainer;
    rating.hardest = "Beyond solver";
  }
  return rating;
}

std::string rating_text(int tenths) { return std::to_string(tenths / 10) + '.' + std::to_string(tenths % 10); }

}  // namespace kempe
