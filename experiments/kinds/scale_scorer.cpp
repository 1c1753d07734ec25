#include "kempe/experiments/kinds/scale_scorer.hpp"

#include "kempe/difficulty/berthier.hpp"
#include "kempe/difficulty/cheapest_path.hpp"
#include "kempe/difficulty/depth.hpp"
#include "kempe/difficulty/explainer.hpp"
#include "kempe/difficulty/scale_support.hpp"
#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe::experiment {

Words scale_names() {
  Words scales = {"explainer", "human", "level", "depth", "open_cells", "refutation_sum", "dependency"};
  for (const BerthierNames& names : kBerthierScales) scales.push_back(names.name);
  return scales;
}

void ScaleScorer::look_at(const Position& position) {
  level_.reset();
  baselines_.clear();
  const Deadline deadline = definition_.deadline();
  try {
    position_ = split_puzzle(position, deadline);
    defect_ = defect_of(*position_, deadline);
  } catch (const TimedOut&) {
    defect_ = status_name(Status::kTimeout);
  }
}

ScaleScore ScaleScorer::rate(const std::string& scale) {
  const Position& position = position_.value();
  if (const std::string reason = scale_refusal(scale, position.geometry()); !reason.empty()) {
    return {"unsupported", {}, reason};
  }
  const Deadline deadline = definition_.deadline();
  try {
    if (scale == "depth") return {"rated", trial_depth(position, deadline)};
    if (const std::optional<BerthierScale> named = berthier_scale_named(scale)) {
      const std::optional<int> length = berthier_rating(position, *named, deadline);
      return length ? ScaleScore{"rated", *length} : ScaleScore{"beyond"};
    }
    if (scale == "level") {
      if (!level_) level_ = rater_.rate(position, deadline);
      return {"rated", static_cast<int>(*level_), level_name(*level_)};
    }
    if (scale == "explainer") {
      const ExplainerRating rating = rate_explainer(position, deadline);
      return {"rated", rating.er / 10.0, rating.hardest};
    }
    if (scale == "human") {
      const HumanOptions options{.marks = model_.range.marks};
      const HumanPrediction prediction = predict_human(position, model_, options, deadline);
      if (prediction.is_stuck) return {"beyond", {}, prediction.reason};
      return {"rated", prediction.seconds, prediction.reason};
    }
    if (baselines_.empty()) baselines_ = baseline_features(position, definition_.seed, deadline);
    return {"rated", rising_baseline(baselines_, scale)};
  } catch (const TimedOut&) {
    return {status_name(Status::kTimeout)};
  }
}

ScaleScore ScaleScorer::rate(const Profile& profile) const {
  try {
    const std::optional<PathSummary> path = cheapest_path(position_.value(), profile, definition_.deadline());
    return path ? ScaleScore{"rated", path->cost} : ScaleScore{"beyond"};
  } catch (const TimedOut&) {
    return {status_name(Status::kTimeout)};
  }
}

}  // namespace kempe::experiment
