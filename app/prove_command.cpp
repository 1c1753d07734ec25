#include <algorithm>
#include <iostream>
#include <memory>

#include <fmt/format.h>

#include "kempe/app/command.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/service/prove.hpp"

namespace kempe {
namespace {

std::string proof_text(const service::ProveResult& result) {
  if (result.fault) return "";
  const Proof& proof = result.proof;
  std::string text = fmt::format("{}: {}", result.title, soundness_name(proof.verdict));
  if (proof.verdict == Soundness::kVacuous) text += " (no solvable position meets its conditions)";
  if (!proof.reason.empty()) text += " (" + proof.reason + ")";
  if (!proof.counterexample) return text + '\n';
  const Counterexample& example = *proof.counterexample;
  text += fmt::format("\nWith {},\nit {}. {}\n{}Position {}\n", binding_words(result), conclusion_words(result),
                      solution_words(result), candidate_grid(example.position), position_line(example.position));
  if (!example.loads) text += fmt::format("Start    {}\n", position_line(example.position.start()));
  return text + fmt::format("Solution {}\n\n", cells_line(example.solution));
}

Exit exit_of(const service::ProveResult& result) {
  if (result.fault) return Exit::kBadInput;
  if (result.proof.verdict == Soundness::kUnknown) return Exit::kUndecided;
  return result.proof.verdict == Soundness::kSound ? Exit::kYes : Exit::kNo;
}

Exit run_prove(const Options& options, service::ProveRequest request) {
  request.geometry = options.geometry_choice();
  request.threads = options.threads;
  if (options.timeout) request.seconds = options.timeout;
  Exit exit = Exit::kYes;
  service::Proving(request).prove([&](const service::ProveResult& result) {
    if (result.fault) std::cerr << "kempe: " << result.fault->error << '\n';
    std::cout << (options.json ? to_json(result) : proof_text(result)) << std::flush;
    exit = std::max(exit, exit_of(result));
  });
  return exit;
}

}  // namespace

void declare_prove_command(Command& kempe) {
  const auto own = std::make_shared<service::ProveRequest>();
  Command prove = kempe.add("prove", "Prove or refute rules written as text, for every position",
                            [own](const Options& options) { return run_prove(options, *own); });
  prove.takes("FILE", own->rules.files, "Rule files, folders of them, -, library or library:NAME").required();
  prove.has_geometry()
      .has_limits("Seconds to spend on each verdict; 300 by default")
      .shows({"library:xy-wing", "my.rule --geometry classic+diagonals --svg pictures --json"});
  prove.takes("--smt2", own->smt2, "Write the query behind each verdict into this folder");
  prove.takes("--svg", own->svg, "Draw each counterexample into this folder");
}

}  // namespace kempe
