#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/encodings/position_export.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

json solve_json(const std::vector<std::string>& more = {}) {
  std::vector<std::string> arguments = {"solve", kExample, "--json"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return json::parse(kempe(arguments).out);
}

TEST(Solve, TellsTheExampleForPeople) {
  const Ran ran = kempe({"solve", source_path("examples/closed-system.txt")});
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(ran.err, "");
  EXPECT_THAT(ran.out, AllOf(HasSubstr("1-21.  singles [proved]"), HasSubstr("| 368 34568 34568 |"),
                             HasSubstr("closed-system [proved]"), HasSubstr(kExampleSolution),
                             HasSubstr("Hardest step: closed-system"), HasSubstr("Z3 proved 59 of 59 steps")));
}

TEST(Solve, TakesTheStepOfTheExampleAsText) {
  const Ran ran =
      kempe({"solve", kExample, "--rules", "basics", "--rule-file", source_path("examples/closed-system.rule")});
  EXPECT_THAT(ran.out, AllOf(HasSubstr("Hardest step: six-cell-lock"), HasSubstr("Z3 proved 59 of 59 steps")));
}

TEST(Solve, WritesTheFieldsOfTheDesign) {
  const json solved = solve_json();
  EXPECT_EQ(solved["puzzle"], kExample);
  EXPECT_EQ(solved["geometry"], "classic");
  EXPECT_EQ(solved["status"], "solved");
  EXPECT_EQ(solved["solution"], kExampleSolution);
  EXPECT_EQ(solved["steps"][0], json::parse(R"({"rule": "hidden-single", "place": ["r3c3=8"], "remove": [],
      "text": "In block 1, 8 fits only in r3c3: place 8 in r3c3.", "truths": [["r3c3=8"]], "closed": [], "check": "proved"})"));
  EXPECT_EQ(solve_json({"--no-check"})["steps"][0]["check"], "skipped");
  EXPECT_EQ(solve_json({"--rules", "-uniqueness,-chains"})["status"], "solved");
  EXPECT_EQ(solve_json({"--rules", "basics", "--no-search"})["status"], "stuck");
}

TEST(Solve, ShowsTwoOfSeveralSolutions) {
  const json several = json::parse(kempe({"solve", kFourSolutions, "--json"}).out);
  EXPECT_EQ(several["status"], "multiple");
  EXPECT_EQ(several["solution"], nullptr);
  EXPECT_THAT(
      kempe({"solve", kFourSolutions}).out,
      AllOf(HasSubstr("several solutions"), HasSubstr(several["examples"][0]), HasSubstr(several["examples"][1])));
}

TEST(CommandLine, EndsWithTheStatusOfTheDesign) {
  const std::string empty(81, '.');
  const std::vector<std::pair<int, std::vector<std::string>>> cases = {
      {0, {"--help"}},
      {0, {"solve", "--help"}},
      {0, {"--version"}},
      {0, {"steps", kExample, "--rules", "singles"}},
      {1, {"solve", kFourSolutions}},
      {1, {"count", "11" + empty.substr(2)}},
      {1, {"solve", kExample, "--rules", "singles", "--no-search"}},
      {2, {}},
      {2, {"unravel"}},
      {2, {"solve"}},
      {2, {"solve", "missing.txt"}},
      {2, {"solve", "/"}},
      {2, {"solve", kExample, "--rules", "magic"}},
      {2, {"solve", kExample, "--geometry", "2x3"}},
      {2, {"count", kExample, "--limit", "0"}},
      {2, {"count", kExample, "--timeout", "-1"}},
      {2, {"convert", kExample, "--to", "pdf"}},
      {3, {"count", empty, "--limit", "999999999999", "--timeout", "0.05"}},
      {3, {"solve", kExample, "--timeout", "1e-9"}}};
  for (const auto& [status, arguments] : cases) {
    const Ran ran = kempe(arguments);
    EXPECT_EQ(ran.status, status) << testing::PrintToString(arguments);
    EXPECT_EQ(ran.err.empty(), status != 2) << ran.err;
  }
}

TEST(CommandLine, HidesTheFlagOfTheServersWorkers) {
  for (const Ran& ran :
       {kempe({"serve", "--help"}), kempe({"manual", "--to", "man"}), kempe({"manual", "--to", "bash"})}) {
    EXPECT_THAT(ran.out, AllOf(HasSubstr("-port"), testing::Not(HasSubstr("-worker"))));
  }
}

TEST(Batch, GoesOnPastABadPuzzleAndKeepsTheOrder) {
  const Ran ran = kempe({"count", "-", "--json"}, kExample + "\n123\n" + kFourSolutions + '\n');
  EXPECT_EQ(ran.status, 2);
  const std::vector<std::string> lines = lines_of(ran.out);
  ASSERT_EQ(lines.size(), 3U);
  EXPECT_EQ(json::parse(lines[0]), (json{{"puzzle", kExample}, {"solutions", 1}, {"solution", kExampleSolution}}));
  EXPECT_EQ(json::parse(lines[1]), (json{{"error", "3 cells, expected 81"}, {"line", 2}}));
  EXPECT_EQ(json::parse(lines[2])["solutions"], 2);
  EXPECT_EQ(lines_of(kempe({"count", "-"}, kExample + "\n123\n" + kFourSolutions + '\n').out).size(), 3U);
}

TEST(Batch, IsTheSameOnAnyNumberOfThreads) {
  Random random(1);
  std::string puzzles = kFourSolutions + "\n31" + kExample.substr(2) + '\n';
  for (int i = 0; i < 20; ++i) puzzles += position_line(random_puzzle(GeometrySpec().build(9), random)) + '\n';
  const Ran one = kempe({"solve", "-", "--json", "--threads", "1"}, puzzles);
  EXPECT_EQ(lines_of(one.out).size(), 22U);
  EXPECT_EQ(kempe({"solve", "-", "--json", "--threads", "4"}, puzzles).out, one.out);
}

TEST(Check, FillsInTheVerdictsOfSolveAndSteps) {
  const json unchecked = solve_json({"--no-check"});
  for (const std::string& text :
       {unchecked.dump(), "\xEF\xBB\xBF" + unchecked.dump(2), json::array({unchecked}).dump(0)}) {
    const Ran ran = kempe({"check", "-", "--json"}, text);
    EXPECT_EQ(ran.status, 0);
    EXPECT_EQ(json::parse(ran.out), solve_json());
  }
  const Ran listed = kempe({"steps", kExampleStalled, "--rules", "2sat,uniqueness", "--json"});
  EXPECT_EQ(kempe({"check", "-", "--json"}, listed.out).out, listed.out);
}

TEST(Check, PrintsTheCounterModelOfARefutedStep) {
  json solved = solve_json();
  solved["steps"][22]["truths"].erase(0);
  solved["author"] = "another program";
  const Ran ran = kempe({"check", "-"}, solved.dump());
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out,
              AllOf(HasSubstr("23.  closed-system [refuted]"), HasSubstr("Counter-model: r"), HasSubstr("1 refuted")));
  const json checked = json::parse(kempe({"check", "-", "--json"}, solved.dump()).out);
  EXPECT_EQ(checked["author"], "another program");
  EXPECT_FALSE(checked["steps"][22]["counter_model"].empty());
}

