#pragma once

// A question about constraints, cut down to the digits that it leaves their cells. That is weaker than the question, so
// if no filling is left, then its statements cannot hold together. It is also far smaller, and recurs often.

#include <vector>

#include "kempe/encodings/check/formula.hpp"

namespace kempe {

// For some cells in turn, candidates of which one must hold. They are the cells that the statements name, and that a
// constraint has, or a house whose cells all have a digit.
std::vector<Candidates> digits_left(const Geometry& geometry, const Statements& statements,
                                    const std::vector<int>& constraints);

// All the cells of those constraints, each of which has some digit.
WideCells cells_of_constraints(const Geometry& geometry, const std::vector<int>& constraints);

}  // namespace kempe
