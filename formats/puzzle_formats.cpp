#include "kempe/formats/puzzle_formats.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/formats/exact/constraint_json.hpp"
#include "kempe/formats/exact/dimacs_graph.hpp"
#include "kempe/formats/exact/fpuzzles_writer.hpp"
#include "kempe/formats/exact/iss_writer.hpp"
#include "kempe/formats/exact/library_line.hpp"
#include "kempe/formats/exact/marks_line.hpp"
#include "kempe/formats/exact/opensudoku.hpp"
#include "kempe/formats/exact/region_labels.hpp"
#include "kempe/formats/exact/sdk.hpp"
#include "kempe/formats/exact/tight_grid.hpp"
#include "kempe/formats/puzzle_writer.hpp"

namespace kempe {
namespace {

using Holds = PuzzleFormat::Holds;
using Regions = PuzzleFormat::Regions;

const Position& square(const Position& position) {
  if (position.geometry().is_square()) return position;
  throw InputError("this format holds only square grids; write a samurai, a map or a graph --to json");
}

// In a large grid 0 could be a digit.
std::string zero_line(const Position& position) {
  std::string line = cells_line(position.givens());
  if (position.geometry().size() <= 9) std::ranges::replace(line, '.', '0');
  return line;
}

std::string nine_line(const Position& position) {
  if (position.geometry().size() != 9) throw InputError("this format holds only 9x9 grids");
  // It is for another program, which cannot be told of other houses.
  if (!is_implied(position.geometry(), false)) {
    throw InputError(fmt::format("this format holds only classic puzzles, and not the geometry '{}'",
                                 excerpt(position.geometry().name())));
  }
  return zero_line(position);
}

std::string numbers(const Position& position, std::string_view between_rows) {
  const Geometry& geometry = square(position).geometry();
  std::string text;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (cell > 0) text += geometry.column_of(cell) == 0 ? between_rows : ",";
    text += std::to_string(position.givens()[cell] + 1);
  }
  return text;
}

std::string line(const Position& position) { return position_line(position) + '\n'; }
std::string library(const Position& position) { return library_line(position) + '\n'; }
std::string grid(const Position& position) { return digit_grid(position.geometry(), position.filling()); }
std::string marks(const Position& position) { return marks_line(position) + '\n'; }
std::string sdm(const Position& position) { return zero_line(position) + '\n'; }
std::string csv(const Position& position) { return numbers(position, "\n") + '\n'; }
std::string json(const Position& position) { return "[[" + numbers(position, "],[") + "]]\n"; }
std::string game(const Position& position) { return opensudoku_line(nine_line(position)); }
std::string link(const Position& position) {
  return "https://www.sudokuwiki.org/sudoku.htm?bd=" + nine_line(position) + '\n';
}
std::string ss(const Position& position) {
  return tight_grid(cells_line(square(position).givens()), position.geometry().size(), position.geometry().blocks());
}

std::string sdk(const Position& position) { return sdk_text(square(position)); }

constexpr auto kFormats = std::to_array<PuzzleFormat>({
    {"line", Holds::kAll, Regions::kAfter, line},
    {"grid", Holds::kDigits, Regions::kBelow, grid, true},
    {"library", Holds::kAll, Regions::kAfter, library},
    {"hodoku", Holds::kAll, Regions::kAfter, library},
    {"marks", Holds::kCandidates, Regions::kBelow, candidate_grid, true},
    {"marks-line", Holds::kCandidates, Regions::kAfter, marks},
    {"sdm", Holds::kGivens, Regions::kAfter, sdm},
    {"sdk", Holds::kGivensAndPlaced, Regions::kBelow, sdk, true},
    {"ss", Holds::kGivens, Regions::kBelow, ss, true},
    {"csv", Holds::kGivens, Regions::kBelow, csv, true},
    {"json", Holds::kGivens, Regions::kNowhere, json},
    {"opensudoku", Holds::kGivens, Regions::kNowhere, game, false, kOpenSudokuHead, kOpenSudokuFoot},
    {"link", Holds::kGivens, Regions::kNowhere, link},
    {"puzzle-json", Holds::kAll, Regions::kNowhere, position_text, false, {}, {}, true},
    {"iss", Holds::kPuzzle, Regions::kNowhere, iss_line, true, {}, {}, true},
    {"f-puzzles", Holds::kPuzzle, Regions::kNowhere, fpuzzles_line, false, {}, {}, true},
    {"dimacs", Holds::kPuzzle, Regions::kNowhere, dimacs_graph_text, true, {}, {}, true},
});

}  // namespace

Json position_json(const Position& position) {
  Json json;
  json["puzzle"] = position_line(position);
  write_geometry(json, position.geometry());
  return json;
}

std::string position_text(const Position& position) { return json_line(position_json(position)); }

std::span<const PuzzleFormat> puzzle_formats() { return kFormats; }

const PuzzleFormat& puzzle_format(std::string_view name) {
  const auto* const found = std::ranges::find(kFormats, name, &PuzzleFormat::name);
  if (found == kFormats.end()) throw InputError(fmt::format("unknown format '{}'", excerpt(name)));
  return *found;
}

const PuzzleFormat& format_for(const PuzzleFormat& format, const Geometry& geometry) {
  return format.name == "json" && !geometry.is_plain() ? puzzle_format("puzzle-json") : format;
}

std::string with_own_regions(const PuzzleFormat& format, const Position& position) {
  std::string text = format.write(position);
  const std::string regions = regions_of(position.geometry());
  if (regions.empty() || format.states_geometry) return text;
  if (format.regions == Regions::kNowhere) throw InputError("this format has no room for the regions of a jigsaw");
  if (format.regions == Regions::kAfter) return text.insert(text.size() - 1, ' ' + regions);
  return text + '\n' + tight_grid(regions, position.geometry().size());
}

bool is_implied(const Geometry& geometry, bool has_regions) {
  if (geometry.name().find('+') != std::string::npos) return false;
  return geometry.blocks().rows == squarest_divisor(geometry.size()) || (has_regions && !regions_of(geometry).empty());
}

std::string loss_in(const PuzzleFormat& format, const Position& position) {
  if (format.holds == Holds::kAll) return {};
  const bool has_placed = position.filling() != position.givens();
  const bool has_deleted = !position.deleted().empty();
  if (format.holds == Holds::kPuzzle)
    return position == position.start() ? "" : "this format holds the puzzle, and no progress";
  if (format.holds == Holds::kCandidates) return has_placed ? "pencil marks show placed digits as givens" : "";
  if (format.holds == Holds::kGivensAndPlaced) return has_deleted ? "this format holds no deleted candidates" : "";
  if (!has_placed && !has_deleted) return {};
  return format.holds == Holds::kDigits ? "a grid holds no deleted candidates, and shows placed digits as givens"
                                        : "this format holds only givens, and no placed digits or deleted candidates";
}

}  // namespace kempe
