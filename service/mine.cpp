#include "kempe/service/mine.hpp"

#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/formats/exact/step_json.hpp"
#include "kempe/service/output_folder.hpp"
#include "kempe/service/selection.hpp"

namespace kempe::service {

Mining::Mining(const MineRequest& request) : request_(request), known_(selected_rules(request.rules)) {}

void Mining::add(const Position& puzzle) {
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
  MineResult result{.counts =
                        kempe::mine(corpus_, {known_, request_.max_truths, request_.max_rules, request_.assume_unique,
                                              request_.threads, request_.seconds, deadline})};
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
  json["known"] = rule.known;
  if (!found.svg_file.empty()) json["svg"] = found.svg_file;
  return json_line(json);
}

}  // namespace kempe::service
