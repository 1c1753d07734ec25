#include <fmt/format.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/experiments/kinds/closed_systems.hpp"
#include "kempe/experiments/kinds/reporting.hpp"
#include "kempe/formats/exact/geometries.hpp"
#include "kempe/formats/text/symbols.hpp"
#include "kempe/picture/sheet.hpp"

namespace kempe::experiment {
namespace {

void show_sizes(Database& log, Document& body) {
  Sheet sheet{{"Arm", "Digits", "Cells", "Steps", "Puzzles", "Decided"}};
  sheet.rows = log.query(
      "SELECT arm, digits, CASE WHEN cells > 10 THEN '11+' ELSE cells END AS size, count(*), count(DISTINCT puzzle), "
      "sum(decides) FROM systems JOIN arms USING (arm) GROUP BY number, digits, size ORDER BY number, digits, size");
  if (sheet.rows.empty()) return;
  body.heading("Closed systems by size");
  body.say(
      "These are the steps beyond an arm's baseline that cite a closed system, each under its largest system. A step "
      "decides a puzzle if the baseline's rules finish the puzzle after it, and the baseline alone does not.");
  body.table(std::move(sheet));
}

Panel panel_of(const Values& shape, Geometries& geometries, std::string caption) {
  const std::string cells = shape[2].text();
  const GeometryPtr& geometry = geometries.with_cells(cells.size());
  const Filling filling = read_symbols(cells, geometry->size());
  DigitSet digits;
  for (const Digit digit : filling) {
    if (digit != kBlank) digits.insert(digit);
  }
  Diagram diagram = Diagram::blank(geometry);
  for (Cell cell = 0; cell < geometry->cell_count(); ++cell) {
    if (filling[cell] != kBlank) diagram.marks[cell] = digits;
  }
  return {std::move(caption), diagram, read_symbols(shape[3].text(), geometry->size())};
}

void show_catalogue(Database& log, Findings& findings) {
  constexpr std::size_t kMostPanels = 120;  // of one size
  const std::vector<Values> shapes =
      log.query("SELECT shape, cells, filling, witness, geometry FROM shapes ORDER BY rowid");
  if (shapes.empty()) return;
  // The last arm stands for the experiment, since arms would count the same puzzle twice.
  const std::string arm = arm_names(log).back();
  std::map<std::string, Values> uses;
  log.each(
      "SELECT shape, count(*), count(DISTINCT puzzle), sum(decides) FROM systems WHERE arm = ? AND shape NOT NULL "
      "GROUP BY shape",
      {arm}, [&](const Values& row) { uses[row[0].text()] = row; });
  const long decided = log.one("SELECT sum(decides) FROM systems WHERE arm = ?", {arm}).whole();

  Sheet all{{"shape", "cells", "steps", "puzzles", "decided", "filling"}};
  Sheet used{{"Shape", "Cells", "Steps", "Puzzles", "Decided", "Share of the decided"}};
  std::vector<Bar> bars;
  std::map<long, std::vector<Panel>> panels;
  Geometries geometries{GeometrySpec(shapes[0][4].text())};
  for (const Values& shape : shapes) {
    const std::string name = shape[0].text();
    const Values use = uses.contains(name) ? uses[name] : Values{name, 0, 0, 0};
    all.rows.push_back({name, shape[1], use[1], use[2], use[3], shape[2]});
    const Estimate share = share_of(use[3].whole(), decided);
    if (use[1].whole() > 0) used.rows.push_back({name, shape[1], use[1], use[2], use[3], percent(share)});
    if (use[3].whole() > 0) bars.push_back({name, share.times(100)});
    std::vector<Panel>& sheet = panels[shape[1].whole()];
    if (sheet.size() < kMostPanels) {
      sheet.push_back(panel_of(shape, geometries, fmt::format("{} decides {}", name, grouped(use[3].whole()))));
    }
  }
  Document& body = findings.body;
  body.heading("The catalogue");
  body.say(
      fmt::format("The catalogue has {} of two digits, and the arm {} uses {} of them. Closed systems decide {}, with "
                  "{}. shapes.csv lists all the shapes.",
                  counted(std::ssize(shapes), "connected shape"), arm, used.rows.size(), counted(decided, "puzzle"),
                  counted(std::ssize(bars), "shape")));
  if (uses.contains("")) {
    body.say(fmt::format("Another {} cite a system that no complete grid holds, and decide {}.",
                         counted(uses[""][1].whole(), "step"), grouped(uses[""][3].whole())));
  }
  body.table(std::move(used));
  if (!bars.empty())
    body.picture("shapes", "The shapes that decide a puzzle.", bar_plot("% of the decided puzzles", bars, 1));
  for (const auto& [cells, sheet] : panels) {
    body.picture(fmt::format("shapes-{}", cells),
                 fmt::format("{} of {} cells, each on a complete grid that holds it.",
                             sheet.size() < kMostPanels ? "The shapes" : "The first shapes", cells),
                 diagram_sheet(sheet));
  }
  findings.files.emplace_back("shapes.csv", csv_text(all));
}

}  // namespace

void report_closed_systems(Database& log, Findings& findings) {
  show_sizes(log, findings.body);
  show_catalogue(log, findings);
}

}  // namespace kempe::experiment
