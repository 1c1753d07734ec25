#pragma once

// A person's play: getting puzzles onto a board, making moves, and finding the first mistake.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kempe/core/deadline.hpp"
#include "kempe/service/input.hpp"
#include "kempe/solver/outcome.hpp"
#include "kempe/solver/play.hpp"

namespace kempe::service {

struct ReadRequest {
  std::string text;
  Notation notation;
  std::size_t most = 500;
};

struct ReadResult {
  std::vector<PuzzleEntry> puzzles;  // each split into puzzle and progress, and with its alphabet if it was relabelled
  bool more = false;
};

// Throws InputError for the notation, and TimedOut. A puzzle that cannot be read has its error in its entry.
ReadResult read(const ReadRequest& request, const Deadline& deadline = {});
std::string to_json(const ReadResult& result);

struct PlayRequest {
  std::string puzzle;
  GeometryChoice geometry;
  std::vector<std::string> moves;  // as Play::make takes them
};

// Throws InputError.
Play play(const PlayRequest& request);

struct MistakeResult {
  Status status = Status::kOpen;    // of the puzzle before any move; or kMultiple or kNone
  std::optional<std::string> move;  // the first after which no solution is left
  std::string reason;               // why the puzzle has none
};

// Throws TimedOut.
MistakeResult first_mistake(const Play& game, const Deadline& deadline = {});
std::string to_json(const MistakeResult& result);

}  // namespace kempe::service
