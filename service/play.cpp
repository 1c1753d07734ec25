#include "kempe/service/play.hpp"

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/service/json_parts.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe::service {
namespace {

// The alphabets that a text may have without naming one, after that of the output.
std::vector<std::string> usual_alphabets(int size) {
  constexpr int kLetters = 26;
  std::vector<std::string> alphabets = {fmt::format("1-{}", symbol_of(size - 1)),
                                        fmt::format("0-{}", symbol_of(size - 2))};
  if (size <= kLetters) alphabets.push_back(fmt::format("A-{}", static_cast<char>('A' + size - 1)));
  return alphabets;
}

// Takes those out of `unknown` that the text also gives in this alphabet, and returns them.
std::vector<PuzzleEntry*> written_in(const std::string& alphabet, const ReadRequest& request,
                                     std::vector<PuzzleEntry*>& unknown, const Deadline& deadline) {
  std::istringstream stream(request.text);
  PuzzleReader reader = puzzles_in(stream, {request.notation.geometry, alphabet});
  std::vector<PuzzleEntry*> found;
  while (!unknown.empty()) {
    deadline.throw_if_passed();
    const std::optional<PuzzleEntry> again = reader.next();
    if (!again || again->line > unknown.back()->line) break;
    const auto same = std::ranges::find_if(unknown, [&](const PuzzleEntry* puzzle) {
      return puzzle->line == again->line && again->position &&
             position_line(*again->position) == position_line(puzzle->position.value());
    });
    if (same == unknown.end()) continue;
    found.push_back(*same);
    unknown.erase(same);
  }
  return found;
}

// Spares the usual list of one-line puzzles a second reading.
bool spells_out(std::string_view line, const Position& position) {
  std::string givens = cells_line(position.givens());
  if (line.find(givens) != std::string_view::npos) return true;
  std::ranges::replace(givens, '.', '0');
  return line.find(givens) != std::string_view::npos;
}

// A puzzle's alphabet is the first in which the text gives that same puzzle.
void find_alphabets(const ReadRequest& request, std::vector<PuzzleEntry>& puzzles, const Deadline& deadline) {
  std::map<int, std::vector<PuzzleEntry*>> by_size;
  const std::vector<std::string_view> lines = split(request.text, "\n");
  for (PuzzleEntry& puzzle : puzzles) {
    const std::optional<Position>& position = puzzle.position;
    const long line = puzzle.line;
    if (!position || (line >= 1 && line <= std::ssize(lines) && spells_out(lines[line - 1], *position))) continue;
    by_size[position->geometry().size()].push_back(&puzzle);
  }
  for (auto& [size, unknown] : by_size) {
    std::vector<std::string> alphabets = usual_alphabets(size);
    if (!request.notation.alphabet.empty()) alphabets = {alphabets.front(), request.notation.alphabet};
    for (const std::string& alphabet : alphabets) {
      for (PuzzleEntry* puzzle : written_in(alphabet, request, unknown, deadline)) {
        if (alphabet != alphabets.front()) puzzle->alphabet = alphabet;
      }
    }
  }
}

}  // namespace

ReadResult read(const ReadRequest& request, const Deadline& deadline) {
  std::istringstream stream(request.text);
  PuzzleReader reader = puzzles_in(stream, request.notation);
  ReadResult result;
  std::optional<PuzzleEntry> next = reader.next();
  for (; next && result.puzzles.size() < request.most; next = reader.next()) result.puzzles.push_back(std::move(*next));
  result.more = next.has_value();
  find_alphabets(request, result.puzzles, deadline);
  for (PuzzleEntry& puzzle : result.puzzles) {
    if (puzzle.position) puzzle.position = split_puzzle(std::move(*puzzle.position), deadline);
  }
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
    if (!entry.warning.empty()) puzzle["warning"] = entry.warning;
    if (!entry.alphabet.empty()) puzzle["alphabet"] = entry.alphabet;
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
