// convert and encode.

#include <nlohmann/json.hpp>

#include "kempe/app/batch.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/encodings/clauses.hpp"
#include "kempe/formats/library_line.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/step_json.hpp"

namespace kempe {
namespace {

Report written(const Options& options, const Position& position, std::string text, std::string warning = {}) {
  if (options.json) text = json_line({{"puzzle", position_line(position)}, {"format", options.format}, {"text", text}});
  return {std::move(text), Exit::kYes, std::move(warning)};
}

Report converted(const Options& options, const Position& position) {
  if (options.format == "line") return written(options, position, position_line(position) + '\n');
  if (options.format == "grid") {
    const bool loses = position.filling() != position.givens() || !position.deleted().empty();
    return written(options, position, digit_grid(position.geometry(), position.filling()),
                   loses ? "a grid holds no deleted candidates, and shows placed digits as givens" : "");
  }
  return written(options, position,
                 options.format == "marks" ? candidate_grid(position) : library_line(position) + '\n');
}

}  // namespace

Exit run_convert(const Options& options) {
  const bool is_drawn = options.format == "grid" || options.format == "marks";
  return run_puzzles(options, is_drawn ? Layout::kParagraphs : Layout::kData,
                     [&](const Position& position) { return converted(options, position); });
}

Exit run_encode(const Options& options) {
  return run_puzzles(options, Layout::kParagraphs, [&](const Position& position) {
    return written(options, position, options.format == "dimacs" ? to_dimacs(position) : to_smtlib(position));
  });
}

}  // namespace kempe
