#pragma once

// Lines of other programs that are no kind of ours, stated as linears and tables. These throw InputError.

#include <functional>
#include <string>
#include <string_view>

#include "kempe/formats/exact/variant_grid.hpp"

namespace kempe {

// What setters call such a line, from its kind in either program. Empty for any other kind.
std::string setters_name(std::string_view kind);

// The two ends add up to the cells between them.
void add_double_arrow(VariantGrid& grid, const CellList& line);
// Cells as far from the middle add up alike, and to the middle cell if there is one.
void add_zipper(VariantGrid& grid, const CellList& line);
// Each `period` cells in a row are of different classes, of which there are as many.
void add_cycle(VariantGrid& grid, const CellList& line, int period, const std::function<int(int value)>& class_of);
// Low, middle and high digits take turns.
void add_entropic(VariantGrid& grid, const CellList& line);
// The cells hold at least these digits.
void add_quadruple(VariantGrid& grid, const CellList& cells, const std::vector<int>& values);

}  // namespace kempe
