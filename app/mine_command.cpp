#include <iostream>
#include <memory>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/app/batch.hpp"
#include "kempe/app/command.hpp"
#include "kempe/app/commands.hpp"
#include "kempe/app/output_folder.hpp"
#include "kempe/app/selection.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/research/mining/miner.hpp"

namespace kempe {
namespace {

struct MineArguments {
  int max_truths = MineOptions().max_truths;
  int max_rules = MineOptions().max_rules;
  bool assume_unique = false;
  bool pictures = false;
};

// On one thread, so that the puzzles keep their order.
Exit read_corpus(Options options, std::vector<Position>& puzzles) {
  options.threads = 1;
  return run_puzzles(options, Layout::kData, [&](const Position& position) {
    const int size = (puzzles.empty() ? position : puzzles.front()).geometry().size();
    if (position.geometry().size() != size) {
      throw InputError(fmt::format("a corpus has one size of grid, and its first puzzle has {} digits", size));
    }
    // The rules are proved for one geometry.
    if (!puzzles.empty() && !position.geometry().has_same_houses(puzzles.front().geometry())) {
      throw InputError("a corpus has one geometry, and this puzzle's houses differ from those of the first");
    }
    puzzles.push_back(position);
    return Report();
  });
}

std::string summary(const Mined& mined) {
  std::string text =
      fmt::format("{} mined and {} held out; {}, {} kept", count_of(mined.mined, "stalled puzzle"), mined.held_out,
                  count_of(mined.shapes, "shape"), count_of(std::ssize(mined.rules), "rule"));
  if (mined.unproved > 0) text += fmt::format("; {} not proved", mined.unproved);
  if (mined.left_over > 0) text += fmt::format("; {} beyond --max-rules", mined.left_over);
  if (mined.skipped > 0) {
    text += fmt::format("; {} skipped, without exactly one solution or out of time", count_of(mined.skipped, "puzzle"));
  }
  return text + ".\n";
}

std::string save(const Options& options, const MineArguments& arguments, const OutputFolder& folder,
                 const MinedRule& rule, long held_out) {
  const std::string file = folder.write(rule.name + ".rule", rule.text);
  Json json = {
      {"rule", rule.name},    {"file", file},      {"verdict", "sound"},    {"fires", rule.fires},
      {"held_out", held_out}, {"seen", rule.seen}, {"truths", rule.truths}, {"assumes_unique", rule.assumes_unique},
      {"known", rule.known}};
  if (arguments.pictures) json["svg"] = folder.write(rule.name + ".svg", rule.picture);
  if (options.json) return json_line(json);
  return fmt::format("{}: sound; advances {} of {}{}{}\n", file, rule.fires, held_out,
                     rule.known.empty() ? "" : "; known cases: ", fmt::join(rule.known, ", "));
}

Exit run_mine(const Options& options, const MineArguments& arguments) {
  const MineOptions mine_options{selected_rules(options), arguments.max_truths, arguments.max_rules,
                                 arguments.assume_unique, options.threads,      options.timeout};
  std::vector<Position> puzzles;
  const Exit exit = read_corpus(options, puzzles);
  const OutputFolder folder(options.out);
  const Mined mined = mine(puzzles, mine_options);
  for (const MinedRule& rule : mined.rules) std::cout << save(options, arguments, folder, rule, mined.held_out);
  (options.json ? std::cerr : std::cout) << summary(mined);
  return exit;
}

}  // namespace

void declare_mine_command(Command& kempe) {
  const auto own = std::make_shared<MineArguments>();
  Command mine = kempe.add("mine", "Derive and prove new rules where the known ones stall",
                           [own](const Options& options) { return run_mine(options, *own); });
  mine.reads().selects_rules().shows({"puzzles.txt --rules singles --max-truths 2 --out mined"});
  mine.takes("--out", kempe.options().out, "The folder for the rule files").required();
  mine.takes("--max-truths", own->max_truths, "The most truths that a rule rests on; 3 by default").between(1, 8);
  mine.takes("--max-rules", own->max_rules, "The most rules for each number of truths; 30 by default").positive();
  mine.flag("--assume-unique", own->assume_unique, "Also mine rules that assume one solution");
  mine.flag("--pictures", own->pictures, "Draw an example beside each rule file");
}

}  // namespace kempe
