#include <optional>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/service/encode.hpp"

namespace kempe {
namespace {

Report encoded_report(const Options& options, service::Encoded encoded) {
  if (!encoded.text) return {options.json ? to_json(encoded) : "", Exit::kUndecided, TimedOut().what()};
  if (options.json) return {to_json(encoded)};
  return {encoded.file.empty() ? std::move(*encoded.text) : encoded.file + '\n'};
}

Exit run_encode(const Options& options) {
  Input input(options.input);
  PuzzleReader reader = service::puzzles_in(input.stream(), options.notation());
  std::optional<service::OutputFolder> folder;
  if (!options.out.empty()) folder.emplace(options.out);
  const bool is_one_text = !folder && !options.json;

  long count = 0;
  const auto next = [&] {
    const service::EncodeRequest request{options.format, folder ? &*folder : nullptr, ++count};
    return job_for(reader.next(), [&options, request, is_one_text](const PuzzleEntry& entry) {
      if (!entry.position) throw InputError(entry.error);
      Report report = encoded_report(options, service::encode(*entry.position, request, options.deadline()));
      // Otherwise a solver would keep the assertions of the puzzles before.
      if (is_one_text && request.number > 1 && !report.text.empty()) report.text.insert(0, "(reset)\n");
      return report;
    });
  };
  if (!is_one_text || options.format == "smt2") return run_batch(options, input, Layout::kData, next);
  return run_only_job(options, input, next, "a DIMACS file");
}

}  // namespace

void declare_encode_command(Command& kempe) {
  kempe.add("encode", "Write a position as constraints for another solver", run_encode)
      .reads()
      .writes({"dimacs", "smt2"})
      .shows({"examples/closed-system.txt --to dimacs", "examples/closed-system.txt --to smt2 | z3 -in",
              "puzzles.txt --to dimacs --out formulas"})
      .takes("--out", kempe.options().out, "Write a file for each puzzle into this folder, as 1.cnf or 1.smt2");
}

}  // namespace kempe
