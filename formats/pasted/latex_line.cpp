#include "kempe/formats/pasted/latex_line.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <vector>

#include "kempe/core/text.hpp"
#include "kempe/core/types.hpp"

namespace kempe {
namespace {

// These commands only draw or style. The second kind takes a colour or a span first, which goes with it.
constexpr auto kPlainCommands =
    std::to_array<std::string_view>({"", "hline", "toprule", "midrule", "bottomrule", "thickhline", "textbf", "textit",
                                     "texttt", "textsf", "mathbf", "emph", "bf", "bfseries", "it", "cdot", "quad"});
constexpr auto kCommandsWithSetting = std::to_array<std::string_view>({"cline", "color", "textcolor", "cellcolor"});

// Other commands stay, so that a cell whose meaning is not known makes an error.
std::string without_commands(std::string_view line) {
  constexpr std::size_t kLongestCommand = 60;
  std::string text;
  while (!line.empty()) {
    std::size_t length = 1;
    if (line.front() == '\\') {
      while (length < line.size() && std::isalpha(static_cast<unsigned char>(line[length])) != 0) ++length;
      const std::string_view name = line.substr(1, length - 1);
      if (name.empty()) length = std::min<std::size_t>(2, line.size());  // a space, or the end of the row
      const std::size_t close = line.substr(0, kLongestCommand).find('}', length);
      if (std::ranges::count(kCommandsWithSetting, name) > 0 && close != std::string_view::npos) {
        length = close + 1;
      } else if (std::ranges::count(kPlainCommands, name) == 0) {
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

bool is_mostly_cells(std::string_view row) {
  const std::vector<std::string_view> fields = split(row, ";");
  const auto is_cell = [](std::string_view field) { return trim(field).size() <= 1 || trim(field).starts_with('\\'); };
  return fields.size() >= 6 && std::ranges::count_if(fields, is_cell) + 1 >= std::ssize(fields);
}

}  // namespace kempe
