#pragma once

// The formats of programs for variants. They are recognised so that they can be refused by name.

#include <string>
#include <string_view>

#include "kempe/formats/text/json_tree.hpp"

namespace kempe {

// These say why the word or the object is not read, or return nothing if it is in no such format.
std::string variant_format_fault(std::string_view word);
std::string variant_format_fault(const JsonTree& object);

}  // namespace kempe
