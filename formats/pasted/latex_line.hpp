#pragma once

// Grids in the source of a paper: a `tabular`, an `array`, or the environment of the package `sudoku`.

#include <optional>
#include <string>
#include <string_view>

namespace kempe {

// A row of such a grid as that of a spreadsheet, and a rule between its rows as a border. Nothing for other lines.
std::optional<std::string> from_latex(std::string_view line);

// Whether what `from_latex` gave is so full of single cells that it can be no row of another table.
bool is_mostly_cells(std::string_view row);

}  // namespace kempe
