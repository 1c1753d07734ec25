#pragma once

// Private to encodings/, like Z3.

#include <optional>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/core/position.hpp"
#include "kempe/encodings/check/cell_digits.hpp"
#include "kempe/encodings/check/formula.hpp"
#include "kempe/encodings/check/shape.hpp"
#include "kempe/encodings/check/z3_session.hpp"

namespace kempe {

// Puts the checker's questions to Z3. A new solver costs as much as hundreds of proofs, so each question goes first to
// one that is kept, with a bound on its work. All of these throw TimedOut.
class Decider {
 public:
  // The candidates that hold in a model, sorted, or nothing if there is no model. It is the same on every run and
  // thread. The first form is for the statements of a step or a line: it remembers their shape, and it can count.
  std::optional<Candidates> find_model(const Geometry& geometry, const Statements& statements,
                                       const Deadline& deadline);
  std::optional<Candidates> find_model(const Geometry& geometry, const Formula& formula, const Deadline& deadline);
  // The statements and these constraints of the geometry, each of whose cells then has some digit.
  std::optional<Candidates> find_model(const Geometry& geometry, const Statements& statements,
                                       const std::vector<int>& constraints, const Deadline& deadline);

  bool has_model(const Geometry& geometry, const Formula& formula, const Deadline& deadline);

  // The number of solutions, or 2 if there are more.
  long count_to_two(const Position& position, const Deadline& deadline);

  // A quick way to show that those have no model, from `digits_left` alone. A no shows nothing.
  bool has_no_filling(const Geometry& geometry, const Statements& statements, const std::vector<int>& constraints,
                      const Deadline& deadline);
  // Call this before asking about the constraints of another geometry.
  void forget_constraints() { unfillable_ = {}; }

 private:
  // Unknown if the formula is large or has constraints.
  z3::check_result quick_check(const Formula& formula, const Deadline& deadline);

  Z3Session session_;
  z3::solver solver_ = session_.quick_solver();
  ImpossibleShapes impossible_;
  Unfillable unfillable_;
  Shape shape_;  // kept for its memory
};

}  // namespace kempe
