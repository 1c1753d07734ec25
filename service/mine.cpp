#include "kempe/service/mine.hpp"

#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/formats/exact/step_json.hpp"
#include "kempe/service/json_parts.hpp"
#include "kempe/service/output_folder.hpp"
#include "kempe/service/selection.hpp"

namespace kempe::service {
namespace {

Json firing_json(const Firing& firing) {
  Json json = position_json(firing.position);
  json["remove"] = candidates_json(firing.position.geometry(), {firing.victim});
  json["truths"] = firing.truths.size();
  return json;
}

Json worth_json(const Worth& worth) {
  Json json;
  json["puzzles"] = worth.puzzles;
  json["freed"] = worth.freed;
  json["truths_without"] = worth.truths_without;
  json["truths_with"] = worth.truths_with;
  json["shorter"] = worth.shorter;
  json["longer"] = worth.longer;
  return json;
}

}  // namespace

Mining::Mining(const MineRequest& request) : request_(request), known_(selected_rules(request.rules)) {
  if (request.max_truths && request.max_units) {
    throw InputError("--max-truths and --max-units choose between two miners, so give one of them");
  }
}

void Mining::add(const Position& puzzle) {
  require_plain(puzzle.geometry(), "mining");
  const Geometry& first = (corpus_.empty() ? puzzle : corpus_.front()).geometry();
  if (puzzle.geometry().size() != first.size()) {
    throw InputError(fmt::format("a corpus has one size of grid, and its first puzzle has {} digits", first.size()));
  }
  if (!puzzle.geometry().has_same_houses(first)) {
    throw InputError("a corpus has one geometry, and this puzzle's houses differ from those of the first");
  }
  corpus_.push_back(puzzle);
}

MineResult Mining::mine(const Deadline& deadline) const {
  std::optional<OutputFolder> folder;
  if (request_.out) folder.emplace(*request_.out);
  MineOptions options{known_};
  options.max_truths = request_.max_truths.value_or(options.max_truths);
  options.max_units = request_.max_units;
  options.max_rules = request_.max_rules;
  options.worth = request_.worth;
  options.assume_unique = request_.assume_unique;
  options.threads = request_.threads;
  options.timeout = request_.seconds;
  options.deadline = deadline;
  MineResult result{.counts = kempe::mine(corpus_, options)};
  deadline.throw_if_passed();  // what it left unproved says nothing of the corpus
  for (MinedRule& rule : std::exchange(result.counts.rules, {})) {
    NewRule& found = result.rules.emplace_back(NewRule{std::move(rule), result.counts.held_out});
    if (!folder) continue;
    found.file = folder->write(found.rule.name + ".rule", found.rule.text);
    if (request_.pictures) found.svg_file = folder->write(found.rule.name + ".svg", found.rule.picture);
  }
  return result;
}

std::string to_json(const NewRule& found) {
  const MinedRule& rule = found.rule;
  Json json;
  json["rule"] = rule.name;
  if (!found.file.empty()) json["file"] = found.file;
  json["verdict"] = "sound";
  json["fires"] = rule.fires;
  json["held_out"] = found.held_out;
  json["seen"] = rule.seen;
  json["truths"] = rule.truths;
  json["assumes_unique"] = rule.assumes_unique;
  if (rule.units > 0) json["units"] = rule.units;
  json["known"] = rule.known;
  json["new"] = rule.novelty.is_new;
  json["judged"] = rule.novelty.judged;
  json["given"] = rule.novelty.given;
  json["given_by_larger"] = rule.novelty.given_by_larger;
  json["undecided"] = rule.novelty.undecided;
  json["witnesses"] = Json::array();
  for (const Firing& witness : rule.novelty.witnesses) json["witnesses"].push_back(firing_json(witness));
  json["worth"] = rule.worth ? worth_json(*rule.worth) : Json();
  json["sentence"] = rule.sentence;
  json["argument"] = rule.argument;
  if (rule.example) json["example"] = firing_json(*rule.example);
  if (!found.svg_file.empty()) json["svg"] = found.svg_file;
  return json_line(json);
}

std::string worth_words(const Worth& worth) {
  return fmt::format("frees {} of {} of nets, and their short paths have {} in place of {}", worth.freed,
                     count_of(worth.puzzles, "puzzle"), count_of(worth.truths_with, "truth"), worth.truths_without);
}

}  // namespace kempe::service
