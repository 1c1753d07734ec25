// Today's program opens what release 0.1.0 wrote. write-files tells how each file was made.

#include <cmath>
#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "kempe/core/text.hpp"
#include "support/experiments.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;

// Works on a copy, since even reading a log may write beside it.
class Released : public testing::Test {
 protected:
  Released() {
    std::filesystem::copy(source_path("tests/released/0.1.0"), lab_.path(), std::filesystem::copy_options::recursive);
  }

  const Lab& lab() const { return lab_; }
  std::string path(const std::string& name) const { return lab_.path() / name; }

  static std::vector<nlohmann::json> records_in(const std::string& text) {
    std::vector<nlohmann::json> records;
    for (const std::string& line : lines_of(text)) records.push_back(nlohmann::json::parse(line));
    return records;
  }

  // Of a command that must succeed.
  static std::vector<nlohmann::json> records_of(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const Ran ran = kempe(arguments);
    EXPECT_EQ(ran.status, 0) << ran.err;
    return records_in(ran.out);
  }

  // Later releases may add fields.
  static void expect_fields_kept(const nlohmann::json& stored, const nlohmann::json& now) {
    for (const auto& field : stored.items()) EXPECT_EQ(now.at(field.key()), field.value()) << field.key();
  }

 private:
  Lab lab_{""};
};

class ReleasedLog : public Released, public testing::WithParamInterface<const char*> {};

INSTANTIATE_TEST_SUITE_P(EachKind, ReleasedLog,
                         testing::Values("ablation", "soundness", "subsumption", "difficulty", "mining", "benchmark"));

TEST_P(ReleasedLog, GivesItsSummaryAndManifestAgain) {
  const std::string kind = GetParam();
  const Ran ran = kempe({"experiment", "report", path(kind), "--out", path("again")});
  ASSERT_EQ(ran.status, 0) << ran.err;
  expect_fields_kept(nlohmann::json::parse(lab().read(kind + "/manifest.json")),
                     nlohmann::json::parse(lab().read("again/manifest.json")));
  EXPECT_THAT(lab().read("again/report.html"), HasSubstr("<table>"));

  const std::vector<std::string> stored = lines_of(lab().read(kind + "/summary.csv"));
  const std::vector<std::string> now = lines_of(lab().read("again/summary.csv"));
  ASSERT_EQ(now.size(), stored.size());
  const auto names = split(stored.front(), ",");
  for (std::size_t row = 0; row < stored.size(); ++row) {
    const auto stored_fields = split(stored[row], ",");
    const auto fields = split(now[row], ",");
    for (std::size_t column = 0; column < stored_fields.size(); ++column) {
      if (fields.at(column) == stored_fields[column]) continue;
      // The release knew Student's distribution to three decimals only, which shows in the ends of a mean's interval.
      const bool is_low = names[column].ends_with("_low");
      ASSERT_TRUE(is_low || names[column].ends_with("_high")) << names[column];
      const auto number = [](std::string_view text) { return std::stod(std::string(text)); };
      const double end = number(stored_fields[column]);
      const double margin = std::abs(end - number(stored_fields[column - (is_low ? 1 : 2)]));
      EXPECT_NEAR(number(fields[column]), end, 5e-4 * margin + 2e-6) << names[column];
    }
  }
}

// So the definition, the rule files, the house list and the model still have the hashes that the log holds.
TEST_P(ReleasedLog, IsFinishedByItsDefinition) {
  const std::string kind = GetParam();
  const std::string chunks = lab().text("SELECT * FROM chunks", kind);
  const Ran ran = kempe({"experiment", "run", path(kind + ".toml"), "--out", path(kind)});
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(lab().text("SELECT * FROM chunks", kind), chunks);
}

TEST_F(Released, EveryTableOfALogIsExportedAsBefore) {
  std::string tables;
  for (const std::string& table : experiment::open_log(path("ablation")).tables()) {
    tables += kempe({"experiment", "export", path("ablation"), "--table", table, "--to", "jsonl"}).out;
  }
  EXPECT_EQ(tables, lab().read("ablation/tables.jsonl"));
}

TEST_F(Released, AKilledRunResumesAndKeepsItsRows) {
  const std::string early = "SELECT * FROM outcomes WHERE puzzle < 4";
  const std::string rows = lab().text(early, "killed");
  ASSERT_EQ(lab().number("SELECT count(*) FROM outcomes", "killed"), 9);
  const Ran ran = kempe({"experiment", "run", path("ablation.toml"), "--out", path("killed")});
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.err, HasSubstr("resuming with 3 of 4 puzzles and 1 of 1 jobs done"));
  EXPECT_EQ(lab().text(early, "killed"), rows);

  // The path of the last puzzle is today's, so its steps may differ, but not whether it is solved.
  const auto arms = records_in(kempe({"experiment", "compare", path("ablation"), path("killed"), "--json"}).out);
  ASSERT_EQ(arms.size(), 3);
  for (const nlohmann::json& arm : arms) expect_fields_kept({{"paired", 4}, {"gained", 0}, {"lost", 0}}, arm);
}

TEST_F(Released, AModelGivesTheSameRatings) {
  const auto stored = records_in(lab().read("ratings.jsonl"));
  const auto now = records_of({"rate", path("hard.txt"), "--scale", "human", "--model", path("model.json")});
  ASSERT_EQ(now.size(), 4);
  for (std::size_t index = 0; index < now.size(); ++index) expect_fields_kept(stored.at(index), now[index]);
}

TEST_F(Released, RuleFilesAreProvedAndApplied) {
  const auto verdicts = records_of({"prove", path("mined"), path("rules"), "--geometry", "2x3"});
  EXPECT_EQ(verdicts.size(), 8);  // naked-set has three forms
  for (const nlohmann::json& verdict : verdicts) EXPECT_EQ(verdict.at("verdict"), "sound") << verdict;

  const Ran ran = kempe({"solve", path("hard.txt"), "--rules", "singles", "--no-search", "--rule-file", path("mined"),
                         "--rule-file", path("rules")});
  EXPECT_THAT(ran.out, HasSubstr("mined-1-1 [proved]"));
  EXPECT_THAT(ran.out, HasSubstr("naked-set [proved]"));
}

TEST_F(Released, AHouseListGivesTheSameGeometry) {
  const nlohmann::json stored = nlohmann::json::parse(lab().read("corners.jsonl"));
  const nlohmann::json wanted = {{"geometry", stored.at("geometry")}, {"solution", stored.at("solution")}};
  const std::string puzzle = stored.at("puzzle");
  expect_fields_kept(wanted, records_of({"solve", puzzle, "--geometry", path("corners.houses")}).at(0));
  expect_fields_kept(wanted, records_of({"solve", path("corners.jsonl")}).at(0));
}

TEST_F(Released, EveryStepOfASolveIsProved) {
  const nlohmann::json stored = nlohmann::json::parse(lab().read("solve.jsonl")).at("steps");
  const nlohmann::json steps = records_of({"check", path("solve.jsonl")}).at(0).at("steps");
  ASSERT_EQ(steps.size(), stored.size());
  for (std::size_t index = 0; index < steps.size(); ++index) {
    EXPECT_EQ(steps[index].at("check"), "proved");
    expect_fields_kept(stored[index], steps[index]);
  }
}

}  // namespace
}  // namespace kempe::test
