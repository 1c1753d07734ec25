#include "kempe/difficulty/scales/rater.hpp"

#include <utility>

#include "kempe/difficulty/cheapest_path.hpp"
#include "kempe/difficulty/depth.hpp"
#include "kempe/difficulty/scale_support.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

// Those of the scales that can rate puzzles of this geometry. The others are noted with their reasons.
Scales supported_scales(Scales scales, const Geometry& geometry, std::map<std::string, std::string>& unsupported) {
  const auto is_refused = [&](std::string_view name) {
    const std::string reason = scale_refusal(name, geometry);
    if (!reason.empty()) unsupported.emplace(name, reason);
    return !reason.empty();
  };
  scales.explainer = scales.explainer && !is_refused("explainer");
  scales.depth = scales.depth && !is_refused("depth");
  scales.human = scales.human && !is_refused("human");
  scales.refutation_sum = scales.refutation_sum && !is_refused("refutation_sum");
  scales.dependency = scales.dependency && !is_refused("dependency");
  for (const BerthierNames& names : kBerthierScales) {
    if (scales.berthier.contains(names.scale) && is_refused(names.name)) scales.berthier.erase(names.scale);
  }
  return scales;
}

bool has_any_scale(const Scales& scales) {
  return scales.explainer || scales.level || scales.depth || scales.human || !scales.berthier.empty() ||
         scales.refutation_sum || scales.dependency;
}

}  // namespace

Rater::Rater(RaterOptions options) : options_(std::move(options)) {
  if (options_.scales.level) levels_.emplace(options_.rules);
}

Ratings Rater::rate(const Position& position, const Deadline& deadline, const Watch& watch) {
  Ratings ratings{position_line(position)};
  try {
    fill(ratings, position, deadline, watch);
  } catch (const TimedOut&) {
    ratings.failure = Status::kTimeout;
  }
  return ratings;
}

// The quick scales go first, so that a timeout keeps as many as it can.
void Rater::fill(Ratings& ratings, const Position& input, const Deadline& deadline, const Watch& watch) {
  const Scales scales = supported_scales(options_.scales, input.geometry(), ratings.unsupported);
  if (!ratings.unsupported.empty() && !has_any_scale(scales) && !options_.profile) {
    throw InputError(ratings.unsupported.begin()->second);
  }
  SolutionCount solutions = count_solutions(input, 2, Engine::kAutomatic, deadline);
  if (solutions.count != 1) {
    ratings.failure = solutions.count == 0 ? Status::kNone : Status::kMultiple;
    return;
  }
  ratings.solution = std::move(solutions.examples.front());
  // A line of just the cells has no progress, and splitting it would cost as much as an easy rating.
  std::optional<Position> with_progress;
  if (std::ssize(ratings.puzzle) != input.geometry().cell_count()) with_progress = split_puzzle(input, deadline);
  const Position& position = with_progress ? *with_progress : input;
  const auto begin = [&](std::string_view stage) {
    if (watch) watch(std::string(stage));
  };

  if (scales.human) {
    begin("the time of a person");
    const HumanOptions person{.marks = options_.marks, .profile = options_.profile ? &*options_.profile : nullptr};
    const HumanPrediction& human = ratings.human.emplace(predict_human(position, options_.model, person, deadline));
    if (options_.features) {
      ratings.features = baseline_features(position, HumanOptions().seed, deadline);
      ratings.features.insert(ratings.features.end(), human.features.begin(), human.features.end());
    }
  }
  if (scales.refutation_sum || scales.dependency) {
    begin("Pelánek's measures");
    const Features baselines = baseline_features(position, HumanOptions().seed, deadline);
    if (scales.refutation_sum) ratings.refutation_sum = feature_named(baselines, "refutation_sum");
    if (scales.dependency) ratings.dependency = feature_named(baselines, "dependency");
  }
  if (scales.depth) {
    begin("the depth");
    ratings.depth = trial_depth(position, deadline);
  }
  if (levels_) {
    begin("the level");
    ratings.level = level_name(levels_->rate(position, deadline));
  }
  if (scales.explainer) {
    begin("Explainer's rating");
    ratings.explainer = named_rating(position, deadline);
  }
  if (const std::optional<Profile>& profile = options_.profile) {
    begin("the cost to the profile");
    ratings.profile = ProfileRating{cheapest_path(position, *profile, deadline, options_.effort)};
  }
  for (const BerthierNames& names : kBerthierScales) {
    if (!scales.berthier.contains(names.scale)) continue;
    begin(names.sign);
    ratings.berthier.emplace(names.scale, berthier_rating(position, names.scale, deadline));
  }
}

}  // namespace kempe
