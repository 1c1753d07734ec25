#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "kempe/formats/exact/step_json.hpp"
#include "support/files.hpp"

namespace kempe::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// A seed is a promise, which holds for every build and engine.
TEST(GenerateCommand, GivesTheSamePuzzlesForASeed) {
  const Ran ran = kempe({"generate", "-n", "2", "--seed", "1", "--geometry", "2x3"});
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(ran.out, "14..2.5..1......46...5..21..........\n.......62.......51..5..63......1.4..\n");
  EXPECT_EQ(ran.err, "");
}

TEST(GenerateCommand, PrintsVariantsThatReadBack) {
  for (std::vector<std::string> order : {std::vector<std::string>{"--killer", "--size", "6", "--max-cage", "4"},
                                         {"--map", "8x12", "--regions", "15"},
                                         {"--geometry", "2x3+anti-knight"},
                                         {"--geometry", "2x3+arrow:r1c1,r2c2,r3c3"}}) {
    order.insert(order.begin(), {"generate", "-n", "2", "--seed", "1"});
    const std::string text = kempe(order).out;
    EXPECT_THAT(text, testing::Not(HasSubstr("solution")));
    order.emplace_back("--json");
    const std::string json = kempe(order).out;
    const std::vector<std::string> made = lines_of(json);
    for (const std::string& output : {text, json}) {
      const std::vector<std::string> counted = lines_of(kempe({"count", "-", "--json"}, output).out);
      ASSERT_EQ(counted.size(), 2) << output;
      EXPECT_EQ(Json::parse(counted[1])["solution"], Json::parse(made.at(1))["solution"]) << output;
    }
  }
}

TEST(GenerateCommand, RefusesFlagsThatDoNotGoTogether) {
  for (const auto& [order, words] :
       {std::pair<std::vector<std::string>, std::string>{{"generate", "--regions", "9"}, "is for --map"},
        {{"generate", "--max-cage", "3"}, "is for --killer"},
        {{"generate", "--map", "15"}, "ROWSxCOLUMNS"},
        {{"generate", "--map", "2x2", "--regions", "5"}, "2 to 4 regions"},
        {{"generate", "--map", "9x9", "--geometry", "latin"}, "takes no --geometry"}}) {
    const Ran ran = kempe(order);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(words));
  }
}

TEST(GenerateCommand, MakesPuzzlesOfBerthiersRatings) {
  const Ran made = kempe({"generate", "-n", "3", "--seed", "1", "--whip", "5..", "--braid", "..5"});
  ASSERT_EQ(lines_of(made.out).size(), 3U) << made.err;
  for (const std::string& line : lines_of(kempe({"rate", "-", "--scale", "whip,braid"}, made.out).out)) {
    EXPECT_THAT(line, testing::ContainsRegex(" W=[5-9] B=[1-5]$"));
  }
  for (const std::vector<std::string>& order : {std::vector<std::string>{"generate", "--braid", "4.5"},
                                                {"generate", "--braid", "5..3"},
                                                {"generate", "--whip", "3", "--braid", "4"},
                                                {"generate", "--braid", "4", "--bxb", "1"}}) {
    EXPECT_EQ(kempe(order).status, 2) << order.back();
  }
}

TEST(GenerateCommand, ShowsAFreshSeedThatRepeatsTheRun) {
  const Ran ran = kempe({"generate", "--json", "--symmetry", "rotate180"});
  const Json object = Json::parse(ran.out);
  EXPECT_THAT(ran.err, HasSubstr("--seed " + object["seed"].dump()));
  EXPECT_EQ(kempe({"generate", "--json", "--symmetry", "rotate180", "--seed", object["seed"].dump()}).out, ran.out);
  EXPECT_EQ(Json::parse(kempe({"count", object["puzzle"], "--json"}).out)["solution"], object["solution"]);
  EXPECT_EQ(object["minimal_for_symmetry"], true);
  EXPECT_EQ(object["minimal"], false) << "only --minimal proves it";
}

TEST(SlowGenerateCommand, MakesPuzzlesThatNeedATextRule) {
  const std::string file = source_path("examples/m-wing.rule").string();
  const Ran ran = kempe({"generate", "-n", "2", "--seed", "1", "--needs", "m-wing", "--rule-file", file});
  ASSERT_EQ(lines_of(ran.out).size(), 2) << ran.err;
  for (const std::string& puzzle : lines_of(ran.out)) {
    EXPECT_EQ(kempe({"solve", puzzle, "--rules", "basics", "--no-search"}).status, 1);
    EXPECT_EQ(kempe({"solve", puzzle, "--rules", "basics", "--no-search", "--rule-file", file}).status, 0);
  }
}

TEST(GenerateCommand, EndsAnOrderThatCannotBeMetAtTheTimeLimit) {
  const Ran ran = kempe({"generate", "--geometry", "2x2", "--needs", "x-wing", "--timeout", "0.2"});
  EXPECT_EQ(ran.status, 3);
  EXPECT_EQ(ran.out, "");
  EXPECT_THAT(ran.err, AllOf(HasSubstr("time limit of 0.2 s"), HasSubstr("0 of 1 puzzle")));
}

TEST(GenerateCommand, NamesTheFaultInABadOrder) {
  for (const auto& [flag, value, cause] : {std::tuple("--er", "hard", "not a range"),
                                           {"--er", "", "not a range"},
                                           {"--er", "9..8", "is empty"},
                                           {"--level", "easy", "unknown level"},
                                           {"--symmetry", "spiral", "unknown symmetry"},
                                           {"--needs", "y-fish", "unknown rule"},
                                           {"--seed", "-1", "whole number"},
                                           {"-n", "0", "above 0"}}) {
    const Ran ran = kempe({"generate", flag, value});
    EXPECT_EQ(ran.status, 2) << flag << ' ' << value;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace kempe::test
