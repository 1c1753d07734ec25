#pragma once

// The named kinds of constraint: what each takes, what it means, and what a setter calls it.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/core/geometry.hpp"

namespace kempe {

// The names of all kinds.
std::vector<std::string_view> constraint_kinds();
bool is_constraint_kind(std::string_view name);

// Throws InputError unless a constraint may be called so.
void check_constraint_name(std::string_view name);

// What the constraint means among the puzzle's others, which a negative form must know. Throws InputError for an
// unknown kind, and for cells or numbers that the kind does not take.
ConstraintDefinition define(const Geometry& geometry, const Constraint& constraint, const Constraints& all);

// The number that it states, or else its kind's default, such as a whisper's difference of 5.
int number_of(const Constraint& constraint, std::string_view name);

// "the 15 cage at r1c1", by its place in the geometry's list.
std::string constraint_name(const Geometry& geometry, int place);
// "the 15 cage at r1c1 and the thermo from r5c5"
std::string constraint_list(const Geometry& geometry, std::span<const int> places);

// As a part of a geometry's name: cage:r1c1,r1c2:sum=3
std::string constraint_text(const Geometry& geometry, const Constraint& constraint);
// Throws InputError.
Constraint parse_constraint(const Geometry& geometry, std::string_view text);

}  // namespace kempe
