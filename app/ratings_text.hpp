#pragma once

#include <string>
#include <string_view>

#include "kempe/service/rate.hpp"

namespace kempe {

// One line.
std::string ratings_text(const Ratings& ratings);

// Fills in a format of Sudoku Explainer's `serate`. Throws InputError for a field that it does not know.
std::string serate_text(std::string_view format, std::string_view puzzle, const ExplainerRating& rating);

}  // namespace kempe
