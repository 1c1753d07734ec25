#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kempe/experiments/plan/plan.hpp"
#include "kempe/formats/exact/geometries.hpp"

namespace kempe {
class Generator;
}

namespace kempe::experiment {

// An entry in one geometry.
struct Puzzle {
  std::string geometry;
  int size = 0;  // 0 if it cannot be read
  std::optional<Position> position;
  std::string error;  // why there is none
  bool timed_out = false;
};

// Reads or generates the puzzle that an entry is for an arm. One for each thread.
class PuzzleMaker {
 public:
  explicit PuzzleMaker(const Plan& plan);
  ~PuzzleMaker();
  PuzzleMaker(const PuzzleMaker&) = delete;
  PuzzleMaker& operator=(const PuzzleMaker&) = delete;

  // The first arm that always has the same puzzle as this one.
  std::size_t twin_of(std::size_t arm) const { return twins_[arm]; }
  // The entry must be readable.
  Puzzle make(const Entry& entry, std::size_t arm);

 private:
  Position read(const std::string& geometry, const std::string& line);
  std::string geometry_for(const Entry& entry, const Arm& arm);

  const Plan& plan_;
  std::vector<std::size_t> twins_;
  std::vector<GeometryPtr> shapes_;  // of each arm, if the puzzles are generated
  std::map<std::string, Geometries> geometries_;
  std::map<std::size_t, std::unique_ptr<Generator>> generators_;
};

// All the puzzles of an arm, for work that needs them together.
std::vector<std::pair<Entry, Position>> all_puzzles(const Plan& plan, std::size_t arm);

}  // namespace kempe::experiment
