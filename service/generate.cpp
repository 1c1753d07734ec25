#include "kempe/service/generate.hpp"

#include <algorithm>
#include <charconv>
#include <random>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/generator/generator_run.hpp"
#include "kempe/service/json_parts.hpp"
#include "kempe/service/rules.hpp"
#include "kempe/service/selection.hpp"

namespace kempe::service {
namespace {

Level parse_level(const std::string& name) {
  if (const std::optional<Level> level = level_named(name)) return *level;
  throw InputError(fmt::format("unknown level '{}'; expected {}", excerpt(name), join_words(level_names(), "or")));
}

Order order_of(const GenerateRequest& request) {
  const std::vector<language::TextRule> written = written_rules(request.written);
  const std::string list = request.rules.value_or("basics");
  Order order{.symmetry = symmetry_named(request.symmetry), .minimal = request.minimal};
  if (request.er) order.er = parse_rating_range(*request.er);
  for (const auto& [name, range] : request.lengths) {
    const std::optional<BerthierScale> scale = berthier_scale_named(name);
    if (!scale) throw InputError(fmt::format("'{}' is none of Berthier's scales", excerpt(name)));
    order.lengths[*scale] = parse_length_range(range);
  }
  if (request.profile) order.profile = load_profile(*request.profile);
  if (request.cost) order.cost = parse_cost_range(*request.cost);
  if (request.needs) order.need(*request.needs, list, written);
  if (request.level) {
    order.level = parse_level(*request.level);
    const bool is_within = order.finishes && (request.rules || request.level_within_needs);
    order.level_rules = is_within ? *order.finishes : select_rules(request.rules.value_or("all"), written);
  } else if (!request.needs && (request.rules || !written.empty())) {
    order.finishes = select_rules(list, written);
  }
  if (!request.needs && request.rules) order.salt_with(*request.rules);
  for (const language::TextRule& rule : written) order.salt_with(rule.name);
  if (order.profile) order.salt_with(order.profile->name);
  if (order.profile && request.max_length && !order.finishes && !order.stalls && !order.level) {
    throw InputError("a profile bounds its own chains; --max-length is for --rules, --needs and --level");
  }
  if (request.model && !request.time) throw InputError("--model is for --time");
  if (request.time) order.seconds = parse_time_range(*request.time);
  order.model = request.model;
  if (request.max_cage && !request.killer) throw InputError("--max-cage is for --killer");
  if (request.killer) order.largest_cage = request.max_cage.value_or(kUsualLargestCage);
  if (request.regions && !request.map) throw InputError("--regions is for --map");
  if (request.map) order.map = parse_map_size(*request.map, request.regions);
  order.set_max_length(request.max_length);
  refuse_if_impossible(order);
  return order;
}

GeometryPtr geometry_of(const GenerateRequest& request) {
  if (!request.map) return sized_geometry(request.geometry, request.size);
  if (request.geometry.text != GeometryChoice().text)
    throw InputError("--map makes its own geometry, so it takes no --geometry");
  Random random(0);
  return colourable_map(parse_map_size(*request.map, request.regions), request.size.value_or(kUsualColours), random,
                        {});
}

std::uint64_t fresh_seed() {
  std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>(0, kLargestFreshSeed)(device);
}

}  // namespace

struct Generating::State {
  GeometryPtr geometry;
  Order order;
  std::uint64_t seed = 0;

  GeneratedPuzzle described(const Generated& made) const {
    const bool is_minimal = made.is_minimal && (order.minimal || order.symmetry == GivenSymmetry::kNone);
    return {made.puzzle, made.solution, is_minimal, made.is_minimal, seed};
  }
};

Generating::Generating(const GenerateRequest& request)
    : state_(std::make_shared<const State>(
          State{geometry_of(request), order_of(request), request.seed ? *request.seed : fresh_seed()})) {
  refuse_if_impossible(state_->order, *state_->geometry);
}

std::uint64_t Generating::seed() const { return state_->seed; }
const Geometry& Generating::geometry() const { return *state_->geometry; }
bool Generating::limits_difficulty() const { return state_->order.limits_difficulty(); }

GenerateResult Generating::generate(const GenerateLimits& limits,
                                    const std::function<void(const GeneratedPuzzle&)>& take,
                                    const Deadline& deadline) const {
  const RunOptions run{.seed = state_->seed,
                       .count = limits.count,
                       .threads = limits.threads,
                       .deadline = deadline,
                       .idle_seconds = limits.idle_seconds};
  const auto [made, repeats, misses] = generate_puzzles(state_->geometry, state_->order, run,
                                                        [&](const Generated& each) { take(state_->described(each)); });
  return {made, misses.too_easy, misses.too_hard, misses.not_minimal, repeats};
}

GeneratedPuzzle Generating::first(const Deadline& deadline, const Progress& progress) const {
  Generator generator(state_->geometry, state_->order, deadline);
  for (std::uint64_t round = 0;; ++round) {
    deadline.throw_if_passed();
    if (const std::optional<Generated> made = generator.attempt(state_->seed, 0, round, deadline)) {
      return state_->described(*made);
    }
    const Misses& misses = generator.misses();
    if (progress) progress(fmt::format("{} too easy, {} too hard", misses.too_easy, misses.too_hard), 0.0);
  }
}

std::optional<std::uint64_t> read_seed(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  std::uint64_t seed = 0;
  const char* end = text->data() + text->size();
  const auto [stop, error] = std::from_chars(text->data(), end, seed);
  if (error == std::errc() && stop == end) return seed;
  throw InputError(fmt::format("the seed '{}' is not a whole number from 0 to 2^64 - 1", excerpt(*text)));
}

std::string to_json(const GeneratedPuzzle& made) {
  const Filling& givens = made.puzzle.givens();
  Json json = position_json(made.puzzle);
  json["solution"] = cells_line(made.solution);
  json["givens"] = std::ssize(givens) - std::ranges::count(givens, kBlank);
  json["minimal"] = made.minimal;
  json["minimal_for_symmetry"] = made.minimal_for_symmetry;
  json["seed"] = made.seed;
  return json_line(json);
}

std::string to_line(const GeneratedPuzzle& made) {
  return made.puzzle.geometry().is_plain() ? cells_line(made.puzzle.givens()) + '\n'
                                           : json_line(position_json(made.puzzle));
}

std::string unsolved_json(const GeneratedPuzzle& made) {
  Json json = position_json(made.puzzle);
  json["seed"] = made.seed;
  return json_line(json);
}

}  // namespace kempe::service
