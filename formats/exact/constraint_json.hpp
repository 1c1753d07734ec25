#pragma once

// The `constraints` of our JSON: [{"kind": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}, ...].

#include <string>

#include "kempe/core/geometry.hpp"
#include "kempe/formats/text/json.hpp"
#include "kempe/formats/text/json_tree.hpp"

namespace kempe {

// Sets `geometry`, and `constraints` if there are any.
void write_geometry(Json& json, const Geometry& geometry);

// Whether the member is such a list, or one such object or kind. Other programs use the key for other things.
bool lists_constraints(const JsonTree& member);
// The geometry's name with those constraints, which come before any that it has. Throws InputError.
std::string with_constraints(const std::string& geometry, const JsonTree& member);

}  // namespace kempe
