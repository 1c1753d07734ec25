#pragma once

// Solves as one HTML page: its start, a section for each puzzle, numbered from 1, and its end.

#include <string>

#include "kempe/solver/outcome.hpp"

namespace kempe::service {

std::string html_start(const std::string& title);
std::string html_section(long number, const Outcome& outcome);
std::string html_unreadable_section(long number, long line, const std::string& cause);
std::string html_end();

}  // namespace kempe::service
