#pragma once

// What the reports of several kinds share.

#include <map>
#include <string>
#include <vector>

#include "kempe/experiments/kinds/kind.hpp"
#include "kempe/experiments/report/figures.hpp"
#include "kempe/experiments/report/plots.hpp"

namespace kempe::experiment {

// In the order of the definition.
std::vector<std::string> arm_names(Database& log);

// The outcomes of an arm, by status.
class Tally {
 public:
  Tally(Database& log, const std::string& arm);

  long puzzles() const { return puzzles_; }
  long operator[](const std::string& status) const;
  // Without exactly one solution, or not a puzzle of the arm's geometry.
  long invalid() const { return (*this)["multiple"] + (*this)["none"] + (*this)["invalid"]; }

 private:
  std::map<std::string, long> counts_;
  long puzzles_ = 0;
};

// Of the first column of a query, without its NULLs.
Mean mean_of(Database& log, const std::string& sql, const Values& parameters);
// Adds an estimate and the ends of its interval to a row of a summary.
void append(Values& row, const Estimate& estimate);

// A puzzle of the corpus as one line that commands read, with its constraints or outline. For a page, a line that is
// too long becomes a comment that says where it is.
std::string puzzle_record(Database& log, long puzzle);
std::string shown_puzzle(Database& log, long puzzle);

// Draws a step from its columns `geometry`, `position` and `step`, with the position below to copy.
void show_step(Document& body, const std::string& caption, const Values& columns);
// The same for a row of `examples`. Returns whether there is one.
bool show_example(Document& body, Database& log, const std::string& arm, const std::string& subject,
                  const std::string& caption);

}  // namespace kempe::experiment
