#include "kempe/rules/language/library.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include <gtest/gtest.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/research/prover/prover.hpp"
#include "kempe/solver/solver.hpp"
#include "support/files.hpp"
#include "support/text_rules.hpp"

namespace kempe::test {
namespace {

// The two sides must conclude the same once `simpler` has stalled. Before that, the text rules also match the smaller
// patterns that a built-in rule leaves to its cheaper siblings.
struct Twins {
  std::string text;
  std::string built_in;
  std::string simpler;
  std::string hodoku;  // the start of the codes whose positions are tried
  // Where the built-in rule reaches further, the text rule need give only these of its steps.
  std::function<bool(const Step&)> in_reach = [](const Step& /*step*/) { return true; };
};

bool is_small(const Step& step) { return step.truths.size() <= 4; }
bool cites_only_cells(const Step& step) {
  return std::ranges::all_of(step.truths,
                             [](const Candidates& truth) { return truth.front().cell == truth.back().cell; });
}

const std::vector<Twins> kTwins = {
    {"naked-single hidden-single", "singles", "", "00"},
    {"pointing", "pointing", "singles", "010"},
    {"claiming", "claiming", "singles", "010"},
    {"naked-set hidden-set", "subsets", "singles,locked", "02"},
    {"x-wing", "x-wing", "basics", "0300"},
    {"row-fish column-fish", "x-wing,swordfish,jellyfish", "basics", "030"},
    {"finned-row-fish finned-column-fish", "basic-fish", "basics,x-wing,swordfish,jellyfish", "031"},
    {"mutant-fish",
     "x-wing,swordfish,jellyfish,franken-x-wing,franken-swordfish,franken-jellyfish,"
     "mutant-x-wing,mutant-swordfish,mutant-jellyfish",
     "basics", "033"},
    {"row-skyscraper column-skyscraper", "skyscraper", "basics,x-wing", "0400"},
    {"two-string-kite", "two-string-kite", "basics", "0401"},
    {"turbot-fish", "turbot-fish,skyscraper,two-string-kite", "basics,x-wing", "040"},
    {"empty-rectangle", "empty-rectangle", "basics,x-wing,turbot-fish,skyscraper,two-string-kite", "0402"},
    {"xy-wing", "xy-wing", "basics", "0800"},
    {"xyz-wing", "xyz-wing", "basics", "0801"},
    {"w-wing", "w-wing", "basics", "0803"},
    {"als-xz als-xz-loop", "als-xz", "basics", "0901", is_small},
    {"unique-rectangle-1", "unique-rectangle-1", "basics", "0600"},
    {"unique-rectangle-2", "unique-rectangle-2,unique-rectangle-5,avoidable-rectangle-2",
     "basics,unique-rectangle-1,avoidable-rectangle-1", "060", cites_only_cells},
    {"unique-rectangle-4", "unique-rectangle-4", "basics,unique-rectangle-1", "0603"},
};

std::vector<Step> checked_steps(const RuleSet& rules, const Position& position) {
  std::vector<Step> steps;
  for (const auto& [step, check] : Solver({rules}).list_steps(position).steps) {
    EXPECT_EQ(check.verdict, Verdict::kProved) << step.text;
    steps.push_back(step);
  }
  return steps;
}

// What some of the steps conclude, and none of the others.
std::string beyond(const Position& position, const std::vector<Step>& steps, const std::vector<Step>& others) {
  std::set<Candidate> left;
  for (const Step& step : steps) {
    left.insert(step.place.begin(), step.place.end());
    left.insert(step.remove.begin(), step.remove.end());
  }
  for (const Step& step : others) {
    for (const Candidate each : step.place) left.erase(each);
    for (const Candidate each : step.remove) left.erase(each);
  }
  return names_of(position, {left.begin(), left.end()});
}

RuleSet text_rules(const std::string& names) {
  std::vector<language::TextRule> rules;
  for (const std::string_view name : tokens(names, " ")) rules.push_back(library_rule(std::string(name)));
  return select_rules("text", rules);
}

// Returns whether the text rules apply.
bool compare(const Twins& twins, const RuleSet& text, const Position& position) {
  SCOPED_TRACE(twins.text + ' ' + position_line(position));
  const std::vector<Step> own = checked_steps(text, position);
  std::vector<Step> built_in = proved_steps(position, twins.built_in);
  EXPECT_EQ(beyond(position, own, built_in), "") << "only the text rule";
  std::erase_if(built_in, std::not_fn(twins.in_reach));
  EXPECT_EQ(beyond(position, built_in, own), "") << "only the built-in rule";
  return !own.empty();
}

TEST(CorpusLibrary, ConcludesWhatItsBuiltInTwinsDo) {
  KEMPE_NEEDS_SHARED("corpora/reglib-1.3.txt");
  const std::vector<std::string> lines = lines_of(read_file(shared_path("corpora/reglib-1.3.txt")));
  for (const Twins& twins : kTwins) {
    const RuleSet text = text_rules(twins.text);
    int fired = 0;
    for (const std::string& line : lines) {
      if (!line.starts_with(':' + twins.hodoku)) continue;
      const Position position = twins.simpler.empty() ? position_of(line) : fixpoint(position_of(line), twins.simpler);
      fired += compare(twins, text, position) ? 1 : 0;
    }
    EXPECT_GT(fired, 0) << twins.text;
  }
}

// The corpus has neither. A counterexample to the opposite conclusion is a position with the pattern.
TEST(SlowLibrary, ItsDiagramsConcludeWhatTheirTwinsDo) {
  for (const auto& [name, twin, digits] :
       {std::array<std::string, 3>{"tridagon", "tridagon", "three"},
        std::array<std::string, 3>{"six-cell-system", "closed-system,unique-loop", "xy"}}) {
    const language::Form opposite = form_of(changed(name, "remove " + digits, "remove others(" + digits + ")"));
    const std::optional<Counterexample> example = prove(opposite, board_of("classic")).counterexample;
    ASSERT_TRUE(example);
    const std::vector<Step> own = checked_steps(text_rules(name), example->position);
    ASSERT_FALSE(own.empty());
    EXPECT_EQ(beyond(example->position, own, proved_steps(example->position, twin)), "")
        << position_line(example->position);
    EXPECT_TRUE(checked_steps(text_rules(name), position_of(kExampleStalled)).empty());
  }
}

TEST(SlowLibrary, EveryStepIsProvedOnOtherGeometries) {
  Random random(3);
  std::vector<language::TextRule> rules = language::library();
  // These rest on rows, columns and blocks being all the houses that there are.
  std::erase_if(rules, [](const language::TextRule& rule) { return rule.assumes_unique(); });
  const RuleSet text = select_rules("text", rules);
  for (const char* geometry : {"2x3+diagonals", "jigsaw:AAABBBAAABBBCCCDDDCCCDDDEEEEFFEEFFFF", "latin"}) {
    const Position puzzle = random_puzzle(board_of(geometry, 6).shared_geometry(), random);
    EXPECT_FALSE(checked_steps(text, puzzle).empty()) << geometry;
  }
}

}  // namespace
}  // namespace kempe::test
