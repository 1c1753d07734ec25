#include "kempe/formats/exact/opensudoku.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "kempe/core/text.hpp"

namespace kempe {
namespace {

constexpr std::string_view kGameTag = "<game";

EmbeddedPuzzle game_of(std::string_view data, long line) {
  constexpr std::string_view kVersion = "version: ";
  constexpr std::size_t kCells = 81;
  if (!data.starts_with(kVersion)) return {line, std::string(data)};
  const std::vector<std::string_view> fields = tokens(data.substr(kVersion.size()), "\n |");
  const int version = fields.empty() ? 0 : parse_int(fields.front()).value_or(0);
  if (version < 1 || version > 5) return {line, {}, "only versions 1 to 5 of OpenSudoku's saved games can be read"};
  const std::size_t width = std::max(version, 3);  // version 4 adds a second kind of notes, and 5 a colour
  if (fields.size() != 1 + kCells * width) {
    return {line, {}, fmt::format("the saved game has {} fields, expected {}", fields.size() - 1, kCells * width)};
  }
  std::string cells;
  for (std::size_t at = 1; at < fields.size(); at += width) {
    if (fields[at].size() != 1)
      return {line, {}, fmt::format("the saved game has '{}' for a digit", excerpt(fields[at]))};
    if (fields[at] != "0" && fields[at + width - 1] == "1") cells += '+';
    cells += fields[at];
  }
  return {line, cells};
}

// Parses the tag that starts the text, and returns whether it is whole and well-formed.
bool parse_tag(std::string_view text, pugi::xml_document& document) {
  constexpr int kMostTries = 64;  // a value may hold '>' too
  std::size_t end = 0;
  for (int tries = 0; tries < kMostTries && (end = text.find('>', end + 1)) != std::string_view::npos; ++tries) {
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), end + 1, pugi::parse_default, pugi::encoding_utf8);
    // An element whose end tag is still to come is an error, but pugixml keeps what it parsed before one.
    if (result.status == pugi::status_ok || result.status == pugi::status_end_element_mismatch) return true;
  }
  return false;
}

}  // namespace

std::vector<EmbeddedPuzzle> opensudoku_games(std::string_view text, long line) {
  std::vector<EmbeddedPuzzle> games;
  for (std::size_t start = text.find(kGameTag), next = 0; start != std::string_view::npos; start = next) {
    next = text.find(kGameTag, start + 1);
    const std::string_view tag = text.substr(start, next - start);
    pugi::xml_document document;
    if (parse_tag(tag, document)) {
      for (const pugi::xml_attribute attribute : document.first_child().attributes()) {
        const std::string_view name = attribute.name();
        if (name == "data" || name == "cells_data") games.push_back(game_of(attribute.value(), line));
      }
    } else if (tag.find("data=") != std::string_view::npos) {
      games.push_back({line, {}, "the game's tag is not closed, or is not well-formed XML"});
    }
  }
  return games;
}

bool ends_within_game(std::string_view text) {
  if (text.find(kGameTag) == std::string_view::npos) return false;
  pugi::xml_document document;
  return !parse_tag(text.substr(text.rfind(kGameTag)), document);
}

std::string opensudoku_line(const std::string& cells) {
  pugi::xml_document document;
  pugi::xml_node game = document.append_child("game");
  game.append_attribute("data") = cells.c_str();
  std::ostringstream line;
  game.print(line, "  ", pugi::format_indent, pugi::encoding_utf8, /*depth=*/1);
  return line.str();
}

}  // namespace kempe
