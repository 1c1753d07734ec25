#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/difficulty/scales/ratings.hpp"
#include "kempe/service/input.hpp"

namespace kempe::service {

struct RateRequest {
  Scales scales = kAllScales;
  RuleChoice rules;                    // for the level
  std::optional<HumanModel> model;     // this and the rest are for the scale human; the shipped one by default
  bool marks = false;                  // the person has pencil marks
  bool features = false;               // also the measures behind the time
  std::optional<std::string> profile;  // a file, or the name of a shipped one. Its cost is one more scale
  std::optional<double> effort;        // scales the search for its path
};

// These throw InputError. Each list has the name of a scale, or all, or several with commas.
Scales scales_named(const std::vector<std::string>& lists);
// A choice that would change nothing is a mistake. The model may be named and not yet read.
void refuse_idle_choices(const RateRequest& request, bool names_model);
// The output of `fit`. `name` starts the message of a fault.
HumanModel read_model(std::istream& stream, const std::string& name);

struct RateResult {
  Scales asked;
  Ratings ratings;
  std::optional<std::string> profile;  // the name of the one asked for
  GeometryPtr geometry;
};

// Any number of threads may share it.
class Rating {
 public:
  // Throws InputError.
  explicit Rating(const RateRequest& request = {});

  // The deadline keeps the scales that were finished. `progress` hears of each as it begins.
  RateResult rate(const Position& position, const Deadline& deadline = {}, const Progress& progress = {}) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

// To so many parts of a unit.
double rounded(double value, double parts);
std::string to_json(const RateResult& result);

}  // namespace kempe::service
