#pragma once

#include <string>
#include <string_view>

#include "kempe/service/rate.hpp"

namespace kempe {

// One line.
std::string ratings_text(const Ratings& ratings);
std::string_view unrated_words(Status failure);

}  // namespace kempe
