#include "kempe/core/argument_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kempe/core/words.hpp"

namespace kempe {

std::string line_words(const Geometry& geometry, const ArgumentLine& line) {
  if (!line.text.empty()) return line.text;
  const std::string then = line.then.empty() ? "a contradiction" : candidate_list(geometry, line.then, "or");
  if (line.supposed.empty()) return "So " + then + '.';
  return fmt::format("If {}, then {}.", candidate_list(geometry, line.supposed), then);
}

std::vector<NumberedLine> numbered_lines(const Geometry& geometry, const Argument& argument) {
  constexpr std::size_t kIndent = 4;
  const std::size_t width = std::to_string(argument.size()).size();
  std::vector<NumberedLine> lines;
  for (const ArgumentLine& line : argument) {
    const std::size_t nesting = std::max<std::size_t>(line.supposed.size(), 1) - 1;
    std::string words = line_words(geometry, line);
    const char* separator = " [";
    for (const long used : line.uses) {
      words.append(separator).append(std::to_string(used + 1));
      separator = ", ";
    }
    if (!line.uses.empty()) words += ']';
    lines.push_back({fmt::format("{:>{}})", lines.size() + 1, width + kIndent * nesting), std::move(words)});
  }
  return lines;
}

std::string argument_text(const Geometry& geometry, const Argument& argument) {
  std::string text;
  for (const auto& [label, words] : numbered_lines(geometry, argument))
    text.append("\n").append(label).append(" ").append(words);
  return text;
}

}  // namespace kempe
