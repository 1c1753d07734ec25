#include "kempe/core/argument.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace kempe {

std::string argument_text(const Argument& argument) {
  std::string text;
  const std::size_t width = std::to_string(argument.size()).size();
  int number = 0;
  for (const ArgumentLine& line : argument) {
    if (!text.empty()) text += '\n';
    const std::size_t nesting = std::max<std::size_t>(line.supposed.size(), 1) - 1;
    text += fmt::format("{:>{}}) {}", ++number, width + 4 * nesting, line.text);
    const char* separator = " [";
    for (const int used : line.uses) {
      text.append(separator).append(std::to_string(used + 1));
      separator = ", ";
    }
    if (!line.uses.empty()) text += ']';
  }
  return text;
}

}  // namespace kempe
