#pragma once

#include <string>

#include "support/puzzles.hpp"

namespace kempe::test {

// The geometry of this spec, where "jigsaw" stands for a new random one.
GeometryPtr geometry_for(const std::string& spec, int size, Random& random);

}  // namespace kempe::test
