#pragma once

// A board as the workbench shows it.

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kempe/solver/play.hpp"

namespace kempe::service {

struct ViewRequest {
  std::optional<Step> step;
  int line = 0;  // of the step's argument, from 1; 0 for the whole step
  DigitSet highlight;
  bool candidates = true;
  std::vector<std::pair<std::string, std::string>> labels;  // the name of a cell, and what stands in its corner
  std::vector<Candidates> links;                            // that cover the step's truths
};

struct ViewResult {
  Position position;
  bool solved = false;
  std::vector<Cell> clashes;
  std::vector<DigitSet> struck;                  // for each cell, the candidates that no digit in the grid excludes
  std::vector<std::pair<double, double>> spots;  // where each digit lies, in cell widths from its cell's corner
  std::string svg;
  std::string key;     // apart from the picture, so that the board keeps its size from step to step
  std::string legend;  // what the shapes of the constraints mean; empty if there are none
};

// Throws InputError.
ViewResult view(const Play& game, const ViewRequest& request = {});

// The CSS that its pictures need.
std::string view_style();

std::string to_json(const ViewResult& result);

}  // namespace kempe::service
