// The commands, called as a front end calls them, with no program between.

#include <thread>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "kempe/formats/exact/step_json.hpp"
#include "kempe/service/check.hpp"
#include "kempe/service/claim.hpp"
#include "kempe/service/convert.hpp"
#include "kempe/service/count.hpp"
#include "kempe/service/draw.hpp"
#include "kempe/service/encode.hpp"
#include "kempe/service/generate.hpp"
#include "kempe/service/hints.hpp"
#include "kempe/service/mine.hpp"
#include "kempe/service/play.hpp"
#include "kempe/service/proposal.hpp"
#include "kempe/service/prove.hpp"
#include "kempe/service/rate.hpp"
#include "kempe/service/rules.hpp"
#include "kempe/service/solve.hpp"
#include "kempe/service/systems.hpp"
#include "kempe/service/why.hpp"
#include "support/files.hpp"

namespace kempe::test {
namespace {

class Service : public testing::Test {
 protected:
  static constexpr const char* kStall =
      "3......58.65..7.932984..67153.1..784.8.....16.......298217..93574359..62.5...2.47";
  static constexpr const char* kTiny = "1..4.4..2..3.3..";

  static Deadline cancelled() {
    Deadline deadline;
    deadline.cancel();
    return deadline;
  }

  static std::string printed(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    return kempe(arguments).out;
  }

  // The 6 of row 7 can only be in block 8, which the two lines spell out.
  static Json argued_record() {
    Json record = Json::parse(R"({"steps": [{"remove": ["r9c4=6"], "truths": [["r7c5=6", "r7c6=6"]], "argument": [
        {"if": ["r9c4=6"], "then": ["r7c5=6"], "truths": [0], "text": "First."},
        {"if": ["r9c4=6"], "then": [], "uses": [0], "text": "Second."}]}]})");
    record["puzzle"] = kStall;
    return record;
  }

  const Position stall_ = service::read_puzzle(kStall);
  const Position tiny_ = service::read_puzzle(kTiny);
};

TEST_F(Service, GivesTheJsonThatTheProgramPrints) {
  EXPECT_EQ(to_json(service::Solving().solve(stall_)), printed({"solve", kStall}));
  EXPECT_EQ(to_json(service::Solving({.rules = {"basics"}}).steps(stall_)),
            printed({"steps", kStall, "--rules", "basics"}));
  EXPECT_EQ(to_json(service::Counting().count(stall_)), printed({"count", kStall}));
  EXPECT_EQ(to_json(service::Rating().rate(tiny_)), printed({"rate", kTiny}));
  EXPECT_EQ(to_json(service::why(stall_, {"r9c4=6"})), printed({"why", "r9c4=6", kStall}));
  EXPECT_EQ(to_json(service::claim(stall_, {"naked", "b8", "46"})),
            printed({"claim", "naked", kStall, "--house", "b8", "--digits", "46"}));
  EXPECT_EQ(to_json(service::convert(stall_, {"grid"})), printed({"convert", kStall, "--to", "grid"}));
  EXPECT_EQ(to_json(service::encode(tiny_, {"dimacs"})), printed({"encode", kTiny, "--to", "dimacs"}));
  EXPECT_EQ(to_json(service::Drawing({.step = "1"}).draw(tiny_)), printed({"draw", kTiny, "--step", "1"}));
  EXPECT_EQ(to_json(service::Generating({.size = 4, .seed = 7}).first()),
            printed({"generate", "--size", "4", "--seed", "7"}));
}

TEST_F(Service, RefusesWordsThatTheCommandLineWouldNotLetThrough) {
  EXPECT_THROW(service::Counting({.engine = "steam"}), InputError);
  EXPECT_THROW(service::Counting({.limit = 0}), InputError);
  EXPECT_THROW(service::claim(stall_, {"bare", "b8", "46"}), InputError);
  EXPECT_THROW(service::encode(tiny_, {"cnf"}), InputError);
  EXPECT_THROW(service::Drawing({.theme = "sepia"}), InputError);
}

TEST_F(Service, TakesAGeometryForAFileOnlyIfAllowedTo) {
  const std::string file = source_path("examples/corners.houses").string();
  EXPECT_THROW(service::geometry_spec({file}), InputError);
  EXPECT_EQ(service::geometry_spec({file, true}).name(), service::geometry_spec({read_file(file)}).name());
}

