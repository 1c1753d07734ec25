#pragma once

// A file that lists the houses of a geometry (docs/formats.md).

#include <istream>

#include "kempe/core/geometry_spec.hpp"

namespace kempe {

// The result names every house, so it stands without the file. Throws InputError.
GeometrySpec read_houses(std::istream& stream);

}  // namespace kempe