TEST(Check, NamesWhatIsWrongWithARecordAndGoesOn) {
  const std::string good = solve_json().dump() + '\n';
  const std::string opening = R"({"puzzle": ")" + kExample + R"(", "steps": )";
  for (const auto& [bad, cause] : std::vector<std::pair<std::string, std::string>>{
           {good.substr(0, 500), "not closed"},
           {"hello", "not a JSON object"},
           {"{\"a\" 1}", "bad JSON"},
           {"{}", "no `puzzle`"},
           {opening + "7}", "no list of `steps`"},
           {opening + R"([{"place": ["r0c1=1"]}]})", "step 1: r0c1 is outside"},
           {opening + R"([{"truths": ["r1c1=3"]}]})", "not a list of lists"},
           {opening + std::string(100, '[') + std::string(100, ']') + '}', "nested deeper"}}) {
    const Ran ran = kempe({"check", "-", "--json"}, std::string(bad).append("\n").append(good));
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(lines_of(ran.out), testing::ElementsAre(HasSubstr(cause), HasSubstr("proved")));
  }
}

TEST(Check, NeedsNoFileOfHouses) {
  const Scratch scratch;
  const std::string houses = scratch.write("my+houses.txt", "latin\nr1c1 r1c2 r2c1 r2c2\n");
  const Ran ran = kempe({"solve", "12..3.........3.", "--geometry", houses + "+diagonals", "--json"});
  EXPECT_EQ(json::parse(ran.out)["geometry"], "latin+houses:r1c1,r1c2,r2c1,r2c2+diagonals");
  EXPECT_EQ(kempe({"check", "-", "--json"}, ran.out).out, ran.out);
}

