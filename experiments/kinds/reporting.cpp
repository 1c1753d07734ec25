#include "kempe/experiments/kinds/reporting.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "kempe/experiments/kinds/measuring.hpp"
#include "kempe/formats/exact/region_labels.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/text/json.hpp"
#include "kempe/picture/picture.hpp"

namespace kempe::experiment {
namespace {

constexpr std::size_t kLongestShown = 400;  // of a name, which holds every cage or region

}  // namespace

std::vector<std::string> arm_names(Database& log) {
  std::vector<std::string> names;
  log.each("SELECT arm FROM arms ORDER BY number", {}, [&](const Values& row) { names.push_back(row[0].text()); });
  return names;
}

// Counting here spares SQLite a sort of the whole table.
Tally::Tally(Database& log, const std::string& arm) {
  log.each("SELECT status FROM outcomes WHERE arm = ?", {arm}, [&](const Values& row) {
    ++counts_[row[0].text()];
    ++puzzles_;
  });
}

long Tally::operator[](const std::string& status) const {
  const auto found = counts_.find(status);
  return found == counts_.end() ? 0 : found->second;
}

Mean mean_of(Database& log, const std::string& sql, const Values& parameters) {
  Mean mean;
  log.each(sql, parameters, [&](const Values& row) {
    if (!row[0].is_null()) mean.add(row[0].real());
  });
  return mean;
}

void append(Values& row, const Estimate& estimate) {
  for (const double part : {estimate.value, estimate.low, estimate.high}) row.push_back(rounded(part, 6));
}

std::string puzzle_record(Database& log, long puzzle) {
  const Values row = log.query("SELECT position, geometry FROM puzzles WHERE puzzle = ?", {puzzle}).at(0);
  if (!goes_beyond_houses(row[1].text())) return row[0].text();
  return std::string(trim(json_line(Json{{"puzzle", row[0].text()}, {"geometry", row[1].text()}})));
}

std::string shown_puzzle(Database& log, long puzzle) {
  std::string record = puzzle_record(log, puzzle);
  if (!record.starts_with('{') || record.size() <= kLongestShown) return record;
  return fmt::format("# puzzle {} is too long for this page; the log's table puzzles has it", puzzle);
}

void show_step(Document& body, const std::string& caption, const Values& columns) {
  const std::string geometry = columns[0].text();
  const Position position = read_position(columns[1].text(), GeometrySpec(geometry));
  const Step step = step_in(position.geometry(), columns[2].text());
  const auto is_step = [](const Block& block) {
    return std::holds_alternative<Picture>(block) && std::get<Picture>(block).name.starts_with("step-");
  };
  body.picture(fmt::format("step-{}", std::ranges::count_if(body.blocks, is_step) + 1), caption + ' ' + step.text,
               draw_picture(position, step, {.key = true}));
  const bool is_long = !position.geometry().is_plain() && geometry.size() > kLongestShown;
  const std::string named = is_long ? "\n# its geometry is in the log's table puzzles" : "\n# --geometry " + geometry;
  body.code(columns[1].text() + (geometry == "classic" ? "" : named));
}

bool show_example(Document& body, Database& log, const std::string& arm, const std::string& subject,
                  const std::string& caption) {
  const std::vector<Values> rows =
      log.query("SELECT geometry, position, step, puzzle FROM examples WHERE arm = ? AND subject = ?", {arm, subject});
  if (!rows.empty()) show_step(body, fmt::format("{}, in puzzle {}.", caption, rows[0][3].whole()), rows[0]);
  return !rows.empty();
}

}  // namespace kempe::experiment
