#pragma once

// What a relation says in a position, in a setter's words. None of these has a final stop.

#include <map>
#include <string>

#include "kempe/rules/engines/relation.hpp"

namespace kempe {

// "r1c1 only 1 or 2; r1c2 only 3", where cells lose the digits that are `gone`.
std::string left_words(const Position& position, const std::map<Cell, DigitSet>& gone);
// "the 15 cage at r1c1 can only be 6+9 or 7+8". A sum over houses first says where it comes from.
std::string fillings_words(const Position& position, const Relation& relation, std::map<Cell, DigitSet> gone);
// "by the rule of 45 on row 1, with the 38 cage at r1c1, r1c8 + r1c9 = 7"
std::string house_sum_words(const Geometry& geometry, const HouseSum& sum);
// "the 8 cage at r1c1 must hold the digit 1, in r1c1 or r1c2"
std::string held_words(const Position& position, const Relation& relation, const Candidates& places);

}  // namespace kempe
