#pragma once

// Finds the regions of a jigsaw where they follow its cells.

#include <string>
#include <string_view>

namespace kempe {

// Whether most labels have their like beside them, as no solution does. A slip still counts, and gets its error later.
bool looks_like_regions(std::string_view labels);

// Cuts the regions out of a line that has room for the cells too. Empty if it has none.
std::string take_regions(std::string& line);

}  // namespace kempe
