#pragma once

#include <string>

namespace kempe {

enum class SubsetKind { kNaked, kHidden };

// The rule for such a set of one or more digits, from "naked-single" to "hidden-set".
std::string subset_rule_name(SubsetKind kind, int size);

}  // namespace kempe
