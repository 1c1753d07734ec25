#pragma once

#include <string>

#include "kempe/core/position.hpp"
#include "kempe/rules/language/board.hpp"

namespace kempe {

// An SVG picture of a step of a text rule, with its cells under the rule's own names, and the other bindings below.
std::string rule_picture(const std::string& title, const language::Form& form, const Position& position,
                         const language::Binding& binding, const Step& step);

}  // namespace kempe
