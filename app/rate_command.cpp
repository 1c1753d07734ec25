// rate: the difficulty of puzzles, on several scales.

#include <chrono>
#include <memory>
#include <utility>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/model_input.hpp"
#include "kempe/app/ratings_text.hpp"
#include "kempe/app/serate_format.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/service/rate.hpp"
#include "kempe/service/solve.hpp"

namespace kempe {
namespace {

struct RateArguments {
  std::vector<std::string> scales;
  std::string model;
  std::optional<std::string> profile;
  std::optional<double> effort;
  bool marks = false;
  bool features = false;
};

// A flag that would change nothing is a mistake.
Scales asked_scales(const Options& options, const RateArguments& arguments) {
  const bool has_format = !options.format.empty();
  if (has_format && arguments.profile) throw InputError("--format has no field for --profile");
  const Scales usual = has_format || arguments.profile ? Scales{.explainer = has_format} : kAllScales;
  Scales scales = arguments.scales.empty() ? usual : service::scales_named(arguments.scales);
  if (has_format && (options.json || scales.level || scales.depth || scales.human || scales.refutation_sum ||
                     scales.dependency || !scales.berthier.empty())) {
    throw InputError("--format is for the text of --scale explainer, and goes with neither --json nor another scale");
  }
  serate_text(options.format, {});  // throws for an unknown field
  return scales;
}

Exit rating_exit(const Ratings& ratings) {
  if (!ratings.failure) return Exit::kYes;
  return ratings.failure == Status::kTimeout ? Exit::kUndecided : Exit::kNo;
}

// Every entry keeps the format, so the reason for a missing rating goes to standard error.
Report formatted_rating(const Options& options, const service::Rating& rating, long number, const std::string& line,
                        const PuzzleEntry& puzzle) {
  SerateEntry entry{number, line};
  if (!puzzle.position) return {serate_text(options.format, entry), Exit::kBadInput, puzzle.error};
  const auto start = std::chrono::steady_clock::now();
  try {
    entry.ratings = rating.rate(*puzzle.position, options.deadline()).ratings;
  } catch (const InputError& refusal) {
    entry.ratings.puzzle = position_line(*puzzle.position);
    return {serate_text(options.format, entry), Exit::kBadInput, refusal.what()};
  }
  const Ratings& ratings = entry.ratings;
  entry.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  entry.cells = cells_line(ratings.explainer ? ratings.solution : puzzle.position->filling());
  return {serate_text(options.format, entry), rating_exit(ratings),
          std::string(ratings.failure ? unrated_words(*ratings.failure) : "")};
}

Exit rate_in_format(const Options& options, const service::Rating& rating) {
  Input input(options.input);
  PuzzleReader reader = service::puzzles_in(input.stream(), options.notation());
  long count = 0;
  return run_batch(options, input, Layout::kLines, [&] {
    std::optional<PuzzleEntry> entry = reader.next();
    return job_for(std::move(entry), [&, number = ++count, line = reader.given_line()](const PuzzleEntry& puzzle) {
      return formatted_rating(options, rating, number, line, puzzle);
    });
  });
}

Exit run_rate(const Options& options, const RateArguments& arguments) {
  service::RateRequest request{.scales = asked_scales(options, arguments),
                               .rules = options.rule_choice(),
                               .marks = arguments.marks,
                               .features = arguments.features,
                               .profile = arguments.profile,
                               .effort = arguments.effort};
  service::refuse_idle_choices(request, !arguments.model.empty());
  request.model = chosen_model(arguments.model, options);
  const service::Rating rating(request);
  if (!options.format.empty()) return rate_in_format(options, rating);
  return run_puzzles(options, Layout::kLines, [&](const Position& position) {
    const service::RateResult result = rating.rate(position, options.deadline());
    return Report{options.json ? to_json(result) : ratings_text(result.ratings), rating_exit(result.ratings)};
  });
}

}  // namespace

void declare_rate_command(Command& kempe) {
  const auto arguments = std::make_shared<RateArguments>();
  Command rate = kempe.add("rate", "Rate difficulty as programs do and as people do",
                           [arguments](const Options& options) { return run_rate(options, *arguments); });
  rate.reads().shows({"examples/closed-system.txt", "puzzles.txt --scale explainer", "puzzles.txt --format '%g %r'",
                      "puzzles.txt --scale human --features --json"});
  rate.takes("--scale", arguments->scales,
             "explainer, human, level or depth, which together are all, the default; Berthier's whip, g-whip, braid "
             "or bxb; or Pelánek's refutation_sum or dependency. Several go with commas")
      .repeatable();
  rate.takes(
      "--format", kempe.options().format,
      "A line as serate writes it: %g input line, %k puzzle, %i solution, %n number, %e time, %r ER, %p EP, %d ED, "
      "%R %P %D their techniques, %S %T %U in short, %t tab, %l new line");
  rate.selects_rules("The rules and groups that the level may use, as in basics,nishio,2sat; all by default")
      .bounds_chains()
      .flag("--marks", arguments->marks, "Predict the time of a person who has pencil marks")
      .flag("--features", arguments->features, "Also print the measures behind the time, and Pelánek's baselines");
  rate.takes(
      "--profile", arguments->profile,
      "The cost of the cheapest path of this solver, alone unless --scale names more: " + service::profile_choices());
  rate.takes("--effort", arguments->effort, "Scale the work of the search for that path; 1 by default");
  rate.takes("--model", arguments->model, "Predict the time with this output of `kempe fit`");
}

}  // namespace kempe
