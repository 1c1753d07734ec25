#pragma once

// Puzzle files for tests of the reader.

#include <cstddef>
#include <string>
#include <vector>

namespace kempe::test {

// Each puzzle as its line, a jigsaw with its regions, and each error as "LINE: CAUSE".
std::vector<std::string> read_all(const std::string& text, const std::string& geometry = "classic",
                                  const std::string& alphabet = "");

std::string rows(const std::string& cells, std::size_t size, const std::string& end, const std::string& between = "");
std::string with_blank(std::string cells, char blank);
// Each line through a format of fmt, with {0} for its text, {1} for its number from 1, {2} from 0, and {3} for a
// letter.
std::string each_line(const std::string& text, const std::string& format);
// Each figure through a format of fmt, and each dot as `blank`.
std::string each_cell(const std::string& text, const std::string& format, const std::string& blank);

}  // namespace kempe::test
