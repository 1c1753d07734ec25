// What `check` says of a record besides its steps.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

json record_of(const std::string& puzzle, const std::string& command = "solve") {
  return json::parse(kempe({command, puzzle, "--rules", "basics", "--json"}).out);
}

json with_field(json record, const std::string& field, const json& value) {
  record[field] = value;
  return record;
}

void expect_false(const json& record, const std::string& field, const std::string& reason) {
  const Ran ran = kempe({"check", "-", "--json"}, record.dump());
  EXPECT_EQ(ran.status, 1) << reason;
  const json faults = json::parse(ran.out)["check_faults"];
  ASSERT_EQ(faults.size(), 1U) << reason;
  EXPECT_EQ(faults[0]["field"], field);
  EXPECT_EQ(faults[0]["check"], "refuted");
  EXPECT_THAT(faults[0]["reason"].get<std::string>(), HasSubstr(reason));
}

const std::string kClashing = "33" + kExample.substr(2);

TEST(CheckRecord, GivesBackATrueRecordAsItWas) {
  for (const std::string& puzzle : {kExample, kFourSolutions, kClashing, kExampleSolution}) {
    for (const char* command : {"solve", "steps"}) {
      const std::string record = kempe({command, puzzle, "--rules", "basics", "--json"}).out;
      const Ran ran = kempe({"check", "-", "--json"}, record);
      EXPECT_EQ(ran.status, 0) << record;
      EXPECT_EQ(ran.out + ran.err, record);
    }
  }
}

TEST(CheckRecord, RefutesAFalseSolution) {
  const json answer = {{"puzzle", kExample}, {"status", "solved"}, {"steps", json::array()}};
  EXPECT_EQ(kempe({"check", "-"}, with_field(answer, "solution", kExampleSolution).dump()).status, 0);
  for (const json& none : {json(), json(false), json("")}) {
    EXPECT_EQ(kempe({"check", "-"}, with_field(record_of(kFourSolutions), "solution", none).dump()).status, 0);
  }
  std::string swapped = kExampleSolution;
  std::swap(swapped[1], swapped[2]);
  expect_false(with_field(answer, "solution", swapped), "solution", "both hold");
  expect_false(with_field(answer, "solution", std::string(81, '1')), "solution", "1 in r1c1, where the puzzle has 3");
  expect_false(with_field(answer, "solution", kExample), "solution", "leaves r1c2 blank");
  expect_false(with_field(answer, "solution", "1234341221434321"), "solution", "16 cells");
  expect_false(with_field(answer, "solution", 7.5e80), "solution", "no grid");
  expect_false({{"puzzle", ":::" + kExample + ":712"}, {"solution", kExampleSolution}, {"steps", json::array()}},
               "solution", "r1c2=7, which is no candidate");
}

TEST(CheckRecord, RefutesAFalseStatus) {
  const json solved = record_of(kExample);
  expect_false(with_field(solved, "status", "none"), "status", "has one solution");
  expect_false(with_field(solved, "status", "multiple"), "status", "has one solution");
  expect_false(with_field(solved, "status", "stuck"), "status", "no cell is left open");
  expect_false(with_field(solved, "steps", json::array({solved["steps"][0]})), "status", "the steps leave 56 cells");
  expect_false({{"puzzle", kExample}, {"status", "solved"}, {"steps", json::array()}}, "status", "leave 57 cells");
  const json several = record_of(kFourSolutions);
  for (const char* status : {"solved", "stuck", "open", "none"}) {
    expect_false(with_field(several, "status", status), "status", "has several solutions");
  }
  const json& example = several["examples"][0];
  expect_false(with_field(several, "examples", json::array({example, example})), "examples", "example 2 repeats");
  expect_false(with_field(several, "examples", json::array({example, kExampleSolution})), "examples",
               "example 2 is no");
  expect_false(with_field(record_of(kClashing), "status", "stuck"), "status", "has no solution");
  EXPECT_EQ(kempe({"check", "-"}, with_field(solved, "status", "timeout").dump()).status, 0);
}

TEST(CheckRecord, LeavesAStatusUnknownIfTimeRunsOut) {
  const json record = {{"puzzle", kExample}, {"status", "stuck"}, {"steps", json::array()}};
  const Ran ran = kempe({"check", "-", "--timeout", "1e-9"}, record.dump());
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.out, HasSubstr("`status` is unknown"));
}

TEST(CheckRecord, WarnsOfWhatItDoesNotKnow) {
  json record = with_field(record_of(kExample), "status", "great");
  record["steps"][1]["removes"] = {"r1c2=7"};
  record["steps"][4]["removes"] = {"r1c2=7"};
  const Ran ran = kempe({"check", "-", "--json"}, record.dump());
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.err, HasSubstr("unknown key `removes` in step 2 and 1 more"));
  EXPECT_THAT(ran.err, HasSubstr("the status \"great\""));
  EXPECT_EQ(json::parse(ran.out)["check_warnings"].size(), 2U);

  json argued = json::parse(kempe({"solve", kExample, "--json"}).out);
  EXPECT_EQ(kempe({"check", "-"}, argued.dump()).err, "");
  argued["steps"][22]["argument"][0]["unless"] = json::array();
  EXPECT_THAT(kempe({"check", "-"}, argued.dump()).err, HasSubstr("`argument.unless` in step 23"));
}

TEST(CheckRecord, SaysWhenThePositionIsContradictory) {
  const json truism = {{"place", {"r1c1=3"}}, {"truths", {{"r1c1=3"}}}};
  const auto checked = [](const std::string& puzzle, const json& steps) {
    return kempe({"check", "-"}, json{{"puzzle", puzzle}, {"steps", steps}}.dump()).out;
  };
  EXPECT_THAT(checked(kExample, json::array({truism})), Not(HasSubstr("contradictory")));
  EXPECT_THAT(checked(kClashing, json::array({truism})), HasSubstr("The position is contradictory"));
  EXPECT_THAT(checked("31" + kExample.substr(2), json::array({truism})), HasSubstr("cannot all hold"));
  const json lucky = {{"remove", {"r1c2=1"}}};
  const json wrong = {{"remove", {"r1c2=7"}}};
  EXPECT_THAT(checked(kExample, json::array({lucky, truism})), Not(HasSubstr("contradictory")));
  EXPECT_THAT(checked(kExample, json::array({lucky, wrong, truism})),
              HasSubstr("After step 2 the position is contradictory"));
}

TEST(CheckRecord, RefusesAPuzzleWithRulesThatItDoesNotRead) {
  const json solved = record_of(kExample);
  const Ran ran = kempe({"check", "-"}, with_field(solved, "antiknight", true).dump());
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("'antiknight' may change the puzzle"));
  EXPECT_EQ(
      kempe({"check", "-"}, with_field(with_field(solved, "antiknight", false), "cages", json::array()).dump()).status,
      0);
}

TEST(CheckRecord, KeepsNumbersAsTheyAreWritten) {
  const std::string record =
      R"({"id":123456789012345678901234567891,"by":[1.10,{"a\"":-2E3,"b":[]},7,null],"puzzle":")" + kExample +
      R"(","steps":[]})";
  EXPECT_EQ(kempe({"check", "-", "--json"}, record).out, record + '\n');
}

}  // namespace
}  // namespace kempe::test
