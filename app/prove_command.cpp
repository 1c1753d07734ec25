#include <algorithm>
#include <iostream>
#include <memory>
#include <set>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/app/output_folder.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/research/prover/prover.hpp"
#include "kempe/research/prover/rule_picture.hpp"
#include "kempe/rules/language/evaluation.hpp"
#include "kempe/rules/language/tokens.hpp"
#include "kempe/solver/in_order.hpp"
#include "kempe/solver/rule_files.hpp"

namespace kempe {
namespace {

using language::Board;
using language::Form;
using language::TextRule;

// A question that Z3 cannot settle should end as `unknown`, and not run for ever.
constexpr double kDefaultSeconds = 300;
constexpr int kDefaultSize = 9;

struct ProveArguments {
  std::string smt2;
  std::string svg;
};

// One verdict to reach.
struct Task {
  TextRule rule;
  std::size_t index = 0;  // of the form
  std::string stem;       // of its files
  std::string fault;      // instead, why a file cannot be read
  int line = 0;           // of the fault

  const Form& form() const { return rule.forms[index]; }
  std::string title() const {
    return form().parameters.empty() ? rule.name : fmt::format("{} for {}", rule.name, form().parameter_words());
  }
};

std::string unused_stem(const Task& task, std::set<std::string>& used) {
  std::string stem = task.rule.name;
  for (const auto& [name, value] : task.form().parameters) stem += fmt::format("-{}{}", name, value);
  std::string numbered = stem;
  for (int copy = 2; !used.insert(numbered).second; ++copy) numbered = fmt::format("{}.{}", stem, copy);
  return numbered;
}

std::vector<Task> tasks_of(const std::vector<std::string>& files) {
  std::vector<Task> tasks;
  std::set<std::string> stems;
  for (const std::string& file : files) {
    try {
      for (const TextRule& rule : load_rules(file)) {
        for (std::size_t index = 0; index < rule.forms.size(); ++index) {
          Task& task = tasks.emplace_back(Task{rule, index});
          task.stem = unused_stem(task, stems);
        }
      }
    } catch (const language::SyntaxError& error) {
      tasks.push_back({.fault = error.what(), .line = error.line()});
    } catch (const InputError& error) {
      tasks.push_back({.fault = error.what()});
    }
  }
  return tasks;
}

bool is_removal(const Counterexample& example) { return example.solution[example.victim.cell] == example.victim.digit; }

Json bindings_json(const Form& form, const Board& board, const language::Binding& binding) {
  Json json = Json::object();
  for (std::size_t i = 0; i < binding.size(); ++i) {
    const language::Variable& variable = form.variables[i];
    Json members = Json::array();
    for (const int member : binding[i]) {
      const bool is_digit = variable.kind == language::Kind::kDigit;
      members.push_back(is_digit ? Json(member + 1) : Json(board.member_name(variable.sort(), member)));
    }
    json[variable.name] = variable.is_set ? members : members.front();
  }
  return json;
}

Json proof_json(const Task& task, const Board& board, const Proof& proof) {
  Json json = {{"rule", task.rule.name}};
  for (const auto& [name, value] : task.form().parameters) {
    if (name == "n") json["n"] = value;
    json["parameters"][name] = value;
  }
  json["geometry"] = board.geometry().name();
  json["verdict"] = soundness_name(proof.verdict);
  json["counterexample"] = nullptr;
  if (!proof.reason.empty()) json["reason"] = proof.reason;
  if (!proof.counterexample) return json;
  const Counterexample& example = *proof.counterexample;
  json["counterexample"] = {
      {"solution", cells_line(example.solution)},
      {"puzzle", position_line(example.position)},
      {"bindings", bindings_json(task.form(), board, example.binding)},
      {is_removal(example) ? "remove" : "place", Json::array({candidate_name(board.geometry(), example.victim)})}};
  if (!example.loads) json["counterexample"]["start"] = position_line(example.position.start());
  return json;
}

std::string fault_words(const Counterexample& example) {
  const Cell cell = example.victim.cell;
  return fmt::format("The solution has {} in {}.", example.solution[cell] + 1,
                     cell_name(example.position.geometry(), cell));
}

std::string proof_text(const Task& task, const Board& board, const Proof& proof) {
  std::string text = fmt::format("{}: {}", task.title(), soundness_name(proof.verdict));
  if (proof.verdict == Soundness::kVacuous) text += " (no solvable position meets its conditions)";
  if (!proof.reason.empty()) text += " (" + proof.reason + ")";
  if (!proof.counterexample) return text + '\n';
  const Counterexample& example = *proof.counterexample;
  text += fmt::format("\nWith {},\nit {} {}. {}\n{}Position {}\n",
                      language::binding_words(task.form(), board, example.binding),
                      is_removal(example) ? "removes" : "places", candidate_name(board.geometry(), example.victim),
                      fault_words(example), candidate_grid(example.position), position_line(example.position));
  if (!example.loads) text += fmt::format("Start    {}\n", position_line(example.position.start()));
  return text + fmt::format("Solution {}\n\n", cells_line(example.solution));
}

std::string picture(const Task& task, const Counterexample& example) {
  Step step{.text = fault_words(example)};
  (is_removal(example) ? step.remove : step.place) = {example.victim};
  return rule_picture(task.title() + " is unsound", task.form(), example.position, example.binding, step);
}

Report prove_task(const Options& options, const ProveArguments& arguments, const Board& board, const Task& task) {
  ProofOptions proof_options{Deadline::after(options.timeout.value_or(kDefaultSeconds))};
  if (!arguments.smt2.empty()) proof_options.smtlib_title = task.title() + " on " + board.geometry().name();
  const Proof proof = prove(task.form(), board, proof_options);
  Json json = proof_json(task, board, proof);
  if (!proof.smtlib.empty()) json["smt2"] = OutputFolder(arguments.smt2).write(task.stem + ".smt2", proof.smtlib);
  if (!arguments.svg.empty() && proof.counterexample) {
    json["svg"] = OutputFolder(arguments.svg).write(task.stem + ".svg", picture(task, *proof.counterexample));
  }
  const Exit exit = proof.verdict == Soundness::kSound ? Exit::kYes : Exit::kNo;
  return {options.json ? json_line(json) : proof_text(task, board, proof),
          proof.verdict == Soundness::kUnknown ? Exit::kUndecided : exit};
}

Exit run_prove(const Options& options, const ProveArguments& arguments) {
  const GeometrySpec spec = load_geometry(options.geometry);
  const Board board(spec.build(spec.size().value_or(kDefaultSize)));
  const std::vector<Task> tasks = tasks_of(options.rule_files);
  std::vector<Report> reports(tasks.size());
  Exit exit = Exit::kYes;
  for_each_in_order(
      options.threads, tasks.size(),
      [&](std::size_t i) {
        if (tasks[i].fault.empty()) reports[i] = prove_task(options, arguments, board, tasks[i]);
      },
      [&](std::size_t i) {
        if (!tasks[i].fault.empty()) {
          std::cerr << "kempe: " << tasks[i].fault << '\n';
          reports[i] = {options.json ? json_line({{"error", tasks[i].fault}, {"line", tasks[i].line}}) : "",
                        Exit::kBadInput};
        }
        std::cout << reports[i].text << std::flush;
        exit = std::max(exit, reports[i].exit);
      });
  return exit;
}

}  // namespace

void declare_prove_command(Command& kempe) {
  const auto own = std::make_shared<ProveArguments>();
  Command prove = kempe.add("prove", "Prove or refute rules written as text, for every position",
                            [own](const Options& options) { return run_prove(options, *own); });
  prove.takes("FILE", kempe.options().rule_files, "Rule files, folders of them, -, library or library:NAME").required();
  prove.has_geometry()
      .has_limits("Seconds to spend on each verdict; 300 by default")
      .shows({"library:xy-wing", "my.rule --geometry classic+diagonals --svg pictures --json"});
  prove.takes("--smt2", own->smt2, "Write the query behind each verdict into this folder");
  prove.takes("--svg", own->svg, "Draw each counterexample into this folder");
}

}  // namespace kempe
