#pragma once

// What a relation says in a position, in a setter's words. None of these has a final stop.

#include <map>
#include <string>

#include "kempe/rules/engines/relation.hpp"

namespace kempe {

// "the 15 cage at r1c1 can only be 6+9 or 7+8". A sum over houses first says where it comes from.
std::string fillings_words(const Position& position, const Relation& relation);
// "the thermo from r1c1 to r1c2 leaves r1c1 only 1 or 2", where its cells lose the digits that are `gone`.
std::string leaves_words(const Position& position, const std::string& name, const std::map<Cell, DigitSet>& gone);
// "the 8 cage at r1c1 needs a 1, in r1c1 or r1c2"
std::string held_words(const Position& position, const Relation& relation, const Candidates& places);

}  // namespace kempe