TEST_F(Service, HeedsACancelledDeadline) {
  EXPECT_EQ(service::Solving().solve(stall_, cancelled()).outcome.status, Status::kTimeout);
  EXPECT_EQ(service::why(stall_, {"r9c4=6"}, cancelled()).status, Status::kTimeout);
  EXPECT_EQ(service::Rating().rate(stall_, cancelled()).ratings.failure, Status::kTimeout);
  EXPECT_EQ(service::Checking().check({1, argued_record().dump()}, cancelled()).steps.at(0).check.verdict,
            Verdict::kUnknown);
  const auto no_puzzle = [](const service::GeneratedPuzzle& /*made*/) { ADD_FAILURE(); };
  EXPECT_EQ(service::Generating({.er = "11.."}).generate({.idle_seconds = 1000}, no_puzzle, cancelled()).made, 0);
  const auto any_shapes = [](const std::vector<service::SystemShape>& /*shapes*/) {};
  EXPECT_TRUE(service::systems({.max_cells = 20}, {any_shapes}, cancelled()).stopped_before);
  std::vector<Soundness> verdicts;
  service::Proving({.rules = {{"library:xy-wing"}}})
      .prove([&](const service::ProveResult& result) { verdicts.push_back(result.proof.verdict); }, cancelled());
  EXPECT_THAT(verdicts, testing::ElementsAre(Soundness::kUnknown));
  service::Mining mining({.rules = {"singles"}});
  mining.add(stall_);
  EXPECT_THROW(mining.mine(cancelled()), TimedOut);
}

TEST_F(Service, SolvesOnSeveralThreadsAtOnce) {
  const service::Solving solving;
  std::vector<std::string> results(4);
  std::vector<std::jthread> threads;
  threads.reserve(results.size());
  for (std::string& result : results) threads.emplace_back([&] { result = to_json(solving.solve(stall_)); });
  threads.clear();
  EXPECT_THAT(results, testing::Each(to_json(solving.solve(stall_))));
}

TEST_F(Service, CountsAListAsItCountsEachPuzzle) {
  const std::vector<std::string> lines = {kStall, std::string(81, '.'), "11" + std::string(79, '.'), kStall};
  const service::Counting counting;
  ASSERT_TRUE(counting.takes_lists(stall_.geometry(), std::nullopt));
  std::string alone;
  for (const std::string& line : lines) alone += to_json(counting.count(service::read_puzzle(line)));
  std::string together;
  counting.count_list(
      stall_.shared_geometry(), lines[0] + lines[1] + lines[2] + lines[3], [] { return Deadline(); },
      [&](const service::CountResult& result) { append_json(together, result); });
  EXPECT_EQ(together, alone);
}

TEST_F(Service, CarriesAnArgumentThroughCheckAndDraw) {
  Json record = argued_record();
  const Json argument = record["steps"][0]["argument"];
  const Json checked = Json::parse(to_json(service::Checking().check({1, record.dump()})))["steps"][0];
  EXPECT_EQ(checked["check"], "proved");
  EXPECT_EQ(checked["argument"], argument);
  const Json drawn = Json::parse(to_json(service::Drawing({.step = "1"}).draw(JsonEntry{1, record.dump()})));
  EXPECT_EQ(drawn["pictures"][0]["step"]["argument"], argument);

  record["steps"][0]["argument"][0].erase("truths");
  const Check broken = service::Checking().check({1, record.dump()}).steps.at(0).check;
  EXPECT_EQ(broken.verdict, Verdict::kRefuted);
  EXPECT_THAT(broken.reason, testing::HasSubstr("line 1"));
  EXPECT_THAT(kempe({"check", "-"}, record.dump()).out,
              testing::AllOf(testing::HasSubstr("1) First."), testing::HasSubstr("Refuted: line 1")));
}

TEST_F(Service, JudgesTheArgumentOfAProposal) {
  service::ProposalRequest request{.remove = {"r9c4=6"}, .truths = {{.house = "r7", .digit = 6}}};
  request.argument = read_step(stall_.geometry(), argued_record()["steps"][0]).argument;
  const auto verdict = [&] {
    return judge(stall_, proposed_step(stall_, request), service::Checking()).step.check.verdict;
  };
  EXPECT_EQ(verdict(), Verdict::kProved);
  request.argument.front().truths.clear();
  EXPECT_EQ(verdict(), Verdict::kRefuted);
}

TEST_F(Service, FindsAMistakeAndHintsOnceItIsTakenBack) {
  Play game = service::play({.puzzle = kStall, .moves = {"r1c2=7", "r1c4=9"}});
  EXPECT_EQ(service::first_mistake(game).move, "r1c4=9");
  EXPECT_EQ(service::Hints(game, {}, service::Checking()).next().outcome.status, Status::kNone);
  game.make("r1c4=0");
  EXPECT_EQ(service::first_mistake(game).move, std::nullopt);
  const service::HintResult hint = service::Hints(game, {}, service::Checking()).next();
  ASSERT_EQ(hint.outcome.steps.size(), 1);
  EXPECT_EQ(hint.outcome.steps.front().check.verdict, Verdict::kProved);
  EXPECT_FALSE(hint.where.value().cells.empty());
}

TEST_F(Service, AddsRulesGivenAsText) {
  const std::string text =
      "rule own\n cell a, b\n digit d\n when candidates(a) = d and sees(a, b)\n then remove d from b";
  EXPECT_THAT(service::parse({.text = text}).names, testing::ElementsAre("own"));
  EXPECT_THAT(service::rules({"singles", {.text = text}}),
              testing::Contains(testing::Field(&service::RuleInfo::name, "own")));
}

}  // namespace
}  // namespace kempe::test
