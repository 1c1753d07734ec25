#include <iostream>
#include <map>
#include <memory>

#include <fmt/format.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/model_input.hpp"
#include "kempe/app/progress_bar.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/service/generate.hpp"
#include "kempe/service/rules.hpp"
#include "kempe/service/solve.hpp"

namespace kempe {
namespace {

// No argument can hold a zero byte, so an empty one is not taken for one that was left out.
const std::string kUnset(1, '\0');

struct GenerateArguments {
  long count = 1;
  std::optional<int> size;
  std::string seed = kUnset;
  std::string symmetry = "none";
  std::string er = kUnset;
  std::map<std::string, std::string> lengths;  // by the name of the scale
  std::string level = kUnset;
  std::string needs = kUnset;
  std::string rules = kUnset;
  std::string time = kUnset;
  std::string model;
  bool minimal = false;
  std::optional<std::string> profile;
  std::optional<std::string> cost;
  bool killer = false;
  std::optional<int> max_cage;
  std::string map = kUnset;
  std::optional<int> regions;
};

std::optional<std::string> if_set(const std::string& argument) {
  return argument == kUnset ? std::nullopt : std::optional(argument);
}

// Rules cover each other, so an order is often rare only beside the rules that it was set against.
std::string rules_advice(const GenerateArguments& arguments, const service::GenerateResult& summary) {
  if (summary.too_easy + summary.too_hard == 0) return "";
  if (arguments.needs != kUnset) {
    return ". --needs is relative to --rules: with fewer, as in --rules singles, more puzzles need a rule, and with "
           "more, more are finished";
  }
  if (arguments.level != kUnset) {
    return ". A level is relative to --rules: leave out those that get there first, as in --level nishio --rules "
           "basics,nishio";
  }
  return arguments.rules != kUnset && summary.too_hard > 0 ? ". More --rules finish more puzzles" : "";
}

std::string timeout_message(const Options& options, const GenerateArguments& arguments, const Geometry& geometry,
                            const service::GenerateResult& summary) {
  std::string message =
      options.timeout ? fmt::format("the time limit of {} s was reached", *options.timeout)
                      : fmt::format("no new puzzle came for {} s (--timeout sets the limit)", service::kIdleSeconds);
  message += fmt::format(", with {} of {} made", summary.made, count_of(arguments.count, "puzzle"));
  std::vector<std::string> faults;
  for (const auto& [count, fault] : {std::pair(summary.too_easy, "too easy"),
                                     {summary.too_hard, "too hard"},
                                     {summary.not_minimal, "not minimal"},
                                     {summary.repeats, "as repeats"}}) {
    if (count > 0) faults.push_back(fmt::format("{} {}", count, fault));
  }
  if (!faults.empty()) {
    const bool lacks_planting = arguments.needs != kUnset && (arguments.killer || !geometry.is_plain());
    return message + "; the order may be rare or impossible. Turned down: " + join_words(faults) +
           rules_advice(arguments, summary) + (lacks_planting ? ". No pattern is planted beyond houses" : "");
  }
  if (summary.made > 0) return message;
  if (arguments.minimal && geometry.size() > 16) return message + "; --minimal is usually out of reach beyond 16x16";
  // A round that fails to plant a pattern has no puzzle to turn down.
  if (arguments.needs != kUnset && geometry.size() <= 9) return message + "; the order may be rare or impossible";
  return message + "; this geometry needs more time, or cannot be filled";
}

Exit run_generate(const Options& options, const GenerateArguments& arguments) {
  std::map<std::string, std::string> lengths = arguments.lengths;
  std::erase_if(lengths, [](const auto& each) { return each.second == kUnset; });
  const service::Generating generating({.geometry = options.geometry_choice(),
                                        .size = arguments.size,
                                        .seed = service::read_seed(if_set(arguments.seed)),
                                        .symmetry = arguments.symmetry,
                                        .minimal = arguments.minimal,
                                        .er = if_set(arguments.er),
                                        .level = if_set(arguments.level),
                                        .needs = if_set(arguments.needs),
                                        .rules = if_set(arguments.rules),
                                        .written = {options.rule_files},
                                        .profile = arguments.profile,
                                        .cost = arguments.cost,
                                        .lengths = lengths,
                                        .max_length = options.max_length,
                                        .time = if_set(arguments.time),
                                        .model = chosen_model(arguments.model, options),
                                        .killer = arguments.killer,
                                        .max_cage = arguments.max_cage,
                                        .map = if_set(arguments.map),
                                        .regions = arguments.regions});
  if (arguments.seed == kUnset) std::cerr << fmt::format("kempe: --seed {} repeats this run\n", generating.seed());

  ProgressBar progress;
  long made = 0;
  long not_minimal = 0;
  const auto print = [&](const service::GeneratedPuzzle& each) {
    progress.clear();
    // Flushing keeps what was found if the run is interrupted.
    std::cout << (options.json ? to_json(each) : to_line(each));
    flush_output();
    not_minimal += each.minimal_for_symmetry ? 0 : 1;
    progress.advance(static_cast<double>(++made) / static_cast<double>(arguments.count));
  };
  const std::optional<double> idle_seconds = options.timeout ? std::nullopt : std::optional(service::kIdleSeconds);
  const service::GenerateResult summary =
      generating.generate({arguments.count, options.threads, idle_seconds}, print, options.deadline());
  progress.clear();
  if (not_minimal > 0) {
    std::cerr << fmt::format("kempe: {} may have givens to spare: {}; --minimal insists on it\n",
                             count_of(not_minimal, "puzzle"),
                             generating.limits_difficulty() ? "the order came before minimality"
                                                            : "minimality is out of quick reach on this grid");
  }
  if (summary.made == arguments.count) return Exit::kYes;
  std::cerr << "kempe: " << timeout_message(options, arguments, generating.geometry(), summary) << '\n';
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
      .between(kMinColours, kMaxSize);
  generate.flag("--killer", own->killer, "Make killers: random cages with their sums, and no givens");
  generate
      .takes("--max-cage", own->max_cage,
             fmt::format("The most cells of a cage; {} by default", service::kUsualLargestCage))
      .between(2, kMaxSize);
  generate.takes(
      "--map", own->map,
      "Make random maps to colour, of ROWSxCOLUMNS squares, as in 15x20; --size is then 4 colours by default");
  generate.takes("--regions", own->regions, "Of a map; one for every ten squares by default").between(2, kMaxCells);
  generate.takes("--symmetry", own->symmetry, "Of the givens: " + join_words(service::symmetries(), "or"));
  generate.flag("--minimal", own->minimal,
                "Insist that no single given can go, even with a symmetry or on a large grid");
  generate.takes("--er", own->er, "A range of Explainer ratings, as in 7.1..8.3, 9.. or 4.2");
  const auto takes_length = [&](const std::string& flags, const std::string& scale, const std::string& sign) {
    generate.takes(flags, own->lengths[scale] = kUnset, "A range of Berthier's " + sign + ", as in 4..6, 7.. or 5");
  };
  takes_length("--whip,--w", "whip", "W");
  takes_length("--g-whip,--gw", "g-whip", "gW");
  takes_length("--braid,--b", "braid", "B");
  takes_length("--bxb", "bxb", "BxB");
  generate.takes("--time", own->time,
                 "A range of the time that a person is predicted to need, as in 5:00..8:00 or 20:00..");
  generate.takes("--model", own->model, "Predict that time with this output of `kempe fit`");
  generate.takes("--level", own->level, "singles, basics, patterns, nishio, 2sat, forcing or search");
  generate.takes("--needs", own->needs, "A rule or group: --rules stall without it, and finish with it");
  generate.takes(
      "--rules", own->rules,
      "The rules that go with --needs (basics by default) or --level (all); alone, those that must finish the puzzle");
  generate.takes("--rule-file", kempe.options().rule_files, "Add rules written as text. May be repeated").repeatable();
  generate.bounds_chains();
  generate.takes("--profile", own->profile, "A solver that must finish the puzzle: " + service::profile_choices());
  generate.takes("--cost", own->cost, "A range of the cost of its cheapest path, as in 80..120 or 100..");
  generate.has_limits("Seconds for the whole run; by default it ends after 60 without a new puzzle")
      .shows({"-n 10 --seed 1 --symmetry rotate180", "-n 5 --needs closed-system", "--er 8.5..9.0 --json",
              "--geometry 4x4 --level basics", "--killer", "--geometry classic+anti-knight",
              "--map 15x20 --regions 30"});
}

}  // namespace kempe
