#include <algorithm>
#include <charconv>
#include <iostream>
#include <memory>
#include <random>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/app/progress_bar.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/generator/generator_run.hpp"
#include "kempe/solver/rule_files.hpp"

namespace kempe {
namespace {

constexpr double kPatience = 60;
// No argument can hold a zero byte, so an empty one is not taken for one that was left out.
const std::string kUnset(1, '\0');

struct GenerateArguments {
  long count = 1;
  std::optional<int> size;
  std::string seed = kUnset;
  std::string symmetry = "none";
  std::string er = kUnset;
  std::string level = kUnset;
  std::string needs = kUnset;
  std::string rules = kUnset;
  bool minimal = false;
};

GeometryPtr geometry_of(const Options& options, const GenerateArguments& arguments) {
  const GeometrySpec spec = load_geometry(options.geometry);
  const int size = spec.size().value_or(arguments.size.value_or(9));
  if (size != arguments.size.value_or(size)) {
    throw InputError(fmt::format("--size does not fit this geometry, which has {} digits", size));
  }
  return spec.build(size);
}

Level parse_level(const std::string& name) {
  if (const std::optional<Level> level = level_named(name)) return *level;
  std::vector<std::string> names;
  for (int level = 0; level <= static_cast<int>(Level::kSearch); ++level) {
    names.emplace_back(level_name(static_cast<Level>(level)));
  }
  throw InputError(fmt::format("unknown level '{}'; expected {}", excerpt(name), join_words(names, "or")));
}

Order order_of(const Options& options, const GenerateArguments& arguments) {
  const std::vector<language::TextRule> written = load_rules(options.rule_files);
  const bool has_rules = arguments.rules != kUnset;
  const std::string rules = has_rules ? arguments.rules : "basics";
  Order order{.symmetry = symmetry_named(arguments.symmetry), .minimal = arguments.minimal};
  if (arguments.er != kUnset) order.er = parse_rating_range(arguments.er);
  if (arguments.needs != kUnset) order.need(arguments.needs, rules, written);
  if (arguments.level != kUnset) {
    order.level = parse_level(arguments.level);
    order.level_rules =
        has_rules ? order.finishes.value_or(select_rules(rules, written)) : select_rules("all", written);
  } else if (arguments.needs == kUnset && (has_rules || !written.empty())) {
    order.finishes = select_rules(rules, written);
  }
  return order;
}

// A fresh seed is small enough for a JSON reader that has only doubles.
std::uint64_t seed_of(const GenerateArguments& arguments) {
  if (arguments.seed == kUnset) {
    std::random_device device;
    return std::uniform_int_distribution<std::uint64_t>(0, 999'999'999'999)(device);
  }
  std::uint64_t seed = 0;
  const char* end = arguments.seed.data() + arguments.seed.size();
  const auto [stop, error] = std::from_chars(arguments.seed.data(), end, seed);
  if (error == std::errc() && stop == end) return seed;
  throw InputError(fmt::format("the seed '{}' is not a whole number from 0 to 2^64 - 1", excerpt(arguments.seed)));
}

std::string puzzle_json(const Generated& made, const Order& order, std::uint64_t seed) {
  const Filling& givens = made.puzzle.givens();
  return json_line({{"puzzle", cells_line(givens)},
                    {"geometry", made.puzzle.geometry().name()},
                    {"solution", cells_line(made.solution)},
                    {"givens", std::ssize(givens) - std::ranges::count(givens, kBlank)},
                    {"minimal", made.is_minimal && (order.minimal || order.symmetry == GivenSymmetry::kNone)},
                    {"minimal_for_symmetry", made.is_minimal},
                    {"seed", seed}});
}

std::string timeout_message(const Options& options, const GenerateArguments& arguments, const Geometry& geometry,
                            const RunSummary& summary) {
  std::string message = options.timeout
                            ? fmt::format("the time limit of {} s was reached", *options.timeout)
                            : fmt::format("no new puzzle came for {} s (--timeout sets the limit)", kPatience);
  message += fmt::format(", with {} of {} made", summary.made, count_of(arguments.count, "puzzle"));
  std::vector<std::string> faults;
  for (const auto& [count, fault] : {std::pair(summary.misses.too_easy, "too easy"),
                                     {summary.misses.too_hard, "too hard"},
                                     {summary.misses.not_minimal, "not minimal"},
                                     {summary.repeats, "as repeats"}}) {
    if (count > 0) faults.push_back(fmt::format("{} {}", count, fault));
  }
  if (!faults.empty()) return message + "; the order may be rare or impossible. Turned down: " + join_words(faults);
  if (summary.made > 0) return message;
  if (arguments.minimal && geometry.size() > 16) return message + "; --minimal is usually out of reach beyond 16x16";
  return message + "; this geometry needs more time, or cannot be filled";
}

Exit run_generate(const Options& options, const GenerateArguments& arguments) {
  const GeometryPtr geometry = geometry_of(options, arguments);
  const Order order = order_of(options, arguments);
  refuse_if_impossible(order);
  const RunOptions run{.seed = seed_of(arguments),
                       .count = arguments.count,
                       .threads = options.threads,
                       .deadline = options.deadline(),
                       .patience = options.timeout ? std::nullopt : std::optional(kPatience)};
  if (arguments.seed == kUnset) std::cerr << fmt::format("kempe: --seed {} repeats this run\n", run.seed);

  ProgressBar progress;
  long made = 0;
  long not_minimal = 0;
  const RunSummary summary = generate_puzzles(geometry, order, run, [&](const Generated& each) {
    progress.clear();
    // Flushing keeps what was found if the run is interrupted.
    std::cout << (options.json ? puzzle_json(each, order, run.seed) : cells_line(each.puzzle.givens()) + '\n');
    flush_output();
    not_minimal += each.is_minimal ? 0 : 1;
    progress.advance(static_cast<double>(++made) / static_cast<double>(run.count));
  });
  progress.clear();
  if (not_minimal > 0) {
    std::cerr << fmt::format("kempe: {} may have givens to spare: {}; --minimal insists on it\n",
                             count_of(not_minimal, "puzzle"),
                             order.limits_difficulty() ? "the order came before minimality"
                                                       : "minimality is out of quick reach on this grid");
  }
  if (summary.made == run.count) return Exit::kYes;
  std::cerr << "kempe: " << timeout_message(options, arguments, *geometry, summary) << '\n';
  return Exit::kUndecided;
}

}  // namespace

void declare_generate_command(Command& kempe) {
  const auto own = std::make_shared<GenerateArguments>();
  Command generate = kempe.add("generate", "Make puzzles with one solution, to order",
                               [own](const Options& options) { return run_generate(options, *own); });
  generate.takes("-n,--count", own->count, "How many; 1 by default").positive();
  generate.takes("--seed", own->seed, "The same seed gives the same puzzles; a fresh one, which is shown, by default");
  generate.has_geometry();
  generate.takes("--size", own->size, "The number of digits, where the geometry leaves it open; 9 by default")
      .between(kMinSize, kMaxSize);
  generate.takes("--symmetry", own->symmetry, "Of the givens: " + join_words(symmetry_names(), "or"));
  generate.flag("--minimal", own->minimal,
                "Insist that no single given can go, even with a symmetry or on a large grid");
  generate.takes("--er", own->er, "A range of Explainer ratings, as in 7.1..8.3, 9.. or 4.2");
  generate.takes("--level", own->level, "singles, basics, patterns, nishio, 2sat, forcing or search");
  generate.takes("--needs", own->needs, "A rule or group: --rules stall without it, and finish with it");
  generate.takes(
      "--rules", own->rules,
      "The rules that go with --needs (basics by default) or --level (all); alone, those that must finish the puzzle");
  generate.takes("--rule-file", kempe.options().rule_files, "Add rules written as text. May be repeated").repeatable();
  generate.has_limits("Seconds for the whole run; by default it ends after 60 without a new puzzle")
      .shows({"-n 10 --seed 1 --symmetry rotate180", "-n 5 --needs closed-system", "--er 8.5..9.0 --json",
              "--geometry 4x4 --level basics"});
}

}  // namespace kempe
