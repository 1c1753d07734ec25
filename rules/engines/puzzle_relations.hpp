#pragma once

// The relations of one puzzle. No step changes them, so each thread keeps those of its last puzzle.

#include <memory>
#include <vector>

#include "kempe/rules/engines/relation.hpp"

namespace kempe {

using RelationPtr = std::shared_ptr<const Relation>;
using RelationList = std::vector<RelationPtr>;

// The linears and tables of each constraint in turn. The list lasts until this thread asks about another puzzle.
const RelationList& stated_relations(const Position& position);
// The sums over houses that have the fewest open cells here, and at least one. Throws TimedOut.
RelationList summed_relations(const Position& position, std::size_t most, const Deadline& deadline);

// The candidates of its cells.
std::vector<DigitSet> digits_in(const Position& position, const Relation& relation);
// The truths of all the cells that it rests on.
Truths truths_under(const Relation& relation);

}  // namespace kempe
