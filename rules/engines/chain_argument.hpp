#pragma once

// How a chain is told: as an argument, and in Eureka notation.

#include <string>

#include "kempe/rules/engines/chain.hpp"

namespace kempe {

// Sets and lemmas are stated first. Then each link has a line, which says that the chain's start or this link's end
// holds. A loop is followed from both ends, and the two meet at each conflict that removes something.
Explanation explain_chain(const Position& position, const Chain& chain, ChainForm form);

// "(5)r1c1=(5)r1c7 - (5=3)r2c8", with "==" for a lemma.
std::string chain_eureka(const Geometry& geometry, const Chain& chain);
// "(5)r1c12"
std::string node_eureka(const Geometry& geometry, const ChainNode& node);

}  // namespace kempe
