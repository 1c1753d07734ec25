#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/outcome_text.hpp"
#include "kempe/app/step_text.hpp"
#include "kempe/service/check.hpp"

namespace kempe {
namespace {

Exit run_check(const Options& options) {
  const service::Checking checking({options.geometry_choice()});
  Input input(options.input);
  JsonReader reader(input.stream());
  const auto check = [&](const JsonEntry& entry) {
    const service::CheckResult result = checking.check(entry, options.deadline());
    Exit exit = exit_of(result.steps);
    for (const service::FieldFault& fault : result.faults) exit = std::max(exit, exit_of(Check{fault.verdict}));
    return Report{options.json ? to_json(result) : check_text(result), exit,
                  fmt::to_string(fmt::join(result.warnings, "; "))};
  };
  return run_batch(options, input, Layout::kParagraphs, [&] { return job_for(reader.next(), check); });
}

}  // namespace

void declare_check_command(Command& kempe) {
  kempe.add("check", "Check the steps, status and solution in the JSON of solve or steps, from any program", run_check)
      .reads("FILE", "A file of JSON, or - for standard input")
      .shows({"solves.json", "- --json < solves.json"});
}

}  // namespace kempe
