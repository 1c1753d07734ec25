#include "kempe/service/prove.hpp"

#include <set>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/words.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/research/prover/rule_picture.hpp"
#include "kempe/rules/language/evaluation.hpp"
#include "kempe/service/output_folder.hpp"
#include "kempe/service/selection.hpp"
#include "kempe/solver/in_order.hpp"
#include "kempe/solver/rule_files.hpp"

namespace kempe::service {
namespace {

bool is_removal(const Counterexample& example) { return example.solution[example.victim.cell] == example.victim.digit; }

// The wrong conclusion, as a step.
Step wrong_step(const Counterexample& example, std::string rule, std::string text) {
  Step step{.rule = std::move(rule), .text = std::move(text)};
  (is_removal(example) ? step.remove : step.place) = {example.victim};
  return step;
}

// As in "3 in r1c2".
std::string solution_digit_words(const Counterexample& example) {
  const Cell cell = example.victim.cell;
  return fmt::format("{} in {}", example.solution[cell] + 1, cell_name(example.position.geometry(), cell));
}

Json bindings_json(const ProveResult& result, const language::Binding& binding) {
  Json json = Json::object();
  for (std::size_t i = 0; i < binding.size(); ++i) {
    const language::Variable& variable = result.form.variables[i];
    Json members = Json::array();
    for (const int member : binding[i]) {
      const bool is_digit = variable.kind == language::Kind::kDigit;
      members.push_back(is_digit ? Json(member + 1) : Json(result.board->member_name(variable.sort(), member)));
    }
    json[variable.name] = variable.is_set ? members : members.front();
  }
  return json;
}

Json counterexample_json(const ProveResult& result, const Counterexample& example) {
  Json json;
  json["solution"] = cells_line(example.solution);
  json["puzzle"] = position_line(example.position);
  json["bindings"] = bindings_json(result, example.binding);
  json[is_removal(example) ? "remove" : "place"] = candidates_json(result.board->geometry(), {example.victim});
  if (!example.loads) json["start"] = position_line(example.position.start());
  return json;
}

Json viewable_json(const ProveResult& result, const Counterexample& example) {
  const Geometry& geometry = result.board->geometry();
  const std::string text = fmt::format("With {}, it {}, but a solution has {}.", binding_words(result),
                                       conclusion_words(result), solution_digit_words(example));
  Json json;
  json["puzzle"] = position_line(example.position);
  json["solution"] = cells_line(example.solution);
  json["step"] = step_json(geometry, {wrong_step(example, result.rule, text), {Verdict::kRefuted}});
  Json& labels = json["labels"] = Json::object();
  for (std::size_t i = 0; i < example.binding.size(); ++i) {
    const language::Variable& variable = result.form.variables[i];
    if (variable.sort() != language::Sort::kCells) continue;
    for (const Cell cell : example.binding[i]) {
      Json& label = labels[cell_name(geometry, cell)];
      label = (label.is_null() ? "" : label.get<std::string>() + " ") + variable.name;
    }
  }
  return json;
}

}  // namespace

class Proving::State {
 public:
  explicit State(const ProveRequest& request)
      : request_(request),
        board_(std::make_shared<const language::Board>(sized_geometry(request.geometry, request.size))) {
    for (const std::string& file : request.rules.files) {
      try {
        add(load_rules(file));
      } catch (const InputError& error) {
        tasks_.push_back({{.fault = Fault{error.what(), fault_of(error).line.value_or(0)}}});
      }
    }
    add(written_rules({.text = request.rules.text}));
  }

  const Geometry& geometry() const { return board_->geometry(); }

  void prove(const std::function<void(const ProveResult&)>& take, const Deadline& deadline,
             const Progress& progress) const {
    std::vector<ProveResult> results(tasks_.size());
    const auto work = [&](std::size_t i) {
      ProveResult& result = results[i] = tasks_[i].open;
      if (result.fault) return;
      if (progress) progress(result.title, std::nullopt);
      decide(result, tasks_[i].stem, request_.seconds ? deadline.at_most(*request_.seconds) : deadline);
    };
    for_each_in_order(request_.threads, tasks_.size(), work,
                      [&](std::size_t i) { take(std::exchange(results[i], {})); });
  }

