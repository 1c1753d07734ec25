#include "kempe/formats/exact/ksudoku.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pugixml.hpp>

#include "kempe/core/text.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

using Cliques = std::vector<std::vector<Cell>>;

// Everything here throws InputError.
InputError ksudoku_fault(std::string_view cause) { return InputError{fmt::format("KSudoku's {}", cause)}; }

int ksudoku_number(std::string_view text, int limit) {
  const int number = parse_int(text).value_or(limit);
  if (number >= limit) throw ksudoku_fault(fmt::format("'{}' is not a number below {}", excerpt(text), limit));
  return number;
}

// Returns whether the grid has blocks.
bool check_graph(pugi::xml_node graph, int size) {
  const std::string_view type = graph.attribute("type").value();
  if (type == "sudoku" && !graph.first_child()) return true;
  const std::string_view kind = graph.attribute("specific-type").value();
  const std::string name = excerpt(graph.attribute("name").as_string(graph.attribute("specific-type").value()));
  if (kind == "KillerSudoku" || kind == "Mathdoku" || !graph.child("cage").empty()) {
    throw ksudoku_fault(fmt::format("'{}' has cages, which are not read", name));
  }
  const pugi::xml_node groups = graph.child("sudokugroups");
  const bool is_square = graph.attribute("sizeX").as_int() == size && graph.attribute("sizeY").as_int() == size &&
                         graph.attribute("sizeZ").as_int() == 1;
  const auto is_known = [&](pugi::xml_node part) {
    return part == groups || std::string_view(part.name()) == "clique";
  };
  if (type != "custom" || !is_square || groups.empty() || groups.attribute("at").as_int() != 0 ||
      !std::all_of(graph.begin(), graph.end(), is_known)) {
    throw ksudoku_fault(fmt::format("'{}' is not one square grid, and is not read", name));
  }
  return groups.attribute("withblocks").as_int(1) == 1;
}

Cliques cliques_of(pugi::xml_node graph, int size) {
  Cliques cliques;
  for (const pugi::xml_node clique : graph.children("clique")) {
    std::vector<Cell>& cells = cliques.emplace_back();
    for (const std::string_view word : tokens(clique.child_value(), " \t\n")) {
      cells.push_back(ksudoku_number(word, size * size));
    }
    std::ranges::sort(cells);
  }
  return cliques;
}

// Empty unless the cliques part the grid.
std::string clique_labels(const Cliques& cliques, int size) {
  if (std::ssize(cliques) != size) return {};
  std::string labels(size * size, '.');
  for (int region = 0; region < size; ++region) {
    if (std::ssize(cliques[region]) != size) return {};
    for (const Cell cell : cliques[region]) labels[cell] = symbol_of(region);
  }
  return labels.find('.') == std::string::npos ? labels : "";
}

// As extras of a spec.
std::string extra_houses(const Cliques& cliques, int size) {
  Cliques diagonals(2);
  for (int row = 0; row < size; ++row) {
    diagonals[0].push_back(row * size + row);
    diagonals[1].push_back(row * size + size - 1 - row);
  }
  if (std::ranges::is_permutation(cliques, diagonals)) return "+diagonals";
  std::vector<std::string> houses;
  for (const std::vector<Cell>& cells : cliques) {
    std::string& house = houses.emplace_back();
    for (const Cell cell : cells)
      house += fmt::format("{}r{}c{}", house.empty() ? "" : ",", cell / size + 1, cell % size + 1);
  }
  return houses.empty() ? "" : fmt::format("+houses:{}", fmt::join(houses, ";"));
}

std::vector<SavedCell> ksudoku_cells(pugi::xml_node game, int size) {
  const std::string_view values = trim(game.child("puzzle").child_value("values"));
  if (std::ssize(values) != size * size) {
    throw ksudoku_fault(fmt::format("values are {}, expected {}", values.size(), size * size));
  }
  std::vector<SavedCell> cells;
  for (const char& symbol : values) {
    if (symbol != '_' && (symbol < 'a' || symbol > 'a' + size)) {
      throw ksudoku_fault(
          fmt::format("values have '{}', which is no digit of this grid", excerpt(first_sign(&symbol))));
    }
    cells.push_back({symbol == '_' ? kBlank : symbol - 'b', true});
  }
  // An event replaces all that its cell held. One with markers has no value.
  for (const pugi::xpath_node found : game.select_nodes("history//simple-event")) {
    const pugi::xml_node event = found.node();
    cells[ksudoku_number(event.attribute("index").value(), size * size)] = {
        ksudoku_number(event.attribute("value").as_string("0"), size + 1) - 1, event.attribute("given").as_bool()};
  }
  return cells;
}

EmbeddedPuzzle ksudoku_game(pugi::xml_node game, long line) {
  constexpr int kLargestOrder = 25;
  const pugi::xml_node graph = game.child("puzzle").child("graph");
  const int size = graph.attribute("order").as_int();
  if (graph.empty()) throw ksudoku_fault("game has no graph");
  const bool has_blocks = check_graph(graph, size);
  if (size < kMinSize || size > kLargestOrder || (has_blocks && !exact_root(size))) {
    throw ksudoku_fault(fmt::format("order '{}' is not read", excerpt(graph.attribute("order").value())));
  }
  const Cliques cliques = cliques_of(graph, size);
  EmbeddedPuzzle puzzle{line, saved_text(ksudoku_cells(game, size))};
  if (!has_blocks) puzzle.regions = clique_labels(cliques, size);
  if (puzzle.regions.empty()) puzzle.geometry = (has_blocks ? "classic" : "latin") + extra_houses(cliques, size);
  return puzzle;
}

}  // namespace

std::optional<Document> read_ksudoku(const LinesAhead& lines) {
  constexpr std::size_t kLargestFile = 1 << 24;
  const Line& first = *lines(0);
  if (!trim(first.text).starts_with('<') || first.text.find("<ksudoku") == std::string::npos) return std::nullopt;
  Document read;
  std::string text;
  for (bool is_closed = false; !is_closed && text.size() < kLargestFile && lines(read.lines) != nullptr;) {
    const std::string& more = lines(read.lines++)->text;
    text.append(more).append("\n");
    is_closed = more.find("</ksudoku") != std::string::npos;
  }
  try {
    pugi::xml_document document;
    if (!document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8)) {
      throw ksudoku_fault("file is not closed, or is not well-formed XML");
    }
    for (const pugi::xpath_node game : document.select_nodes("/ksudoku/game")) {
      read.puzzles.push_back(ksudoku_game(game.node(), first.number));
    }
    if (read.puzzles.empty()) throw ksudoku_fault("file holds no game");
  } catch (const InputError& error) {
    read.puzzles.push_back({first.number, {}, error.what()});
  }
  return read;
}

}  // namespace kempe
