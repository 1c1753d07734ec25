#pragma once

// fit: the parameters of the human model from measured times, and how well they predict.

#include <functional>
#include <istream>
#include <map>
#include <string>
#include <vector>

#include "kempe/difficulty/human/assessment.hpp"
#include "kempe/service/input.hpp"

namespace kempe::service {

struct FitRequest {
  std::string name = "the times";  // of the table, for messages
  Notation notation;
  std::string puzzle_column;            // empty for its usual names
  std::string time_column;              // likewise
  std::map<std::string, double> fixed;  // parameters to hold at a value
  bool marks = false;                   // the times are of people who had pencil marks
  int folds = FitOptions().folds;       // 0 skips the cross-validation
  long seed = 1;                        // deals the puzzles into folds
  int threads = 0;                      // all cores
};

struct FitResult {
  HumanModel model;
  long puzzles = 0;
  long rows = 0;
  std::vector<Accuracy> accuracies;  // for all puzzles, then for each stratum; empty without folds
};

// `warn` hears of rows that are left out. Throws InputError and TimedOut.
FitResult fit(std::istream& table, const FitRequest& request, const Deadline& deadline = {},
              const std::function<void(const std::string&)>& warn = {});

// The object is a model file too. NaN is written as null.
std::string to_json(const FitResult& result);

}  // namespace kempe::service
