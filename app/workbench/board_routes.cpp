// The routes that get a puzzle onto the board, and show and judge what is on it.

#include <random>
#include <sstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/app/claim_text.hpp"
#include "kempe/app/rater.hpp"
#include "kempe/app/workbench/call.hpp"
#include "kempe/app/workbench/play.hpp"
#include "kempe/app/workbench/routes.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/generator/generator.hpp"
#include "kempe/picture/board.hpp"
#include "kempe/picture/key.hpp"
#include "kempe/picture/picture.hpp"
#include "kempe/picture/style.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe::workbench {
namespace {

constexpr std::size_t kMostPuzzles = 500;
constexpr long kLargestSeed = 999'999'999'999;  // exact in a JSON reader that has only doubles

Json cells_json(const Position& position) {
  const Geometry& geometry = position.geometry();
  const Position unstruck(position.shared_geometry(), position.filling());
  Json cells = Json::array();
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    const DigitSet possible = unstruck.candidates(cell) & position.starting_marks(cell);
    cells.push_back({{"name", cell_name(geometry, cell)},
                     {"digit", position.filling()[cell] + 1},
                     {"given", position.is_given(cell)},
                     {"candidates", digits_json(position.candidates(cell))},
                     {"struck", digits_json(possible - position.candidates(cell))}});
  }
  return cells;
}

Json houses_json(const Geometry& geometry) {
  Json houses = Json::array();
  for (House house = 0; house < geometry.house_count(); ++house) {
    houses.push_back({{"name", house_name(geometry, house)}, {"cells", cell_names(geometry, geometry.cells(house))}});
  }
  return houses;
}

// Where each candidate lies, in cell widths from its cell's corner.
Json spots_json(const Geometry& geometry) {
  const PictureBoard board(geometry);
  Json spots = Json::array();
  for (const Digit digit : geometry.digits()) {
    const Point spot = board.centre(Candidate{0, digit}) * (1 / board.cell_side());
    spots.push_back({spot.x, spot.y});
  }
  return spots;
}

Step step_of(const Call& call, const Geometry& geometry) {
  const Json* step = call.find("step");
  if (step != nullptr && !step->is_object()) throw InputError("`step` must be an object");
  return step == nullptr ? Step() : read_step(geometry, *step);
}

// Apart from the picture, so that the board keeps its size from step to step.
std::string key_of(const Position& position, const Step& step) {
  constexpr double kWidth = 370;
  Scene scene = scene_of(position, step);
  scene.needs_marks = true;
  PictureColumn key(kWidth);
  key.add_key(position.geometry(), scene);
  return svg_element(kWidth, key.height(), Theme::kPage, "The signs on the board", key.canvas().shapes());
}

std::string picture_of(const Call& call, const Position& position, const Step& step) {
  const Geometry& geometry = position.geometry();
  const bool has_candidates = call.flag("candidates", true);
  PictureOptions options{.theme = Theme::kPage, .targets = true, .highlight = call.digits("highlight", geometry)};
  options.marks = call.find("step") == nullptr ? Marks::kCited : Marks::kAuto;
  if (has_candidates) options.marks = Marks::kAll;
  if (const Json* labels = call.find("labels")) {
    if (!labels->is_object()) throw InputError("`labels` must be an object");
    for (const auto& label : labels->items()) {
      if (!label.value().is_string()) throw InputError("each of `labels` must be a text");
      options.labels[cell_named(geometry, label.key())] = label.value().get<std::string>();
    }
  }
  return draw_picture(position, step, options);
}

Order order_of(const Call& call) {
  Order order{.symmetry = symmetry_named(call.text("symmetry", "none"))};
  if (call.find("needs") != nullptr) order.need(call.text("needs"));
  if (call.find("level") != nullptr) {
    order.level = level_named(call.text("level"));
    if (!order.level) throw InputError(fmt::format("unknown level '{}'", excerpt(call.text("level"))));
    if (order.finishes) order.level_rules = *order.finishes;
  }
  refuse_if_impossible(order);
  return order;
}

}  // namespace

Json answer_read(Call& call) {
  std::istringstream stream(call.text("text"));
  const std::string alphabet(trim(call.text("alphabet", "")));
  PuzzleReader reader(stream, call.geometry(), alphabet.empty() ? Alphabet() : Alphabet(alphabet));
  const Deadline deadline = call.begin();
  Json puzzles = Json::array();
  std::optional<PuzzleEntry> entry = reader.next();
  for (; entry && puzzles.size() < kMostPuzzles; entry = reader.next()) {
    if (entry->position) {
      puzzles.push_back({{"puzzle", position_line(split_puzzle(*entry->position, deadline))},
                         {"geometry", entry->position->geometry().name()},
                         {"line", entry->line}});
    } else {
      puzzles.push_back({{"error", entry->error}, {"line", entry->line}});
    }
  }
  return {{"puzzles", puzzles}, {"more", entry.has_value()}};
}

Json answer_view(Call& call) {
  const Play play = Play::of(call);
  const Geometry& geometry = play.geometry();
  const Position position = play.position();
  const Step step = step_of(call, geometry);
  const std::vector<Cell> clashes = play.clashes();
  return {{"position", position_line(position)},
          {"size", geometry.size()},
          {"solved", position.is_complete() && clashes.empty()},
          {"clashes", cell_names(geometry, clashes)},
          {"cells", cells_json(position)},
          {"houses", houses_json(geometry)},
          {"spots", spots_json(geometry)},
          {"svg", picture_of(call, position, step)},
          {"key", key_of(position, step)}};
}

Json answer_mistake(Call& call) {
  const Play play = Play::of(call);
  const Deadline deadline = call.begin();
  const long solutions = count_solutions(play.start(), 2, Engine::kAutomatic, deadline).count;
  if (solutions == 0) {
    return {{"status", "none"}, {"move", nullptr}, {"reason", explain_no_solution(play.start(), deadline)}};
  }
  const std::optional<Move> mistake = play.first_mistake(deadline);
  return {{"status", solutions == 1 ? "open" : "multiple"},
          {"move", mistake ? Json(move_name(play.geometry(), *mistake)) : Json()}};
}

Json answer_generate(Call& call) {
  const GeometryPtr geometry = call.sized_geometry();
  const Order order = order_of(call);
  std::random_device device;
  const long seed = call.integer("seed", 0, kLargestSeed, std::uniform_int_distribution<long>(0, kLargestSeed)(device));
  const Deadline deadline = call.begin();
  Generator generator(geometry, order, deadline);
  for (std::uint64_t round = 0;; ++round) {
    deadline.throw_if_passed();
    if (const std::optional<Generated> made = generator.attempt(seed, 0, round, deadline)) {
      return {{"puzzle", position_line(made->puzzle)}, {"geometry", geometry->name()}, {"seed", seed}};
    }
    const Misses& misses = generator.misses();
    call.progress(fmt::format("{} too easy, {} too hard", misses.too_easy, misses.too_hard), 0.0);
  }
}

Json answer_rate(Call& call) {
  const Position position = Play::of(call).position();
  const Deadline deadline = call.begin();
  Rater rater({kAllScales, select_rules(), shipped_human_model()});
  return ratings_json(rater.rate(position, deadline, [&](const std::string& stage) { call.progress(stage); }),
                      kAllScales);
}

}  // namespace kempe::workbench