 private:
  // One verdict to reach.
  struct Task {
    ProveResult open;
    std::string stem;  // of its files
  };

  void add(const std::vector<language::TextRule>& written) {
    for (const language::TextRule& rule : written) {
      for (const language::Form& form : rule.forms) {
        const std::string title = form.parameters.empty() ? rule.name : rule.name + " for " + form.parameter_words();
        tasks_.push_back({{.rule = rule.name, .title = title, .form = form, .board = board_}, unused_stem(rule, form)});
      }
    }
  }

  std::string unused_stem(const language::TextRule& rule, const language::Form& form) {
    std::string stem = rule.name;
    for (const auto& [name, value] : form.parameters) stem += fmt::format("-{}{}", name, value);
    std::string numbered = stem;
    for (int copy = 2; !stems_.insert(numbered).second; ++copy) numbered = fmt::format("{}.{}", stem, copy);
    return numbered;
  }

  void decide(ProveResult& result, const std::string& stem, const Deadline& deadline) const {
    ProofOptions options{deadline};
    if (!request_.smt2.empty()) options.smtlib_title = result.title + " on " + geometry().name();
    const Proof& proof = result.proof = kempe::prove(result.form, *board_, options);
    if (!proof.smtlib.empty()) result.smt2_file = OutputFolder(request_.smt2).write(stem + ".smt2", proof.smtlib);
    if (request_.svg.empty() || !proof.counterexample) return;
    const Counterexample& example = *proof.counterexample;
    const std::string picture = rule_picture(result.title + " is unsound", result.form, example.position,
                                             example.binding, wrong_step(example, "", solution_words(result)));
    result.svg_file = OutputFolder(request_.svg).write(stem + ".svg", picture);
  }

  ProveRequest request_;
  std::shared_ptr<const language::Board> board_;
  std::vector<Task> tasks_;
  std::set<std::string> stems_;
};

Proving::Proving(const ProveRequest& request) : state_(std::make_shared<const State>(request)) {}

const Geometry& Proving::geometry() const { return state_->geometry(); }

void Proving::prove(const std::function<void(const ProveResult&)>& take, const Deadline& deadline,
                    const Progress& progress) const {
  state_->prove(take, deadline, progress);
}

std::string binding_words(const ProveResult& result) {
  return language::binding_words(result.form, *result.board, result.proof.counterexample.value().binding);
}

std::string conclusion_words(const ProveResult& result) {
  const Counterexample& example = result.proof.counterexample.value();
  return (is_removal(example) ? "removes " : "places ") + candidate_name(result.board->geometry(), example.victim);
}

std::string solution_words(const ProveResult& result) {
  return fmt::format("The solution has {}.", solution_digit_words(result.proof.counterexample.value()));
}

std::string to_json(const ProveResult& result) {
  if (result.fault) return to_json(*result.fault);
  const Proof& proof = result.proof;
  Json json;
  json["rule"] = result.rule;
  for (const auto& [name, value] : result.form.parameters) {
    if (name == "n") json["n"] = value;
    json["parameters"][name] = value;
  }
  json["geometry"] = result.board->geometry().name();
  json["verdict"] = soundness_name(proof.verdict);
  json["counterexample"] = proof.counterexample ? counterexample_json(result, *proof.counterexample) : Json();
  if (!proof.reason.empty()) json["reason"] = proof.reason;
  if (!result.smt2_file.empty()) json["smt2"] = result.smt2_file;
  if (!result.svg_file.empty()) json["svg"] = result.svg_file;
  return json_line(json);
}

std::string proofs_json(const Geometry& geometry, const std::vector<ProveResult>& results) {
  Json json;
  json["geometry"] = geometry.name();
  Json& proofs = json["proofs"] = Json::array();
  for (const ProveResult& result : results) {
    const Proof& proof = result.proof;
    Json& entry = proofs.emplace_back();
    entry["rule"] = result.rule;
    entry["title"] = result.title;
    entry["assumes_unique"] = result.form.assumes_unique;
    entry["verdict"] = soundness_name(proof.verdict);
    if (!proof.reason.empty()) entry["reason"] = proof.reason;
    if (proof.counterexample) entry["counterexample"] = viewable_json(result, *proof.counterexample);
  }
  return json_line(json);
}

}  // namespace kempe::service
