#include "kempe/encodings/check/step_shape.hpp"

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>

namespace kempe {
namespace {

constexpr std::size_t kMostVariables = 64;

void add_literals(std::vector<int>& clause, std::uint64_t variables, int sign) {
  for (; variables != 0; variables &= variables - 1) clause.push_back(sign * (std::countr_zero(variables) + 1));
}

}  // namespace

std::optional<StepShape> StepShape::of(const Geometry& geometry, const Step& step) {
  Candidates variables;
  variables.reserve(kMostVariables);
  bool fits = true;
  const auto set_of = [&](const Candidates& candidates) {
    std::uint64_t set = 0;
    for (const Candidate candidate : candidates) {
      const auto number = static_cast<std::size_t>(std::ranges::find(variables, candidate) - variables.begin());
      fits &= number < kMostVariables;
      if (!fits) break;
      if (number == variables.size()) variables.push_back(candidate);
      set |= std::uint64_t{1} << number;
    }
    return set;
  };

  StepShape shape;
  std::vector<std::uint64_t>& words = shape.words_;
  words.reserve(8);
  words.push_back(step.truths.size() + step.closed.size() + 1);
  for (const Candidates& truth : step.truths) words.insert(words.end(), {set_of(truth), 0});
  for (const Candidates& entry : step.closed) words.insert(words.end(), {0, set_of(entry)});
  const std::uint64_t placed = set_of(step.place);
  words.insert(words.end(), {set_of(step.remove), placed});
  if (!fits) return std::nullopt;

  for (std::size_t i = 0; i < variables.size(); ++i) {
    std::uint64_t& conflicts = words.emplace_back(0);
    for (std::size_t j = 0; j < i; ++j) {
      const Candidate one = variables[i];
      const Candidate other = variables[j];
      if (one.cell == other.cell || (one.digit == other.digit && geometry.sees(one.cell, other.cell))) {
        conflicts |= std::uint64_t{1} << j;
      }
    }
  }
  return shape;
}

std::vector<std::vector<int>> StepShape::clauses() const {
  std::vector<std::vector<int>> clauses;
  const std::size_t first_variable = 1 + 2 * words_.front();
  for (std::size_t i = first_variable; i < words_.size(); ++i) {
    std::vector<int> rivals;
    add_literals(rivals, words_[i], -1);
    for (const int rival : rivals) clauses.push_back({-static_cast<int>(i - first_variable + 1), rival});
  }
  for (std::size_t i = 1; i < first_variable; i += 2) {
    std::vector<int>& clause = clauses.emplace_back();
    add_literals(clause, words_[i], 1);
    add_literals(clause, words_[i + 1], -1);
  }
  return clauses;
}

std::size_t StepShape::hash() const {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof(std::uint64_t)});
}

void ProvedShapes::add(StepShape shape) {
  constexpr std::size_t kBytesOfAnEntry = 64;
  const std::size_t bytes = shape.bytes() + kBytesOfAnEntry;
  if (bytes > most_bytes_) return;
  if (bytes_ + bytes > most_bytes_) {
    shapes_.clear();
    bytes_ = 0;
  }
  if (shapes_.insert(std::move(shape)).second) bytes_ += bytes;
}

}  // namespace kempe