TEST(Encode, WritesThePositionInTheFormatAskedFor) {
  EXPECT_EQ(kempe({"encode", kExample, "--to", "dimacs"}).out, to_dimacs(position_of(kExample)));
  EXPECT_EQ(kempe({"encode", kExample, "--to", "smt2"}).out, to_smtlib(position_of(kExample)));
}

TEST(Encode, NeverJoinsTwoPuzzlesInOneFormula) {
  const std::string two = kExample + '\n' + kFourSolutions + '\n';
  const Ran joined = kempe({"encode", "-", "--to", "dimacs"}, two);
  EXPECT_EQ(joined.status, 2);
  EXPECT_EQ(joined.out, "");
  EXPECT_THAT(joined.err, AllOf(HasSubstr("line 2"), HasSubstr("--out")));
  EXPECT_EQ(kempe({"encode", "-", "--to", "smt2"}, two).out,
            to_smtlib(position_of(kExample)) + "(reset)\n" + to_smtlib(position_of(kFourSolutions)));

  const Scratch scratch;
  EXPECT_EQ(lines_of(kempe({"encode", "-", "--to", "dimacs", "--out", scratch.path()}, two).out).size(), 2U);
  EXPECT_EQ(read_file(scratch.path() / "1.cnf"), to_dimacs(position_of(kExample)));
  EXPECT_EQ(read_file(scratch.path() / "2.cnf"), to_dimacs(position_of(kFourSolutions)));
}

TEST(Flags, HaveDecimalNumbers) {
  EXPECT_EQ(lines_of(kempe({"generate", "-n", "010", "--geometry", "2x2", "--seed", "1"}).out).size(), 10U);
  EXPECT_EQ(json::parse(kempe({"count", std::string(16, '.'), "--limit", "+09", "--json"}).out)["solutions"], 9);
  for (const char* number : {"0x10", "0b1", "1e1", "1.5", "two", ""}) {
    const Ran ran = kempe({"count", kExample, "--limit", number});
    EXPECT_EQ(ran.status, 2) << number;
    EXPECT_THAT(ran.err, HasSubstr("--limit")) << number;
  }
  EXPECT_EQ(kempe({"count", kExample, "--timeout", "1e2"}).status, 0);
  EXPECT_EQ(kempe({"count", kExample, "--timeout", "0x10"}).status, 2);
}

TEST(Convert, GoesThereAndBack) {
  for (const char* format : {"line", "grid", "library"}) {
    EXPECT_EQ(kempe({"convert", "-", "--to", "line"}, kempe({"convert", kExample, "--to", format}).out).out,
              kExample + '\n');
  }
  EXPECT_THAT(kempe({"convert", ":::" + kExample + ":599", "--to", "grid"}).err, HasSubstr("no deleted candidates"));
}

TEST(Rules, ListsGroupsAndCodes) {
  const std::vector<std::string> lines = lines_of(kempe({"rules", "--json", "--rules", "unique-rectangle-1"}).out);
  ASSERT_EQ(lines.size(), 2U);
  const json rule = json::parse(lines[0]);
  EXPECT_EQ(rule["hodoku"], json{"0600"});
  EXPECT_EQ(rule["assumes_unique"], true);
  EXPECT_EQ(rule["groups"], (json{"uniqueness", "all"}));
  EXPECT_EQ(json::parse(lines[1])["rule"], "search");
}

}  // namespace
}  // namespace kempe::test
