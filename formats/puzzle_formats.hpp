#pragma once

// The formats that `convert` writes. PuzzleReader reads each of them back.

#include <span>
#include <string>
#include <string_view>

#include "kempe/core/position.hpp"
#include "kempe/formats/text/json.hpp"

namespace kempe {

struct PuzzleFormat {
  // What it keeps of a position.
  enum class Holds { kAll, kGivens, kGivensAndPlaced, kDigits, kCandidates, kPuzzle };
  // Where the regions of a jigsaw go.
  enum class Regions { kNowhere, kAfter, kBelow };

  std::string_view name;
  Holds holds;
  Regions regions;
  // Ends with a line break. Throws InputError for a grid that the format has no room for.
  std::string (*write)(const Position& position);
  bool is_drawn = false;  // on several lines
  std::string_view head;  // of the file
  std::string_view foot;
  bool states_geometry = false;  // whatever it writes has the puzzle's houses and constraints
};

// An object with `puzzle`, `geometry` and any `constraints`, which read back as the position.
Json position_json(const Position& position);
// The same as a line of text.
std::string position_text(const Position& position);

std::span<const PuzzleFormat> puzzle_formats();
// Throws InputError.
const PuzzleFormat& puzzle_format(std::string_view name);

// The position, followed by its regions if it is a jigsaw and the format has room for them.
std::string with_own_regions(const PuzzleFormat& format, const Position& position);
// The format, or for `json` and a puzzle that goes beyond houses, the one that writes our own object.
const PuzzleFormat& format_for(const PuzzleFormat& format, const Geometry& geometry);
// Words for what the format does not keep of this position, or nothing.
std::string loss_in(const PuzzleFormat& format, const Position& position);
// Whether a reader that is given no geometry finds this one from the cells, or from them and the regions.
bool is_implied(const Geometry& geometry, bool has_regions);

}  // namespace kempe
