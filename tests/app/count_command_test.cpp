#include <algorithm>
#include <cstdlib>

#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string kClash = "11" + std::string(79, '.');

// Several jobs' worth of puzzles with no solution, one and many, and a few lines that are no puzzles.
std::string mixed_list(const std::string& line_end, const std::string& indent = "") {
  Random random(1);
  std::string text;
  for (int line = 1; line <= 1200; ++line) {
    std::string cells = kExample;
    const Cell cell = random.below(81);
    cells[cell] = ".0123456789"[line % 2 == 0 ? 0 : random.below(11)];
    text.append(indent).append(cells, line % 700 == 0 ? 1 : 0).append(line_end);
  }
  return text;
}

TEST(CountCommand, TellsNoneOneAndMany) {
  const std::string list = kExample + '\n' + kExample + '\n' + kFourSolutions + '\n' + kClash + '\n';
  const std::string one = kExample + " 1 solution " + kExampleSolution;
  const Ran ran = kempe({"count", "-"}, list);
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(lines_of(ran.out),
              ElementsAre(one, one, kFourSolutions + " at least 2 solutions", kClash + " 0 solutions"));
  EXPECT_THAT(kempe({"count", "-", "--limit", "9"}, list).out, HasSubstr(kFourSolutions + " 4 solutions\n"));

  const std::vector<std::string> as_json = lines_of(kempe({"count", "-", "--json"}, list).out);
  EXPECT_EQ(as_json.at(1), R"({"puzzle":")" + kExample + R"(","solutions":1,"solution":")" + kExampleSolution + "\"}");
  EXPECT_THAT(as_json.at(2),
              testing::MatchesRegex(
                  R"(.*"solutions":2,"solution":null,"examples":\["[1-9]{81}","[1-9]{81}"],"at_limit":true})"));
  EXPECT_EQ(as_json.at(3), R"({"puzzle":")" + kClash + R"(","solutions":0,"solution":null})");
}

TEST(JsonOutput, ReadsBackAsTheSameJigsaw) {
  const std::string jigsaw = "1..4.4....4.4..1 1112132233423444\n";
  for (std::vector<std::string> arguments : std::vector<std::vector<std::string>>{{"count"},
                                                                                  {"rate", "--scale", "level"},
                                                                                  {"convert", "--to", "sdk"},
                                                                                  {"encode", "--to", "dimacs"},
                                                                                  {"solve"}}) {
    arguments.insert(arguments.end(), {"-", "--json"});
    EXPECT_EQ(kempe({"convert", "-", "--to", "line"}, kempe(arguments, jigsaw).out).out, jigsaw) << arguments.front();
  }
}

// A space before each puzzle keeps it out of the lists.
TEST(CountCommand, AnswersAListAsItDoesEachPuzzleAlone) {
  for (std::vector<std::string> arguments : std::vector<std::vector<std::string>>{
           {}, {"--json"}, {"--limit", "1"}, {"--limit", "30", "--json"}, {"--geometry", "classic+diagonals"}}) {
    arguments.insert(arguments.begin(), {"count", "-"});
    const Ran listed = kempe(arguments, mixed_list(",2.5\n"));
    arguments.insert(arguments.end(), {"--threads", "1"});
    const Ran alone = kempe(arguments, mixed_list("\n", " "));
    EXPECT_EQ(listed.status, 2);
    EXPECT_THAT(listed.err, HasSubstr("line 700:"));
    EXPECT_EQ(lines_of(listed.out).size(), 1200);
    EXPECT_TRUE(listed.out == alone.out) << testing::PrintToString(arguments);
  }
}

TEST(CountCommand, ReadsAFileLongerThanItsBuffer) {
  const Scratch scratch;
  const std::string list = mixed_list("\r\n");
  const std::string answers = kempe({"count", "-"}, list.substr(0, 83UL * 699)).out;
  std::string text;
  std::string expected;
  for (int copy = 0; copy < 5; ++copy) {
    text += list.substr(0, 83UL * 699);
    expected += answers;
  }
  EXPECT_EQ(lines_of(expected).size(), 5 * 699);
  EXPECT_TRUE(kempe({"count", scratch.write("list.txt", text)}).out == expected);
}

TEST(CountCommand, KeepsTheTimeLimitInAList) {
  const Ran ran = kempe({"count", "-", "--timeout", "1e-12"}, kExample + '\n' + kExample + '\n');
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(lines_of(ran.out), ElementsAre(kExample + " timeout", kExample + " timeout"));
}

TEST(CountCommand, UsesTheInstructionSetThatTheEnvironmentNames) {
  const auto count_with = [](const char* name) {
    setenv("KEMPE_SIMD", name, 1);
    Ran ran = kempe({"count", kFourSolutions, "--json"});
    unsetenv("KEMPE_SIMD");
    return ran;
  };
  EXPECT_THAT(count_with("portable").out, testing::AllOf(HasSubstr("examples"), count_with("").out));
  const Ran wrong = count_with("mmx");
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.err, testing::AllOf(HasSubstr("KEMPE_SIMD is 'mmx'"), HasSubstr("portable")));
}

}  // namespace
}  // namespace kempe::test
