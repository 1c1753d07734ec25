#include <filesystem>
#include <limits>
#include <memory>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/output_file.hpp"
#include "kempe/python/binding/commands.hpp"
#include "kempe/service/experiment.hpp"
#include "kempe/service/fit.hpp"
#include "kempe/service/generate.hpp"
#include "kempe/service/impossible.hpp"
#include "kempe/service/mine.hpp"
#include "kempe/service/moves.hpp"
#include "kempe/service/output_folder.hpp"
#include "kempe/service/pictures.hpp"
#include "kempe/service/prove.hpp"
#include "kempe/service/rules.hpp"
#include "kempe/service/subsumes.hpp"
#include "kempe/service/systems.hpp"

namespace kempe::python {
namespace {

constexpr long kLargestCount = std::numeric_limits<int>::max();

Work bind_rules(Keywords& keywords) {
  const service::RuleChoice choice = keywords.rules();
  return [=, library = keywords.flag("library")](const Items& /*items*/, Call& call) {
    const auto give = [&](const auto& rules) {
      for (const auto& rule : rules) call.give(answer_of(rule));
    };
    library ? give(service::library_rules()) : give(service::rules(choice));
  };
}

void finish_catalogue(const auto& result, bool is_cut_short, std::optional<OutputFile>& file, Call& call) {
  call.give({.facts = {{"cut_short", is_cut_short}}});
  if (!file) return;
  file->write(result.svg);
  file->commit();
  if (result.shapes > result.drawn) call.warn(fmt::format("the picture has the first {} shapes", result.drawn));
}

Work bind_systems(Keywords& keywords) {
  const std::optional<std::string> svg = keywords.path("svg");
  const service::SystemsRequest request{keywords.geometry(),
                                        keywords.whole("digits", 2, kMaxSize),
                                        keywords.whole("max_cells", 4, kMaxSize * kMaxSize),
                                        keywords.flag("complete"),
                                        svg.has_value(),
                                        keywords.threads()};
  return [=, seconds = keywords.timeout()](const Items& /*items*/, Call& call) {
    std::optional<OutputFile> file;
    if (svg) file.emplace(*svg);
    const auto take = [&](const std::vector<service::SystemShape>& shapes) {
      for (const service::SystemShape& shape : shapes) call.give(answer_of(shape));
    };
    const service::SystemsResult result = service::systems(request, {take}, call.deadline(seconds));
    call.deadline().throw_if_passed();
    if (const std::optional<SystemKind> kind = result.stopped_before) {
      call.warn(
          fmt::format("the time limit was reached, so the list stops before the systems of {} cells and {} digits",
                      kind->cells, kind->digits));
    }
    finish_catalogue(result, result.stopped_before.has_value(), file, call);
  };
}

Work bind_impossible(Keywords& keywords) {
  const std::optional<std::string> svg = keywords.path("svg");
  service::ImpossibleRequest request{.geometry = keywords.geometry(),
                                     .bands = keywords.whole("bands", 1, kLargestCount),
                                     .max_cells = keywords.whole("max_cells", 3, kMaxSize * kMaxSize),
                                     .check = keywords.flag("check", true),
                                     .picture = svg.has_value(),
                                     .threads = keywords.threads()};
  request.digits = static_cast<int>(keywords.whole("digits", 2, kMaxSize).value_or(request.digits));
  return [=, seconds = keywords.timeout()](const Items& /*items*/, Call& call) {
    std::optional<OutputFile> file;
    if (svg) file.emplace(*svg);
    const auto take = [&](const std::vector<service::ImpossibleShape>& shapes) {
      for (const service::ImpossibleShape& shape : shapes) call.give(answer_of(shape));
    };
    const service::ImpossibleResult result = service::impossible(request, {take}, call.deadline(seconds));
    call.deadline().throw_if_passed();
    if (result.stopped_before) {
      call.warn(fmt::format("{}, so the list stops before the patterns of {} cells",
                            result.has_too_many ? "too many would be in memory at once" : "the time limit was reached",
                            *result.stopped_before));
    }
    if (result.refuted > 0) call.warn(fmt::format("Z3 refuted {} of the patterns", result.refuted));
    finish_catalogue(result, result.stopped_before.has_value(), file, call);
  };
}

Work bind_generate(Keywords& keywords) {
  service::GenerateRequest request{.geometry = keywords.geometry(),
                                   .size = keywords.whole("size", kMinColours, kMaxSize),
                                   .seed = service::read_seed(keywords.text("seed")),
                                   .symmetry = keywords.required("symmetry"),
                                   .minimal = keywords.flag("minimal"),
                                   .er = keywords.text("er"),
                                   .level = keywords.text("level"),
                                   .needs = keywords.text("needs"),
                                   .rules = keywords.text("rules"),
                                   .written = keywords.sources("rule_file"),
                                   .profile = keywords.path("profile"),
                                   .cost = keywords.text("cost"),
                                   .max_length = keywords.max_length(),
                                   .time = keywords.text("time"),
                                   .model = keywords.model(),
                                   .killer = keywords.flag("killer"),
                                   .max_cage = keywords.whole("max_cage", 2, kMaxSize),
                                   .map = keywords.text("map"),
                                   .regions = keywords.whole("regions", 2, kMaxCells)};
  for (const auto& [keyword, scale] :
       {std::pair("whip", "whip"), {"g_whip", "g-whip"}, {"braid", "braid"}, {"bxb", "bxb"}}) {
    if (const std::optional<std::string> range = keywords.text(keyword)) request.lengths[scale] = *range;
  }
  const std::optional<double> seconds = keywords.timeout();
  const service::GenerateLimits limits{keywords.whole("count", 1, kLargestCount).value_or(1), keywords.threads(),
                                       seconds ? std::nullopt : std::optional(service::kIdleSeconds)};
  return [=](const Items& /*items*/, Call& call) {
    long made = 0;
    call.progress(made, limits.count);
    const auto take = [&](const service::GeneratedPuzzle& puzzle) {
      call.give(answer_of(puzzle));
      call.progress(++made, limits.count);
    };
    const service::GenerateResult result = service::Generating(request).generate(limits, take, call.deadline(seconds));
    if (result.made == limits.count) return;
    call.warn(fmt::format(
        "time ran out with {} of {} made; the order may be rare or impossible. Turned down: {} too easy, {} too hard, "
        "{} not minimal and {} as repeats",
        result.made, count_of(limits.count, "puzzle"), result.too_easy, result.too_hard, result.not_minimal,
        result.repeats));
  };
}

Work bind_prove(Keywords& keywords) {
  const service::ProveRequest request{.rules = keywords.sources("rule"),
                                      .geometry = keywords.geometry(),
                                      .seconds = keywords.timeout(),
                                      .threads = keywords.threads(),
                                      .smt2 = keywords.path("smt2").value_or(""),
                                      .svg = keywords.path("svg").value_or(""),
                                      .certificate = keywords.path("certificate").value_or(""),
                                      .spare = keywords.flag("spare"),
                                      .mend = keywords.flag("mend")};
  if (request.rules.empty()) throw InputError("there is no rule to prove");
  return [=](const Items& /*items*/, Call& call) {
    long done = 0;
    const auto take = [&](const service::ProveResult& result) {
      Answer answer = answer_of(result);
      if (result.proof.counterexample) answer.facts["picture"] = counterexample_picture(result);
      call.give(std::move(answer));
      call.progress(++done, 0);
    };
    service::Proving(request).prove(take, call.deadline());
  };
}

Work bind_subsumes(Keywords& keywords) {
  const service::SubsumesRequest request{keywords.sources("general"), keywords.sources("special"), keywords.geometry()};
  if (request.general.empty() || request.special.empty()) throw InputError("each side needs a rule");
  keywords.threads();  // one proof has no use for more than one
  return [=, seconds = keywords.timeout()](const Items& /*items*/, Call& call) {
    const service::SubsumesResult result = service::subsumes(request, call.deadline(seconds));
    Answer answer = answer_of(result);
    if (result.witness) {
      answer.facts["picture"] =
          match_picture(result.match(), result.title, fmt::format("No step of {} gives that.", result.general));
    }
    call.give(std::move(answer));
  };
}

Work bind_mine(Keywords& keywords) {
  const auto mining =
      std::make_shared<service::Mining>(service::MineRequest{.rules = keywords.rules(),
                                                             .max_truths = keywords.whole("max_truths", 1, 8),
                                                             .max_rules = keywords.whole("max_rules", 1, kLargestCount),
                                                             .assume_unique = keywords.flag("assume_unique"),
                                                             .threads = keywords.threads(),
                                                             .seconds = keywords.timeout(),
                                                             .out = keywords.path("out"),
                                                             .pictures = keywords.flag("pictures"),
                                                             .max_units = keywords.whole("max_units", 1, 24),
                                                             .worth = keywords.whole("worth", 0, kLargestCount)});
  const auto add = [=](const Position& position, const Turn& /*turn*/) {
    mining->add(position);
    return Answer();
  };
  keywords.forbid_reuse();
  return [=, read = for_each(keywords, {.puzzle = add, .is_serial = true})](const Items& items, Call& call) {
    read(items, call);
    call.progress(0, 0);
    const service::MineResult result = mining->mine(call.deadline());
    for (const service::NewRule& found : result.rules) {
      call.give({to_json(found), {{"text", found.rule.text}, {"picture", found.rule.picture}}});
    }
    const Mined& counts = result.counts;
    call.give({.facts = {{"mined", counts.mined},
                         {"held_out", counts.held_out},
                         {"skipped", counts.skipped},
                         {"shapes", counts.shapes},
                         {"unproved", counts.unproved},
                         {"explained", counts.explained},
                         {"rare", counts.rare},
                         {"left_over", counts.left_over}}});
    if (counts.together) call.give({.facts = {{"together", service::worth_words(*counts.together)}}});
  };
}

service::FitRequest fit_request(Keywords& keywords) {
  const service::FitRequest usual;
  service::FitRequest request{.notation = keywords.notation(),
                              .marks = keywords.flag("marks"),
                              .folds = static_cast<int>(keywords.whole("folds", 0, 1000).value_or(usual.folds)),
                              .seed = keywords.whole("seed", -kLargestCount, kLargestCount).value_or(usual.seed),
                              .threads = keywords.threads()};
  for (const service::Fields& fixed : keywords.objects("fix")) {
    const std::optional<double> value = fixed.number("fix");
    if (!value) throw InputError("`fix` must give each parameter a number");
    request.fixed[fixed.text("name")] = *value;
  }
  return request;
}

TimesColumns columns_in(Keywords& keywords) {
  TimesColumns columns;
  columns.puzzle = keywords.text("puzzle_column").value_or("");
  columns.time = keywords.text("time_column").value_or("");
  columns.label = keywords.text("label_column").value_or("");
  columns.weight = keywords.text("weight_column").value_or("");
  columns.player = keywords.text("player_column").value_or("");
  const std::string labels = keywords.text("labels").value_or("");
  for (const std::string_view label : tokens(labels, ",")) columns.labels.emplace_back(trim(label));
  return columns;
}

Work bind_fit(Keywords& keywords) {
  service::FitRequest request = fit_request(keywords);
  const std::optional<Document> times = keywords.document("table");
  const std::optional<Document> moves = keywords.document("moves");
  if (!times && !moves) throw InputError("a table of times or labels, or --moves, is required");
  if (moves) request.moves_name = moves->name;
  if (times) {
    request.name = times->name;
    request.columns = columns_in(keywords);
  }
  const std::optional<std::filesystem::path> out = keywords.path("out");
  for (const std::optional<Document>& table : {times, moves}) {
    std::error_code absent;
    if (out && table && std::filesystem::equivalent(table->name, *out, absent)) {
      throw InputError(fmt::format("--out would replace {}; name another file", table->name));
    }
  }
  return [=, seconds = keywords.timeout()](const Items& /*items*/, Call& call) {
    std::istringstream of_times(times ? times->text : "");
    std::istringstream of_moves(moves ? moves->text : "");
    const service::Warn warn = std::bind_front(&Call::warn, &call);
    const Deadline deadline = call.deadline(seconds);
    const auto fit = [&] {
      if (!times) return service::fit_moves(of_moves, request, deadline);
      if (!moves) return service::fit(of_times, request, deadline, warn);
      return service::fit_times_and_moves(of_times, of_moves, request, deadline, warn);
    };
    const service::FitResult result = fit();
    call.deadline().throw_if_passed();
    if (out) {
      service::OutputFolder(out->has_parent_path() ? out->parent_path() : ".")
          .write(out->filename(), human_model_text(result.model));
    }
    call.give(answer_of(result));
  };
}

Work bind_moves(Keywords& keywords) {
  const std::optional<Document> table = keywords.document("table");
  if (!table) throw InputError("a table of moves is required");
  const service::MovesRequest request{table->name, keywords.notation(), keywords.model(), keywords.flag("marks"),
                                      keywords.threads()};
  return [=, text = table->text, seconds = keywords.timeout()](const Items& /*items*/, Call& call) {
    std::istringstream stream(text);
    call.give(answer_of(service::moves(stream, request, call.deadline(seconds))));
  };
}

void give_summary(const service::ExperimentResult& result, Call& call) {
  call.give(answer_of(result));
  call.give({.facts = {{"title", result.title}, {"report", result.report}}});
  for (const std::string& error : result.errors) call.warn("the corpus, " + error);
  for (const auto& [name, count] : {std::pair("unreadable", result.unreadable),
                                    {"refuted", result.refuted},
                                    {"timeouts", result.timeouts},
                                    {"undecided", result.undecided},
                                    {"tasks_left", result.tasks_left}}) {
    call.give({.facts = {{name, count}}});
    if (count > 0) call.warn(fmt::format("the experiment falls short: {} = {}", name, count));
  }
}

Work bind_experiment_run(Keywords& keywords) {
  const service::ExperimentRequest request{keywords.required_path("file"), keywords.required_path("out"),
                                           keywords.path("corpora").value_or(""), keywords.timeout(),
                                           keywords.threads()};
  return [=](const Items& /*items*/, Call& call) {
    const auto watch = [&](const experiment::Progress& now) {
      call.progress(now.jobs.done + now.puzzles.done, now.jobs.total + now.puzzles.total);
    };
    if (const auto result = service::run_experiment(request, call.deadline(), watch)) give_summary(*result, call);
  };
}

Work bind_experiment_report(Keywords& keywords) {
  const service::ReportRequest request{keywords.required_path("log"), keywords.path("out").value_or("")};
  return [=](const Items& /*items*/, Call& call) { give_summary(service::report_experiment(request), call); };
}

Work bind_experiment_export(Keywords& keywords) {
  const service::ExportRequest request{keywords.required_path("log"), keywords.required("table"), true};
  return [=](const Items& /*items*/, Call& call) {
    std::ostringstream rows;
    service::export_experiment(request, rows);
    call.give({std::move(rows).str()});
  };
}

Work bind_experiment_compare(Keywords& keywords) {
  const service::CompareRequest request{keywords.required_path("first"), keywords.required_path("second")};
  return [=](const Items& /*items*/, Call& call) {
    const service::CompareResult result = service::compare_experiments(request);
    call.give(answer_of(result));
    call.give({.facts = {{"same", result.is_same}, {"markdown", result.report}}});
  };
}

}  // namespace

CommandTable run_commands() {
  return {{"experiment.compare", bind_experiment_compare},
          {"experiment.export", bind_experiment_export},
          {"experiment.report", bind_experiment_report},
          {"experiment.run", bind_experiment_run},
          {"fit", bind_fit},
          {"generate", bind_generate},
          {"impossible", bind_impossible},
          {"mine", bind_mine},
          {"moves", bind_moves},
          {"prove", bind_prove},
          {"rules", bind_rules},
          {"subsumes", bind_subsumes},
          {"systems", bind_systems}};
}

}  // namespace kempe::python
