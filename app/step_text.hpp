#pragma once

// A step as the terminal shows it, and the exit status that its verdict gives.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "kempe/app/exit.hpp"
#include "kempe/core/geometry.hpp"
#include "kempe/core/step.hpp"

namespace kempe {

// The column at which the words of a step start.
inline constexpr std::size_t kStepMargin = 9;

// The label stands in the margin, and the words wrap beside it.
std::string paragraph(std::string_view label, std::string_view words);

// The lines of an argument at this margin. Each keeps its indentation, and wraps under its words.
std::string argument_paragraphs(const Geometry& geometry, const Argument& argument, std::size_t margin);

// The step under its number, with the checker's reason if it failed.
std::string step_text(const Geometry& geometry, std::size_t number, const CheckedStep& checked);

Exit exit_of(const Check& check);
Exit exit_of(const std::vector<CheckedStep>& steps);

}  // namespace kempe
