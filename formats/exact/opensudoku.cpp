#include "kempe/formats/exact/opensudoku.hpp"

#include <fmt/core.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {
namespace {

EmbeddedPuzzle game_of(std::string_view data, long line) {
  constexpr std::string_view kVersion = "version: ";
  constexpr std::size_t kCells = 81;
  if (!data.starts_with(kVersion)) return {line, std::string(data)};
  const std::string lines = replaced(replaced(data, "&#10;", "\n"), "&#xA;", "\n");
  const std::vector<std::string_view> fields = tokens(std::string_view(lines).substr(kVersion.size()), "\n |");
  const int version = fields.empty() ? 0 : parse_int(fields.front()).value_or(0);
  if (version < 1 || version > 4) return {line, {}, "only versions 1 to 4 of OpenSudoku's saved games can be read"};
  const std::size_t width = version == 4 ? 4 : 3;  // version 4 has two kinds of notes
  if (fields.size() != 1 + kCells * width) {
    return {line, {}, fmt::format("the saved game has {} fields, expected {}", fields.size() - 1, kCells * width)};
  }
  std::string cells;
  for (std::size_t at = 1; at < fields.size(); at += width) {
    if (fields[at] != "0" && fields[at + width - 1] == "1") cells += '+';
    cells += fields[at];
  }
  return {line, cells};
}

}  // namespace

std::vector<EmbeddedPuzzle> opensudoku_games(std::string_view text, long line) {
  constexpr std::string_view kName = "data=";
  std::vector<EmbeddedPuzzle> games;
  if (!text.starts_with(kName) && text.find("<game") == std::string_view::npos) return games;
  for (std::size_t at = 0; (at = text.find(kName)) != std::string_view::npos;) {
    text.remove_prefix(at + kName.size());
    if (!text.starts_with('"') && !text.starts_with('\'')) continue;
    const std::size_t end = text.find(text.front(), 1);
    if (end == std::string_view::npos) {
      games.push_back({line, {}, "the game's data does not end on its line"});
      break;
    }
    games.push_back(game_of(text.substr(1, end - 1), line));
    text.remove_prefix(end + 1);
  }
  return games;
}

}  // namespace kempe
