// The routes about rules themselves.

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/app/workbench/call.hpp"
#include "kempe/app/workbench/routes.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/generator/order.hpp"
#include "kempe/research/prover/prover.hpp"
#include "kempe/rules/language/evaluation.hpp"
#include "kempe/rules/language/library.hpp"

namespace kempe::workbench {
namespace {

using language::Board;
using language::Form;
using language::TextRule;

constexpr int kApiVersion = 1;

std::string title_of(const TextRule& rule, const Form& form) {
  return form.parameters.empty() ? rule.name : fmt::format("{} for {}", rule.name, form.parameter_words());
}

// `step` and `labels` are as the route `view` takes them.
Json counterexample_json(const TextRule& rule, const Form& form, const Board& board, const Counterexample& example) {
  const Geometry& geometry = board.geometry();
  const Cell victim = example.victim.cell;
  const bool removes = example.solution[victim] == example.victim.digit;
  Step step{.rule = rule.name,
            .text = fmt::format("With {}, it {} {}, but a solution has {} in {}.",
                                language::binding_words(form, board, example.binding), removes ? "removes" : "places",
                                candidate_name(geometry, example.victim), example.solution[victim] + 1,
                                cell_name(geometry, victim))};
  (removes ? step.remove : step.place) = {example.victim};
  Json labels = Json::object();
  for (std::size_t i = 0; i < example.binding.size(); ++i) {
    if (form.variables[i].sort() != language::Sort::kCells) continue;
    for (const Cell cell : example.binding[i]) {
      Json& label = labels[cell_name(geometry, cell)];
      label = (label.is_null() ? "" : label.get<std::string>() + " ") + form.variables[i].name;
    }
  }
  return {{"puzzle", position_line(example.position)},
          {"solution", cells_line(example.solution)},
          {"step", step_json(geometry, {step, {Verdict::kRefuted}})},
          {"labels", labels}};
}

}  // namespace

Json answer_about(Call& call) {
  Json json = {{"api", kApiVersion}, {"most_seconds", call.most_seconds()}, {"symmetries", symmetry_names()}};
  for (int level = 0; level <= static_cast<int>(Level::kSearch); ++level) {
    json["levels"].push_back(level_name(static_cast<Level>(level)));
  }
  for (const Rule& rule : registry()) {
    json["rules"].push_back({{"rule", rule.name}, {"summary", rule.summary}, {"groups", rule.groups}});
  }
  for (const TextRule& rule : language::library())
    json["library"].push_back({{"rule", rule.name}, {"text", rule.text}});
  return json;
}

Json answer_parse(Call& call) {
  Json names = Json::array();
  for (const TextRule& rule : call.written_rules()) names.push_back(rule.name);
  return {{"rules", names}};
}

Json answer_prove(Call& call) {
  const std::vector<TextRule> rules = call.written_rules();
  const Board board(call.sized_geometry());
  const Deadline deadline = call.begin();
  Json proofs = Json::array();
  for (const TextRule& rule : rules) {
    for (const Form& form : rule.forms) {
      call.progress(title_of(rule, form));
      const Proof proof = prove(form, board, {deadline});
      Json json = {{"rule", rule.name}, {"title", title_of(rule, form)}, {"verdict", soundness_name(proof.verdict)}};
      if (!proof.reason.empty()) json["reason"] = proof.reason;
      if (proof.counterexample) json["counterexample"] = counterexample_json(rule, form, board, *proof.counterexample);
      proofs.push_back(std::move(json));
    }
  }
  return {{"geometry", board.geometry().name()}, {"proofs", proofs}};
}

}  // namespace kempe::workbench
