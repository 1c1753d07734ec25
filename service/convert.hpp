#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "kempe/core/deadline.hpp"
#include "kempe/formats/puzzle_formats.hpp"
#include "kempe/service/input.hpp"

namespace kempe::service {

struct ConvertRequest {
  std::string format;       // may be empty with `canonical`, for "line"
  bool canonical = false;   // one form for all relabellings and symmetries
  GeometryChoice geometry;  // with which the puzzles were read
};

// A position in some format.
struct Written {
  Position puzzle;
  std::string_view format;
  std::optional<std::string> text;  // none if time ran out
  std::string_view head;            // what a file of any number of puzzles has before them,
  std::string_view foot;            // and after
  std::string loss;                 // words for what the format does not keep
  bool needs_geometry = false;      // the text is this puzzle only under the geometry of the request
};

// These throw InputError.
const PuzzleFormat& format_of(const ConvertRequest& request);
Written convert(const Position& position, const ConvertRequest& request, const Deadline& deadline = {});

// Its text is a whole file.
std::string to_json(const Written& result);

}  // namespace kempe::service
