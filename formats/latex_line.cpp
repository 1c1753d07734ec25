#include "kempe/formats/latex_line.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "kempe/core/text.hpp"
#include "kempe/core/types.hpp"

namespace kempe {
namespace {

constexpr auto kRules = std::to_array<std::string_view>({"hline", "toprule", "midrule", "bottomrule", "thickhline"});
constexpr auto kStyles = std::to_array<std::string_view>(
    {"textbf", "textit", "texttt", "textsf", "mathbf", "emph", "bf", "bfseries", "it", "cdot", "quad"});

// Other commands stay, so that a cell whose meaning is not known makes an error.
std::string without_commands(std::string_view line) {
  std::string text;
  while (!line.empty()) {
    std::size_t length = 1;
    if (line.front() == '\\') {
      while (length < line.size() && std::isalpha(static_cast<unsigned char>(line[length])) != 0) ++length;
      const std::string_view name = line.substr(1, length - 1);
      if (name.empty()) length = std::min<std::size_t>(2, line.size());  // a space, or the end of the row
      if (!name.empty() && std::ranges::count(kRules, name) + std::ranges::count(kStyles, name) == 0) {
        text += line.substr(0, length);
      }
    } else if (std::string_view("{}$~").find(line.front()) == std::string_view::npos) {
      text += line.front();
    }
    line.remove_prefix(length);
  }
  return text;
}

}  // namespace

std::optional<std::string> from_latex(std::string_view line) {
  line = trim(line);
  if (line.starts_with('|') && line.ends_with("|.") && std::ranges::count(line, '|') == 10) {
    std::string row(line.substr(1, line.size() - 3));
    std::ranges::replace(row, '|', ';');
    return row;
  }
  const auto fields = std::ranges::count(line, '&') + 1;
  if (fields > kMaxSize || (fields < kMinSize && !line.starts_with('\\'))) return std::nullopt;
  std::string row = without_commands(line);
  if (fields < kMinSize) return trim(row).empty() ? std::optional<std::string>("====") : std::nullopt;
  const auto is_short = [](std::string_view field) { return trim(field).size() < 10; };
  const bool has_row_end = line.find("\\\\") != std::string_view::npos;
  if (!has_row_end && !std::ranges::all_of(split(row, "&"), is_short)) return std::nullopt;
  std::ranges::replace(row, '&', ';');
  return row;
}

}  // namespace kempe
