// The routes, against the built program. Where a command does the same job, the two must agree.

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/files.hpp"
#include "support/server.hpp"

namespace kempe::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

constexpr const char* kPuzzle = "3......58.65.......9.4....15..1..7.4....7...6.......298.17...3..4.59.........2...";
constexpr const char* kStalled = "3......58.65..7.932984..67153.1..784.8.....16.......298217..93574359..62.5...2.47";

json list(const std::vector<std::string>& texts) { return texts; }

json command(std::vector<std::string> words) {
  words.emplace_back("--json");
  return json::parse(kempe(words).out);
}

class Api : public testing::Test {
 protected:
  json call(const std::string& route, const json& body) const {
    const HttpAnswer answer = server_.post(route, body.dump());
    EXPECT_EQ(answer.status, 200) << answer.body;
    return json::parse(answer.body);
  }
  json after(const std::string& route, const std::string& puzzle, const std::vector<std::string>& moves) const {
    return call(route, {{"puzzle", puzzle}, {"moves", moves}});
  }

  Server server_;
};

TEST_F(Api, TakesThePuzzleThatItRead) {
  json puzzle = call("read", {{"text", read_file(source_path("examples/lines-and-cages.json"))}})["puzzles"][0];
  puzzle.erase("line");
  const json view = call("view", puzzle);
  EXPECT_EQ(view["citable"][1]["name"], "the 3 cage at r2c2");
  EXPECT_EQ(call("view", {{"puzzle", view["position"]}, {"geometry", view["geometry"]}}), view);

  puzzle["truths"] = json::parse(R"([{"cell": "r2c2"}, {"cell": "r2c3"}])");
  EXPECT_EQ(call("eliminate", puzzle)["follows"], "nothing");
  puzzle["cite"] = {1};
  EXPECT_THAT(call("eliminate", puzzle)["remove"].dump(), HasSubstr("r2c2=3"));
  puzzle["cite"] = {10};
  EXPECT_THAT(server_.post("judge", puzzle.dump()).body, HasSubstr("there is no constraint 10"));
  puzzle["constraints"][0]["kind"] = "sandwich";
  EXPECT_THAT(server_.post("judge", puzzle.dump()).body, HasSubstr("sandwich"));
}

