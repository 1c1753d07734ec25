// The commands and experiments that analyse a puzzle, on puzzles with more than houses.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "support/experiments.hpp"
#include "support/referee.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;

// A random killer takes a second to make.
constexpr const char* kSmallKiller =
    "classic+cage:r6c6,r5c6,r4c6,r3c6:sum=10+cage:r5c3,r6c2:sum=9+cage:r6c1,r5c1,r5c2,r6c3:sum=12"
    "+cage:r1c5,r1c4,r2c5,r3c5,r2c6:sum=17+cage:r6c4,r5c4,r4c3,r4c4:sum=15+cage:r1c1,r1c2,r2c2,r1c3:sum=14"
    "+cage:r2c1,r3c1,r4c2:sum=13+cage:r4c5,r3c4:sum=3+cage:r6c5,r5c5:sum=10";

std::string variant_record(std::string_view kind, int seed = 1) {
  const Position position = kind == "cage"
                                ? read_position("........................4...........", GeometrySpec(kSmallKiller))
                                : variant_puzzle(kind, seed);
  return nlohmann::json{{"puzzle", position_line(position)}, {"geometry", position.geometry().name()}}.dump() + '\n';
}

nlohmann::json variant_answer(std::vector<std::string> arguments, const std::string& input, int status = 0) {
  arguments.insert(arguments.end(), {"-", "--json"});
  const Ran ran = kempe(arguments, input);
  EXPECT_EQ(ran.status, status) << ran.err;
  return nlohmann::json::parse(ran.out);
}

TEST(BeyondHouses, WhatKnowsOnlyHousesRefusesByName) {
  const Scratch scratch;
  const std::vector<std::pair<std::string, std::string>> kinds = {
      {"cage", "cage"}, {"anti-knight", "anti-knight"}, {"graph", "maps and graphs"}, {"outline", "not square"}};
  for (const auto& [kind, words] : kinds) {
    const std::string input = variant_record(kind);
    for (const std::vector<std::string>& arguments :
         std::vector<std::vector<std::string>>{{"rate", "-", "--scale", "explainer"},
                                               {"rate", "-", "--format", "%r"},
                                               {"rate", "-", "--scale", "human,dependency"},
                                               {"convert", "-", "--canonical"},
                                               {"mine", "-", "--out", scratch.path()}}) {
      const Ran ran = kempe(arguments, input);
      EXPECT_EQ(ran.status, 2) << kind << ' ' << arguments[0];
      EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("does not support"), HasSubstr(words))) << arguments[0];
    }
  }
  EXPECT_THAT(kempe({"impossible", "--geometry", "classic+anti-king"}).err, HasSubstr("does not support"));
}

TEST(BeyondHouses, RateGivesTheScalesThatApplyAndTheReasonsOfTheOthers) {
  const auto killer = variant_answer({"rate", "--scale", "all,whip"}, variant_record("cage"));
  EXPECT_TRUE(killer.at("level").is_string());
  for (const char* field : {"er", "depth", "w", "human_seconds"}) EXPECT_TRUE(killer.at(field).is_null()) << field;
  EXPECT_EQ(killer.at("unsupported").size(), 4U);

  // Singles colour the first graph, and the second needs a trial.
  const std::vector<std::string> rate = {"rate", "--scale", "depth,whip,braid", "--geometry"};
  const auto rated = [&](const std::string& graph, const std::string& cells) {
    std::vector<std::string> arguments = rate;
    arguments.push_back(graph);
    const auto json = variant_answer(arguments, cells);
    return fmt::format("{} {} {}", json.at("depth").dump(), json.at("w").dump(), json.at("b").dump());
  };
  EXPECT_EQ(rated("graph:3:4:1-2,1-3,2-3,2-4,3-4", "12.."), "0 0 0");
  EXPECT_EQ(rated("graph:3:6:1-3,1-4,3-4,3-5,4-5,5-6,2-6,3-6", "12...."), "1 2 2");
}

TEST(BeyondHouses, CertificatesHoldTheConstraintsThatStepsCite) {
  for (const char* kind : {"cage", "mixed", "graph"}) {
    const Scratch folder;
    const auto solve = variant_answer({"solve", "--certificate", folder.path()}, variant_record(kind));
    const auto text = [&](const nlohmann::json& name) { return read_file(folder.path() / name.get<std::string>()); };
    const auto manifest = nlohmann::json::parse(text("manifest.json"));
    const auto& puzzle = manifest.at("puzzles").at(0);
    EXPECT_THAT(manifest.at("trusted").dump(), HasSubstr("labelled constraint"));
    EXPECT_EQ(puzzle.at("solution"), solve.at("solution"));
    EXPECT_TRUE(is_refutation(text(puzzle.at("unique").at("cnf")), text(puzzle.at("unique").at("drat")))) << kind;
    for (std::size_t i = 0; i < solve.at("steps").size(); ++i) {
      const auto& step = puzzle.at("steps").at(i);
      EXPECT_TRUE(is_refutation(text(step.at("cnf")), text(step.at("drat")))) << kind << step;
      EXPECT_EQ(step.at("clauses").contains("constraint"), solve["steps"][i].contains("constraints"));
    }
  }
}

