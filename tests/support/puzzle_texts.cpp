#include "support/puzzle_texts.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "kempe/formats/exact/region_labels.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "support/files.hpp"

namespace kempe::test {

std::vector<std::string> read_all(const std::string& text, const std::string& geometry, const std::string& alphabet) {
  std::istringstream stream(text);
  PuzzleReader reader(stream, GeometrySpec(geometry), alphabet.empty() ? Alphabet() : Alphabet(alphabet));
  std::vector<std::string> entries;
  while (const auto entry = reader.next()) {
    if (!entry->position) {
      entries.push_back(fmt::format("{}: {}", entry->line, entry->error));
      continue;
    }
    const std::string regions = regions_of(entry->position->geometry());
    entries.push_back(position_line(*entry->position) + (regions.empty() ? "" : ' ' + regions));
  }
  return entries;
}

std::string rows(const std::string& cells, std::size_t size, const std::string& end, const std::string& between) {
  std::string text;
  for (std::size_t i = 0; i < cells.size(); ++i) text += cells[i] + ((i + 1) % size == 0 ? end : between);
  return text;
}

std::string with_blank(std::string cells, char blank) {
  std::replace(cells.begin(), cells.end(), '.', blank);
  return cells;
}

std::string each_line(const std::string& text, const std::string& format) {
  std::string result;
  int index = 0;
  for (const std::string& line : lines_of(text)) {
    if (line.starts_with("+-")) {
      result += line;
    } else {
      result += fmt::format(fmt::runtime(format), line, index + 1, index, static_cast<char>('A' + index));
      ++index;
    }
    result += '\n';
  }
  return result;
}

std::string each_cell(const std::string& text, const std::string& format, const std::string& blank) {
  std::string result;
  for (const char symbol : text) {
    const bool is_figure = symbol >= '1' && symbol <= '9';
    result += is_figure ? fmt::format(fmt::runtime(format), symbol) : symbol == '.' ? blank : std::string(1, symbol);
  }
  return result;
}

}  // namespace kempe::test