TEST_F(Api, NamesTheCauseOfBadInput) {
  const auto with = [](const std::string& fields) { return R"({"puzzle": "12343412214343..", )" + fields + "}"; };
  const std::vector<std::array<std::string, 3>> cases = {
      {"view", "", "not JSON"},
      {"view", "{\"puzzle\": \"\xff\"}", "not JSON"},
      {"view", "[]", "must be a JSON object"},
      {"view", std::string(100'000, '['), "nests more than"},
      {"view", "{}", "`puzzle` is missing"},
      {"view", R"({"puzzle": 7})", "`puzzle` must be a text"},
      {"view", R"({"puzzle": "123"})", "3 cells"},
      {"view", with(R"("move": [])"), "unknown field 'move'"},
      {"view", with(R"("moves": ["r4c4"])"), "expected a form such as"},
      {"view", with(R"("moves": ["r5c1=1"])"), "the move 'r5c1=1'"},
      {"view", with(R"("moves": ["r4c4-0"])"), "outside 1 to 4"},
      {"view", with(R"("moves": ["r1c1=2"])"), "holds a given"},
      {"view", with(R"("highlight": [5])"), "digits from 1 to 4"},
      {"view", with(R"("step": {"place": ["r9c9=1"]})"), "r9c9"},
      {"view", with(R"("step": {"argument": [{"then": []}]}, "line": 2)"), "there is no line 2"},
      {"view", with(R"("labels": {"r1c1": 3})"), "must be a text"},
      {"next", with(R"("rules": "nonesuch")"), "unknown rule or group 'nonesuch'"},
      {"next", with(R"("timeout": 0)"), "`timeout` must be"},
      {"steps", with(R"("limit": 1.5)"), "whole number"},
      {"why", with(R"("candidate": "x")"), "'x'"},
      {"eliminate", with(R"("truths": [])"), "at least one truth"},
      {"claim", with(R"("kind": "bare", "house": "r1", "digits": [1])"), "naked or hidden"},
      {"claim", with(R"("kind": "naked", "house": "r5", "digits": [1])"), "not a house"},
      {"claim", with(R"("kind": "naked", "house": "r4")"), "at least one digit"},
      {"judge", with(R"("truths": [{"house": "r1", "digit": 0}])"), "each of `truths`"},
      {"generate", R"({"geometry": "2x2", "size": 9})", "does not fit"},
      {"generate", R"({"level": "hard"})", "unknown level"},
  };
  for (const auto& [route, body, cause] : cases) {
    const HttpAnswer answer = server_.post(route, body);
    EXPECT_EQ(answer.status, 400) << cause;
    EXPECT_THAT(json::parse(answer.body).value("error", ""), HasSubstr(cause));
  }
}

TEST_F(Api, ReadsAListPastABadLine) {
  const json read = call("read", {{"text", std::string(kPuzzle) + "\n123\n" + kStalled}});
  ASSERT_EQ(read["puzzles"].size(), 3);
  EXPECT_EQ(read["puzzles"][1]["line"], 2);
  EXPECT_TRUE(read["puzzles"][1].contains("error"));
  EXPECT_EQ(read["puzzles"][2]["puzzle"], kStalled);
  const std::string houses = read_file(source_path("examples/corners.houses"));
  const json listed = call("read", {{"text", "12..3........4.."}, {"geometry", houses}})["puzzles"][0];
  EXPECT_EQ(call("solve", {{"puzzle", listed["puzzle"]}, {"geometry", listed["geometry"]}})["status"], "solved");
}

TEST_F(Api, ReadsInTheAlphabetGiven) {
  const json read = call("read", {{"text", "WO..R........D.."}, {"alphabet", "word"}});
  EXPECT_EQ(read["puzzles"][0]["puzzle"], "12..3........4..");
  EXPECT_EQ(read["puzzles"][0]["alphabet"], "word");
}

TEST_F(Api, NamesTheAlphabetOfEachPuzzleThatItRelabels) {
  const auto alphabets = [&](const std::string& text, const std::string& named) {
    const json read = call("read", {{"text", text}, {"alphabet", named}});
    std::vector<std::string> found;
    for (const json& puzzle : read["puzzles"]) found.push_back(puzzle.value("alphabet", ""));
    return found;
  };
  const std::string lettered = "ABCDEFGHI" + std::string(72, '.');
  const std::string hex = "0123456789ABCDEF" + std::string(240, '.');
  const std::string plain = "123456789ABCDEFG" + std::string(240, '0');
  EXPECT_THAT(alphabets(std::string(kPuzzle) + "\n" + lettered + "\n" + hex + "\n" + plain, ""),
              testing::ElementsAre("", "A-I", "0-F", ""));
  EXPECT_THAT(alphabets("order 4\n0 -1 2 3\n1 2 -1 0\n-1 3 0 1\n3 0 1 -1\n", ""), testing::ElementsAre("0-3"));
  EXPECT_THAT(alphabets(kPuzzle, "123456789"), testing::ElementsAre(""));
  EXPECT_THAT(alphabets(kPuzzle, "987654321"), testing::ElementsAre("987654321"));
}

TEST_F(Api, PlaysMovesAndTakesThemBack) {
  const json view = after("view", kPuzzle, {"r1c3-2", "r1c3-4", "r1c2=2", "r1c2=0", "r1c3+4"});
  EXPECT_EQ(view["cells"][2]["candidates"], json({4, 7}));
  EXPECT_EQ(view["cells"][2]["struck"], json({2}));
  // Progress that came with the puzzle can be taken back too.
  const std::string played = after("view", kPuzzle, {"r1c2=7", "r1c3-2"})["position"];
  EXPECT_EQ(after("view", played, {"r1c2=0", "r1c3+2"})["position"], kPuzzle);
  EXPECT_EQ(after("view", kPuzzle, {"r1c2=5"})["clashes"], list({"r1c2", "r1c8", "r2c3"}));
  EXPECT_EQ(after("view", "12343412214343..", {"r4c3=2", "r4c4=1"})["solved"], true);
  EXPECT_EQ(after("view", "12343412214343..", {"r4c3=1", "r4c4=2"})["solved"], false);
}

TEST_F(Api, HoldsAPencilMarkPuzzleToItsMarks) {
  // The givens allow two solutions, and the marks one.
  const std::string puzzle = call("read", {{"text", ":0000:x:..343412..434321:111::"}})["puzzles"][0]["puzzle"];
  const std::vector<std::string> other = {"r1c1=1", "r1c2=2", "r3c1=2", "r3c2=1"};
  EXPECT_EQ(after("view", puzzle, other)["clashes"], list({"r1c1"}));
  EXPECT_EQ(after("mistake", puzzle, other)["move"], "r1c1=1");
  EXPECT_EQ(after("next", puzzle, {"r1c1=1"})["status"], "none");
  EXPECT_EQ(after("view", puzzle, {"r1c1=2", "r1c2=1", "r3c1=1", "r3c2=2"})["solved"], true);
}

TEST_F(Api, FindsTheFirstMistakeThatStillStands) {
  EXPECT_EQ(after("mistake", kPuzzle, {"r1c2=7", "r1c4=9", "r3c3-8"})["move"], "r1c4=9");
  EXPECT_EQ(after("mistake", kPuzzle, {"r1c4=9", "r3c3-8", "r1c4=6"})["move"], "r3c3-8");
  EXPECT_EQ(after("mistake", kPuzzle, {"r3c3-8", "r3c3=8"})["move"], nullptr);
  // With several solutions, each of these entries is right in one of them.
  const json several = after("mistake", "..343412..434321", {"r1c1=1", "r3c2=2"});
  EXPECT_EQ(several, json({{"status", "multiple"}, {"move", "r3c2=2"}}));
  EXPECT_THAT(after("mistake", "11..............", {})["reason"].get<std::string>(), HasSubstr("r1c1 and r1c2"));
}

TEST_F(Api, GivesTheStepsOfTheCommandLineOneAtATimeOrAllAtOnce) {
  const json steps = command({"solve", kStalled})["steps"];
  EXPECT_EQ(after("solve", kStalled, {})["steps"], steps);
  std::vector<std::string> moves;
  for (const json& step : steps) {
    ASSERT_EQ(after("next", kStalled, moves)["steps"], json::array({step}));
    for (std::string name : step["remove"]) moves.push_back(name.replace(name.find('='), 1, "-"));
    for (const json& name : step["place"]) moves.push_back(name);
  }
  EXPECT_EQ(after("next", kStalled, moves)["status"], "solved");
  EXPECT_EQ(after("next", kPuzzle, {})["where"]["text"], "block 1");
}

TEST_F(Api, ListsOpenStepsUpToALimitForEachRule) {
  const json all = command({"steps", kPuzzle, "--rules", "hidden-single"})["steps"];
  const json some = call("steps", {{"puzzle", kPuzzle}, {"rules", "hidden-single"}, {"limit", 1}});
  ASSERT_GT(all.size(), 1);
  EXPECT_EQ(some["steps"], json::array({all[0]}));
  EXPECT_EQ(some["found"]["hidden-single"], all.size());
}

TEST_F(Api, AgreesWithEliminate) {
  const json truths = json::parse(R"([{"cell": "r7c5"}, {"house": "row 7", "digit": 4}, {"cell": "r7c6"}])");
  const json record = {{"puzzle", kStalled}, {"steps", json::array({{{"truths", truths}}})}};
  const json step = call("eliminate", {{"puzzle", kStalled}, {"truths", truths}});
  EXPECT_EQ(step["check"], "proved");
  EXPECT_EQ(step, json::parse(kempe({"eliminate", "-", "--json"}, record.dump()).out)["steps"][0]);
}

TEST_F(Api, AgreesWithWhyClaimRateAndGenerate) {
  EXPECT_EQ(call("why", {{"puzzle", kStalled}, {"candidate", "r9c4=6"}})["steps"][0]["truths"],
            command({"why", "r9c4=6", kStalled})["truths"]);
  EXPECT_EQ(call("claim", {{"puzzle", kStalled}, {"kind", "naked"}, {"house", "block 8"}, {"digits", {4, 6}}}),
            command({"claim", "naked", kStalled, "--house", "b8", "--digits", "46"}));
  EXPECT_EQ(after("rate", "1..4.4..2..3.3..", {}), command({"rate", "1..4.4..2..3.3.."}));
  EXPECT_EQ(call("generate", {{"geometry", "2x3"}, {"seed", 5}, {"symmetry", "mirror"}})["puzzle"],
            command({"generate", "--geometry", "2x3", "--seed", "5", "--symmetry", "mirror"})["puzzle"]);
}

TEST_F(Api, JudgesAConclusionByItsTruthsAlone) {
  json body = {{"puzzle", kStalled}, {"remove", list({"r9c4=6"})}, {"truths", {{{"cell", "r7c5"}}}}};
  const json refuted = call("judge", body);
  EXPECT_EQ(refuted["check"], "refuted");
  EXPECT_EQ(refuted["counter_model"], list({"r7c5=4", "r9c4=6"}));
  body["truths"] = {{{"house", "r7"}, {"digit", 6}}};
  EXPECT_EQ(call("judge", body)["check"], "proved");

  body["argument"] = json::parse(R"([{"if": ["r9c4=6"], "then": [], "truths": [0], "text": "No place is left."}])");
  const json argued = call("judge", body);
  EXPECT_EQ(argued["check"], "proved");
  EXPECT_EQ(argued["argument"], body["argument"]);
  body["argument"][0].erase("truths");
  EXPECT_THAT(call("judge", body)["reason"].get<std::string>(), HasSubstr("line 1"));
}

TEST_F(Api, ProvesRulesAndDrawsTheirCounterexamples) {
  const std::string rule = "rule r\n cell a, b\n digit d\n when candidates(a) = d and sees(a, b)\n then ";
  const json fault = json::parse(server_.post("parse", json({{"rule_text", rule + "remove e from b"}}).dump()).body);
  EXPECT_EQ(fault["line"], 5);
  EXPECT_EQ(fault["column"], 14);
  EXPECT_EQ(call("prove", {{"rule_text", rule + "remove d from b"}, {"size", 4}})["proofs"][0]["verdict"], "sound");
  json example = call("prove", {{"rule_text", rule + "remove d from a"}, {"size", 4}})["proofs"][0]["counterexample"];
  example.erase("solution");
  example["labels"]["r1c1"] = "<b>";
  const std::string svg = call("view", example)["svg"];
  EXPECT_THAT(svg, HasSubstr(example["step"]["remove"][0].get<std::string>()));
  EXPECT_THAT(svg, HasSubstr("&lt;b&gt;"));
}

TEST_F(Api, ListsRulesAndALibraryThatParses) {
  const json about = call("about", json::object());
  EXPECT_EQ(about["rules"].size() + 1, lines_of(kempe({"rules", "--json"}).out).size());
  ASSERT_FALSE(about["library"].empty());
  for (const json& rule : about["library"]) {
    EXPECT_EQ(call("parse", {{"rule_text", rule["text"]}})["rules"][0], rule["rule"]);
  }
}

}  // namespace
}  // namespace kempe::test
