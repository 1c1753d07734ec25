#pragma once

// What a position lets a step cite. Truths are spelt out here from their definition, and not by
// Position::candidates_of, so that a fault in what the rules use cannot confirm itself.

#include <string>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/encodings/check/formula.hpp"

namespace kempe {

// Whether these are all the candidates of one cell, or all the places of one digit in one house.
bool is_truth(const Position& position, const Candidates& candidates);

// The truth of each cell, and then that of each digit in each house.
std::vector<Candidates> every_truth(const Position& position);

// The places of all the constraints that have a linear or a table.
std::vector<int> every_constraint(const Geometry& geometry);

// The formula of every truth and constraint. Its variables are the candidates, sorted, and its models are the
// solutions, one for one.
Formula formula_of(const Position& position, const Deadline& deadline = {});

// Why these candidates cannot be a closed entry, whatever other fillings their cells have. Empty if they can.
std::string entry_fault(const Position& position, const Candidates& entry);

// The models are the other fillings of the entry's cells, within the starting marks, that leave each house the same
// digits. The entry must have no fault.
Formula other_fillings(const Position& position, const Candidates& entry);
// That it has no model.
std::string no_filling_words(const Position& position);

}  // namespace kempe
