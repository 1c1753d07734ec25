// The routes of the API. Each turns its fields into a request. It finds the faults of its input before Call::begin,
// after which the status can no longer tell of them.

#include "kempe/app/workbench/routes.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "kempe/app/workbench/call.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/service/claim.hpp"
#include "kempe/service/eliminate.hpp"
#include "kempe/service/generate.hpp"
#include "kempe/service/hints.hpp"
#include "kempe/service/proposal.hpp"
#include "kempe/service/prove.hpp"
#include "kempe/service/rate.hpp"
#include "kempe/service/rules.hpp"
#include "kempe/service/solve.hpp"
#include "kempe/service/subsumes.hpp"
#include "kempe/service/view.hpp"
#include "kempe/service/why.hpp"

namespace kempe::workbench {
namespace {

constexpr int kApiVersion = 1;

std::string answer_about(Call& call) { return service::about_json(kApiVersion, call.most_seconds()); }

std::string answer_read(Call& call) {
  const service::ReadRequest request{call.text("text"),
                                     {call.geometry(), std::string(trim(call.optional_text("alphabet").value_or("")))}};
  geometry_spec(request.notation.geometry);
  alphabet_of(request.notation);
  return to_json(service::read(request, call.begin()));
}

std::string answer_generate(Call& call) {
  const std::optional<std::string> level = call.optional_text("level");
  if (level && std::ranges::count(service::level_names(), lower_case(*level)) == 0) {
    throw InputError(fmt::format("unknown level '{}'", excerpt(*level)));
  }
  const service::Generating generating({.geometry = call.geometry(),
                                        .size = call.size(),
                                        .seed = call.whole_number("seed", 0, service::kLargestFreshSeed),
                                        .symmetry = call.optional_text("symmetry").value_or("none"),
                                        .level = level,
                                        .needs = call.optional_text("needs"),
                                        .level_within_needs = true,
                                        .time = call.optional_text("time"),
                                        .killer = call.flag("killer"),
                                        .map = call.optional_text("map")});
  return unsolved_json(generating.first(call.begin(), call.progress()));
}

std::string answer_view(Call& call) {
  const Play play = call.play();
  return to_json(service::view(play, {.step = call.step("step", play.geometry()),
                                      .line = static_cast<int>(call.whole_number("line", 1, 1'000'000).value_or(0)),
                                      .highlight = call.digits("highlight", play.geometry()),
                                      .candidates = call.flag("candidates", true),
                                      .labels = call.named_texts("labels"),
                                      .links = call.step_links("step", play.geometry())}));
}

std::string answer_mistake(Call& call) {
  const Play play = call.play();
  return to_json(service::first_mistake(play, call.begin()));
}

std::string answer_rate(Call& call) {
  const Position position = call.play().position();
  service::RateRequest request;
  if (const auto scale = call.optional_text("scale")) request.scales = service::scales_named({*scale});
  return to_json(service::Rating(request).rate(position, call.begin(), call.progress()));
}

service::Hints hints_for(const Call& call) { return service::Hints{call.play(), call.rules(), call.checking()}; }

std::string answer_next(Call& call) {
  const service::Hints hints = hints_for(call);
  return to_json(hints.next(call.begin(), call.progress()));
}

std::string answer_steps(Call& call) {
  const service::Hints hints = hints_for(call);
  const long limit = call.whole_number("limit", 1, 100'000).value_or(50);
  return to_json(hints.steps(limit, call.begin(), call.progress()));
}

std::string answer_solve(Call& call) {
  const service::Hints hints = hints_for(call);
  const std::optional<std::string> objective = call.optional_text("minimise");
  if (!objective) return to_json(hints.solve(call.begin(), call.progress()));
  if (std::ranges::count(service::objective_names(), *objective) == 0) {
    throw InputError("`minimise` must be " + join_words(service::objective_names(), "or"));
  }
  return to_json(hints.shortest(*objective, call.begin()));
}

std::string answer_why(Call& call) {
  const Play play = call.play();
  const service::WhyRequest request{call.text("candidate"), call.flag("assume_unique")};
  parse_candidate(play.geometry(), request.candidate);
  const Deadline deadline = call.begin();
  if (const std::optional<service::HintResult> none = service::beyond_marks(play)) return to_json(*none);
  return outcome_json(service::why(play.position(), request, deadline));
}

std::string answer_claim(Call& call) {
  const Position position = call.play().position();
  service::ClaimRequest request{call.text("kind")};
  if (request.kind != "naked" && request.kind != "hidden") throw InputError("`kind` must be naked or hidden");
  request.house = call.text("house");
  parse_house(position.geometry(), request.house);
  request.digits = symbols_of(call.digits("digits", position.geometry()));
  if (request.digits.empty()) throw InputError("`digits` must have at least one digit");
  return to_json(service::claim(position, request, call.begin()));
}

// A field of the wrong type counts as left out, so that the message shows what a truth is like.
service::NamedTruth named_truth(const service::Fields& fields) {
  service::NamedTruth truth;
  const auto leniently = [](const std::function<void()>& read) {
    try {
      read();
    } catch (const InputError&) {
      return;
    }
  };
  leniently([&] { truth.cell = fields.text("cell"); });
  leniently([&] { truth.house = fields.text("house"); });
  leniently([&] { truth.digit = static_cast<int>(fields.whole_number("digit", 1, kMaxSize).value_or(0)); });
  return truth;
}

std::string answer_judge(Call& call) {
  const Position position = call.play().position();
  service::ProposalRequest request{.place = call.texts("place"),
                                   .remove = call.texts("remove"),
                                   .argument = call.argument(position.geometry()),
                                   .constraints = call.places("cite")};
  for (const service::Fields& truth : call.objects("truths")) request.truths.push_back(named_truth(truth));
  const Step step = proposed_step(position, request);
  return to_json(service::judge(position, step, call.checking(), call.begin()));
}

std::string answer_eliminate(Call& call) {
  const Position position = call.play().position();
  service::ProposalRequest request{.constraints = call.places("cite")};
  for (const service::Fields& truth : call.objects("truths")) request.truths.push_back(named_truth(truth));
  if (request.truths.empty()) throw InputError("`truths` must have at least one truth");
  const Step step = proposed_step(position, request);
  return to_json(service::eliminate(position, step, call.checking(), call.begin()));
}

std::string answer_parse(Call& call) { return to_json(service::parse({.text = call.text("rule_text")})); }

std::string answer_prove(Call& call) {
  const service::Proving proving({.rules = {.text = call.text("rule_text")},
                                  .geometry = call.geometry(),
                                  .size = call.size(),
                                  .seconds = std::nullopt,
                                  .threads = 1,
                                  .spare = call.flag("spare"),
                                  .mend = call.flag("mend")});
  std::vector<service::ProveResult> results;
  proving.prove([&](const service::ProveResult& result) { results.push_back(result); }, call.begin(), call.progress());
  return proofs_json(proving.geometry(), results);
}

std::string answer_subsumes(Call& call) {
  const service::SubsumesRequest request{
      {.text = call.text("general")}, {.text = call.text("special")}, call.geometry(), call.size()};
  return viewable_json(service::subsumes(request, call.begin()));
}

constexpr auto kRoutes = std::to_array<Route>({
    {"about", Pace::kQuick, "", answer_about},
    {"read", Pace::kLong, "text geometry alphabet", answer_read},
    {"generate", Pace::kLong, "geometry size seed level needs symmetry time killer map", answer_generate},
    {"view", Pace::kQuick, "puzzle geometry constraints moves step line highlight candidates labels", answer_view},
    {"mistake", Pace::kLong, "puzzle geometry constraints moves", answer_mistake},
    {"rate", Pace::kLong, "puzzle geometry constraints moves scale", answer_rate},
    {"next", Pace::kLong, "puzzle geometry constraints moves rules rule_text", answer_next},
    {"steps", Pace::kLong, "puzzle geometry constraints moves rules rule_text limit", answer_steps},
    {"solve", Pace::kLong, "puzzle geometry constraints moves rules rule_text minimise", answer_solve},
    {"why", Pace::kLong, "puzzle geometry constraints moves candidate assume_unique", answer_why},
    {"claim", Pace::kQuick, "puzzle geometry constraints moves kind house digits", answer_claim},
    {"judge", Pace::kLong, "puzzle geometry constraints moves truths cite place remove argument", answer_judge},
    {"eliminate", Pace::kLong, "puzzle geometry constraints moves truths cite", answer_eliminate},
    {"parse", Pace::kQuick, "rule_text", answer_parse},
    {"prove", Pace::kLong, "rule_text geometry size spare mend", answer_prove},
    {"subsumes", Pace::kLong, "general special geometry size", answer_subsumes},
});

}  // namespace

std::span<const Route> routes() { return kRoutes; }

const Route* route_named(std::string_view name) {
  for (const Route& route : kRoutes) {
    if (route.name == name) return &route;
  }
  return nullptr;
}

}  // namespace kempe::workbench
