#pragma once

// Explained solves as one HTML page, which loads nothing. Its script only walks through the lines of arguments. A page
// is its start, any number of sections, and its end.

#include <string>
#include <vector>

#include "kempe/core/position.hpp"

namespace kempe {

struct SolveSection {
  std::string heading;
  std::string anchor;              // sets its ids apart from those of other sections
  std::vector<std::string> notes;  // paragraphs on how the solve went
};

std::string solve_page_start(const std::string& title);
// Each step is drawn in the position that those before it leave. One that failed its check is not applied.
std::string solve_page_section(const SolveSection& section, const Position& start,
                               const std::vector<CheckedStep>& steps);
// For a puzzle that could not be read.
std::string solve_page_section(const SolveSection& section);
std::string solve_page_end();

bool has_failed(const Check& check);
// The step's headline and the lines of its argument, or else its text.
std::string plain_words(const Geometry& geometry, const Step& step);
// The step's Eureka notation, unless those words end with it.
std::string eureka_apart(const Step& step);
// Why the step failed its check, with the counter-model; or nothing.
std::string failure_words(const Geometry& geometry, const Check& check);

}  // namespace kempe