TEST(BeyondHouses, PathsBackdoorsAndEliminateKeepWhatStepsCite) {
  for (const char* kind : {"cage", "graph"}) {
    const std::string input = variant_record(kind, 2);
    const auto path = variant_answer({"solve", "--minimise", "total", "--effort", "0.05"}, input);
    EXPECT_EQ(path.at("status"), "solved");
    variant_answer({"check"}, path.dump());
    const auto first = variant_answer({"steps", "--rules", "singles,fillings"}, input);
    const auto filled = variant_answer({"eliminate"}, first.dump());
    EXPECT_EQ(filled.value("constraints", nlohmann::json()), first.value("constraints", nlohmann::json()));
    EXPECT_FALSE(variant_answer({"backdoors", "--rules", "basics"}, input).at("backdoors").empty());
  }
}

TEST(BeyondHouses, EliminateTakesTheAnswerOfWhy) {
  const std::string input = R"({"puzzle": "................", "constraints": [{"kind": "odd", "cells": ["r4c4"]},
      {"kind": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}]})";
  const auto filled = variant_answer({"eliminate"}, variant_answer({"why", "r1c3=1"}, input).dump());
  EXPECT_EQ(filled.at("constraints").size(), 2U);
  EXPECT_EQ(filled.at("steps").at(0).at("constraints"), nlohmann::json::array({1}));
  EXPECT_EQ(filled.at("steps").at(0).at("remove").size(), 12U);
}

std::string mixed_variant_records() {
  return variant_record("thermo") + variant_record("cage") + variant_record("graph") + variant_record("outline");
}

TEST(BeyondHouses, AnAblationKeepsEachPuzzlesOwnGeometry) {
  const Lab lab("kind = 'ablation'\ncorpus = 'p.jsonl'\ncheck = true\n[arms]\nsingles = 'singles'\nall = 'all'\n");
  lab.write("p.jsonl", mixed_variant_records());
  const Ran ran = lab.run();
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(lab.number("SELECT count(*) FROM outcomes WHERE arm = 'all' AND status = 'solved'"), 4);
  EXPECT_EQ(lab.text("SELECT geometry FROM puzzles WHERE puzzle = 2"), kSmallKiller);
  EXPECT_GT(lab.number("SELECT count(level_before) FROM outcomes"), 0);
  EXPECT_EQ(lab.number("SELECT count(er_before) FROM outcomes"), 0);
  EXPECT_EQ(lab.run().status, 0);
}

TEST(BeyondHouses, AnExperimentLogsEachGeneratedKillerAndMapWithItsOwnGeometry) {
  const std::string arms = "[arms]\nall = 'all'\n";
  for (const auto& [order, start] : {std::pair("size = 4\n[generate]\nkiller = 3\n", "classic+cage:%"),
                                     {"[generate]\nmap = '6x8'\nregions = 12\n", "map:4:%"}}) {
    const Lab lab(fmt::format("kind = 'ablation'\n{}count = 3\n{}", order, arms));
    const Ran ran = lab.run();
    ASSERT_EQ(ran.status, 0) << ran.err;
    EXPECT_EQ(lab.number(fmt::format("SELECT count(DISTINCT geometry) FROM puzzles WHERE geometry LIKE '{}'", start)),
              3);
    EXPECT_EQ(lab.text("SELECT DISTINCT status FROM outcomes"), "solved");
  }
  const Lab rated("kind = 'ablation'\n[generate]\ncount = 1\nkiller = 3\ner = '7..8'\n" + arms);
  EXPECT_THAT(rated.run().err, HasSubstr("Explainer's rating does not support"));
}

TEST(BeyondHouses, AnArmsGeometryDropsNoConstraintOfAPuzzle) {
  const Lab lab("kind = 'ablation'\ncorpus = 'p.jsonl'\n[arms.latin]\nrules = 'basics'\ngeometry = 'latin'\n");
  lab.write("p.jsonl", variant_record("cage") + variant_record("graph"));
  lab.run();
  EXPECT_THAT(lab.text("SELECT geometry FROM puzzles WHERE puzzle = 1"), testing::StartsWith("latin+cage:"));
  EXPECT_THAT(lab.text("SELECT error FROM puzzles WHERE puzzle = 2"), HasSubstr("would drop"));
}

TEST(BeyondHouses, ABenchmarkRenamesNoDigitOfAKillerAndSaysWhatItCannotRate) {
  const Lab lab(
      "kind = 'benchmark'\ncorpus = 'p.jsonl'\n[arms.count]\ntask = 'count'\n[arms.er]\ntask = 'explainer'\n");
  lab.write("p.jsonl", mixed_variant_records());
  const Ran ran = lab.run();
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(lab.text("SELECT DISTINCT status FROM laps WHERE arm = 'count'"), "solved");
  EXPECT_EQ(lab.text("SELECT DISTINCT status FROM outcomes WHERE arm = 'er'"), "unsupported");
  EXPECT_THAT(lab.read("out/report.md"), HasSubstr("The arm er does not support"));
}

}  // namespace
}  // namespace kempe::test
