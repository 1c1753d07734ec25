#include "kempe/app/step_text.hpp"

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/encodings/check/checker.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

std::string printed_step(const Step& step, const Check& check = {Verdict::kProved}) {
  return step_text(*GeometrySpec().build(9), 6, {step, check});
}

TEST(StepText, KeepsEachLineOfAnArgumentAndWrapsUnderItsWords) {
  const std::string word(40, 'w');
  Step step{.rule = "net", .eureka = "(1)r1c1 => r1c2<>1"};
  step.argument = {{.supposed = {{0, 0}}, .text = "Suppose."},
                   {.supposed = {{0, 0}, {1, 1}}, .uses = {0}, .text = word + ' ' + word + ' ' + word}};
  step.text = "Remove it.\n1) Words that the argument does not have.\nEureka: " + step.eureka;
  EXPECT_EQ(printed_step(step), "     6.  net [proved]: Remove it.\n         1) Suppose.\n             2) " + word +
                                    ' ' + word + "\n                " + word +
                                    " [1]\n         Eureka: (1)r1c1 => r1c2<>1\n");
}

TEST(StepText, NumbersAnArgumentThatTheTextLeavesOut) {
  const Step step{.rule = "own", .text = "Remove it.", .argument = {{.text = "First."}, {.supposed = {{0, 0}}}}};
  EXPECT_EQ(printed_step(step, {Verdict::kRefuted, "line 2 fails"}),
            "     6.  own [refuted]: Remove it.\n         1) First.\n         2) If r1c1=1, then a contradiction.\n"
            "         Refuted: line 2 fails.\n");
}

TEST(StepText, ShowsAnEmptyCounterModelOnlyWhereItIsOne) {
  const auto checked = [](const Step& step) {
    return printed_step(step, Checker().check(position_of(kExample), step));
  };
  const auto has_model = testing::HasSubstr("Counter-model: no candidate holds.");
  EXPECT_THAT(checked({.place = {{1, 0}}}), has_model);
  EXPECT_THAT(checked({.place = {{1, 0}}, .truths = {{{1, 0}}}}), testing::Not(has_model));
  EXPECT_THAT(checked({.place = {{1, 0}}, .closed = {{{1, 0}}}}), testing::Not(has_model));
  EXPECT_THAT(checked({}), testing::Not(has_model));
}

}  // namespace
}  // namespace kempe::test
