#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"

namespace kempe::service {

struct CountRequest {
  long limit = 2;
  std::string engine = "auto";  // or "native" or "z3"
  bool examples = true;         // whether two solutions are wanted of a puzzle that has several, which slows a list
};

// It holds lines of text, since a long list is counted faster than positions could be made of it.
struct CountResult {
  std::string puzzle;
  GeometryPtr geometry;           // null for the default
  std::optional<long> solutions;  // none if time ran out
  bool at_limit = false;          // there may be more
  std::string first;              // a solution, if there is one
  std::string second;             // another, if there are several and examples are wanted
};

// Any number of threads may share it.
class Counting {
 public:
  // Throws InputError.
  explicit Counting(CountRequest request = {});

  CountResult count(const Position& position, const Deadline& deadline = {}) const;

  // Whether `count_list` serves this geometry, and is sure to keep to so many seconds for each puzzle.
  bool takes_lists(const Geometry& geometry, std::optional<double> seconds) const;
  // The same results as `count`, in order and several times faster. `lines` are the cells of plain lines (see
  // PuzzleReader), joined. A puzzle that must be counted alone gets a deadline from `next_deadline`.
  void count_list(const GeometryPtr& geometry, std::string_view lines, const std::function<Deadline()>& next_deadline,
                  const std::function<void(const CountResult&)>& take) const;

 private:
  CountRequest request_;
};

void append_json(std::string& text, const CountResult& result);
std::string to_json(const CountResult& result);

}  // namespace kempe::service
