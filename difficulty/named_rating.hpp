#pragma once

#include <string>

#include "kempe/difficulty/explainer.hpp"
#include "kempe/difficulty/explainer/move.hpp"

namespace kempe {

// A rating with the technique behind each of its numbers. The installed interface has only the first.
struct NamedRating : ExplainerRating {
  explainer::Name er_name;
  explainer::Name ep_name;
  explainer::Name ed_name;
};

// As rate_explainer.
NamedRating named_rating(const Position& position, const Deadline& deadline = {}, int ceiling = kBeyondExplainer);

// As serate writes them: "Unique Loop 6 type 1" and "UL61".
std::string long_name(const explainer::Name& name);
std::string short_name(const explainer::Name& name);

}  // namespace kempe
