#pragma once

// draw --booklet: puzzles with their grades and solutions, for print.

#include <optional>
#include <string>
#include <vector>

#include "kempe/service/rate.hpp"

namespace kempe::service {

struct BookletRequest {
  std::string title = "Sudoku";
  std::optional<HumanModel> model;  // the shipped one by default; one that was fitted to labels gives them as grades
};

struct BookletEntry {
  Position position;
  Ratings ratings;
};

// Any number of threads may share it.
class Booklet {
 public:
  explicit Booklet(const BookletRequest& request = {});

  // Throws InputError unless the puzzle has exactly one solution, and TimedOut.
  BookletEntry graded(const Position& position, const Deadline& deadline = {}) const;
  std::string html(const std::vector<BookletEntry>& entries) const;

 private:
  std::string title_;
  Rating rating_;
  Rating levels_;  // for puzzles with more than houses, which neither Explainer nor the human model rates
};

}  // namespace kempe::service
