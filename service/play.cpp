#include "kempe/service/play.hpp"

#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/service/json_parts.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe::service {

ReadResult read(const ReadRequest& request, const Deadline& deadline) {
  std::istringstream stream(request.text);
  PuzzleReader reader = puzzles_in(stream, request.notation);
  ReadResult result;
  std::optional<PuzzleEntry> entry = reader.next();
  for (; entry && result.puzzles.size() < request.most; entry = reader.next()) {
    if (entry->position) entry->position = split_puzzle(*entry->position, deadline);
    result.puzzles.push_back(std::move(*entry));
  }
  result.more = entry.has_value();
  return result;
}

std::string to_json(const ReadResult& result) {
  Json json;
  Json& puzzles = json["puzzles"] = Json::array();
  for (const PuzzleEntry& entry : result.puzzles) {
    Json& puzzle = puzzles.emplace_back();
    if (entry.position) {
      puzzle = position_json(*entry.position);
    } else {
      puzzle["error"] = entry.error;
    }
    puzzle["line"] = entry.line;
  }
  json["more"] = result.more;
  return json_line(json);
}

Play play(const PlayRequest& request) {
  Play game(read_puzzle(request.puzzle, {request.geometry}));
  for (const std::string& move : request.moves) {
    try {
      game.make(move);
    } catch (const InputError& error) {
      throw InputError(fmt::format("the move '{}': {}", excerpt(move), error.what()));
    }
  }
  return game;
}

MistakeResult first_mistake(const Play& game, const Deadline& deadline) {
  const long solutions = count_solutions(game.start(), 2, Engine::kAutomatic, deadline).count;
  if (solutions == 0) return {Status::kNone, std::nullopt, explain_no_solution(game.start(), deadline)};
  MistakeResult result{solutions == 1 ? Status::kOpen : Status::kMultiple};
  if (const std::optional<Play::Move> move = game.first_mistake(deadline)) result.move = game.name_of(*move);
  return result;
}

std::string to_json(const MistakeResult& result) {
  Json json;
  json["status"] = status_name(result.status);
  json["move"] = result.move ? Json(*result.move) : Json();
  if (result.status == Status::kNone) json["reason"] = result.reason;
  return json_line(json);
}

}  // namespace kempe::service
