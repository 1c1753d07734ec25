#pragma once

// Lines for a deduction of which only the premises are known, as in `why` and `eliminate`.

#include <string_view>

#include "kempe/research/analysis/link_cover.hpp"
#include "kempe/rules/engines/cases.hpp"

namespace kempe {

// The rule of such a step, unless a known rule matches it.
inline constexpr std::string_view kUnnamedRule = "truths";

// The cell or house of each truth. Throws InputError if one is no truth of this position.
Truths truths_named(const Position& position, const std::vector<Candidates>& truths);

// "the 15 cage at r1c1, with r1c1 and the 3 of row 2"
std::string premise_words(const Geometry& geometry, const Deduction& deduction);

// The explanation, with its lines citing only the deduction's truths and constraints, if the checker still proves them.
// Throws TimedOut.
std::optional<Explanation> within_premises(const Position& position, Deduction deduction, Explanation explanation,
                                           const Deadline& deadline);

// A net if that takes each truth once. Else a count over links if there is one, else cases within the bounds. `cover`
// is that of the deduction's truths, from which its conclusions must follow. Throws TimedOut.
Explanation argue_from_truths(const Position& position, const Deduction& deduction, LinkCover& cover,
                              const CaseBounds& bounds);

}  // namespace kempe
