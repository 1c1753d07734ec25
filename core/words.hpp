#pragma once

// The names of cells, candidates and houses, and lists of them in English.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kempe/core/geometry.hpp"

namespace kempe {

std::string cell_name(const Geometry& geometry, Cell cell);                 // r5c7, or in a graph v12
std::string candidate_name(const Geometry& geometry, Candidate candidate);  // r5c7=3
std::string house_name(const HouseCells& house);                            // row 5
std::string house_name(const Geometry& geometry, House house);
std::string house_name(const HouseName& name);
std::string truth_name(const Geometry& geometry, Truth truth);  // r5c7, or: the 3 of row 5

// "a, b and c"
std::string join_words(const std::vector<std::string>& words, std::string_view last = "and");
std::string cell_list(const Geometry& geometry, const std::vector<Cell>& cells, std::string_view last = "and");
std::string digit_list(DigitSet digits, std::string_view last = "and");
std::string candidate_list(const Geometry& geometry, const Candidates& candidates, std::string_view last = "and");
// "rows 2 and 6", "row 2 and block 9"
std::string house_list(const Geometry& geometry, const std::vector<House>& houses, std::string_view last = "and");
// "r1c1, r1c2, and the 3 of rows 2 and 6"
std::string truth_list(const Geometry& geometry, const Truths& truths);
// "3 from r1c1 and r1c2; 5 from r1c1"
std::string removal_list(const Geometry& geometry, const Candidates& candidates);
// "1 step", "2 steps"
std::string count_of(long count, std::string_view noun);
std::string capitalised(std::string text);

// These throw InputError.
std::pair<int, int> parse_row_column(std::string_view name);  // from 0
Cell checked_cell(int size, int row, int column);
Cell parse_cell(const Geometry& geometry, std::string_view name);
Candidate parse_candidate(const Geometry& geometry, std::string_view name);

}  // namespace kempe
