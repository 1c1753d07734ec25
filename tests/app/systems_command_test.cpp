#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "kempe/formats/exact/step_json.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe {
namespace {

using testing::HasSubstr;

TEST(SystemsCommand, GivesAWitnessThatDiffersFromItsTwinInJustTheCells) {
  const test::Ran ran = test::kempe({"systems", "--max-cells", "6", "--json"});
  ASSERT_EQ(ran.status, 0) << ran.err;
  ASSERT_EQ(test::lines_of(ran.out).size(), 5);
  for (const std::string& line : test::lines_of(ran.out)) {
    const Json entry = Json::parse(line);
    const Position witness = test::position_of(entry["witness"]);
    const Position swapped = test::position_of(entry["swapped"]);
    Json differences;
    for (Cell cell = 0; cell < 81; ++cell) {
      if (witness.filling()[cell] == swapped.filling()[cell]) continue;
      differences.push_back("r" + std::to_string(cell / 9 + 1) + "c" + std::to_string(cell % 9 + 1));
    }
    EXPECT_EQ(entry["cells"], differences);
    EXPECT_EQ(entry["size"], differences.size());
    EXPECT_EQ(test::kempe({"count", entry["swapped"]}).status, 0);
  }
}

TEST(SystemsCommand, PrintsTheSameOnAnyNumberOfThreads) {
  const auto listing = [](const std::string& threads) {
    return test::kempe({"systems", "--geometry", "2x3+diagonals", "--max-cells", "8", "--threads", threads}).out;
  };
  EXPECT_THAT(listing("1"), HasSubstr("Z3 confirmed each witness"));
  EXPECT_EQ(listing("1"), listing("2"));
}

TEST(SystemsCommand, DrawsEachShape) {
  const test::Scratch scratch;
  const std::string picture = (scratch.path() / "shapes.svg").string();
  ASSERT_EQ(test::kempe({"systems", "--digits", "3", "--max-cells", "6", "--svg", picture}).status, 0);
  EXPECT_THAT(test::read_file(picture),
              testing::AllOf(HasSubstr(">6-3-1: "), HasSubstr(">6-3-2: "), HasSubstr(">23<")));
  EXPECT_EQ(test::kempe({"systems", "--svg", picture + "/nowhere.svg"}).status, 2);
}

TEST(SystemsCommand, SaysWhereItStopped) {
  const test::Ran ran = test::kempe({"systems", "--geometry", "5x5", "--digits", "2", "--timeout", "0.01"});
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("the list stops before the systems of"));
}

TEST(PatternCommand, NamesEachDiagramThatSystemsPrints) {
  const test::Ran ran = test::kempe({"pattern", "-", "--json"}, test::kempe({"systems", "--max-cells", "6"}).out);
  EXPECT_EQ(ran.status, 0) << ran.err;
  std::vector<std::string> names;
  for (const std::string& line : test::lines_of(ran.out)) names.push_back(Json::parse(line)["entry"]);
  EXPECT_THAT(names, testing::ElementsAre("4-2-1", "6-2-1", "6-2-2", "6-3-1", "6-3-2"));
}

TEST(PatternCommand, EndsWithTheStatusOfItsVerdict) {
  const test::Ran tridagon = test::kempe({"pattern", test::source_path("examples/tridagon.txt"), "--json"});
  EXPECT_EQ(tridagon.status, 0);
  EXPECT_THAT(tridagon.out, HasSubstr(R"({"verdict":"impossible","minimal":true,)"));
  const test::Ran open = test::kempe({"pattern", "12 | 12\n12 | 123", "--json"});
  EXPECT_EQ(open.status, 1);
  EXPECT_THAT(open.out, HasSubstr("r2c4=3"));
  EXPECT_EQ(test::kempe({"pattern", "12 . 1z"}).status, 2);
  const test::Ran late = test::kempe({"pattern", "12 | 12\n12 | 12", "--json", "--timeout", "1e-9"});
  EXPECT_EQ(late.status, 3);
  EXPECT_THAT(late.out, HasSubstr(R"("verdict":"unknown")"));
}

}  // namespace
}  // namespace kempe
