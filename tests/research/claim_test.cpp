#include "kempe/research/analysis/claim.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/solver/engine.hpp"
#include "support/files.hpp"
#include "support/geometries.hpp"

namespace kempe::test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Worksheet judged(const Position& position, SubsetKind kind, const std::string& house, const std::string& digits) {
  const Geometry& geometry = position.geometry();
  return judge_claim(position, {kind, parse_house(geometry, house), parse_digits(geometry, digits)});
}

TEST(Claim, ANakedSetRemovesItsDigitsFromTheRestAndSolvesCells) {
  const Position position = with_cells("r1c1=12 r1c2=23 r1c3=13 r1c4=14 r1c5=456 r1c6=456 r1c7=789 r1c8=789 r1c9=2789");
  const Worksheet sheet = judged(position, SubsetKind::kNaked, "r1", "123");
  ASSERT_TRUE(sheet.valid && sheet.step);
  EXPECT_EQ(cell_list(position.geometry(), sheet.cells), "r1c1, r1c2 and r1c3");
  EXPECT_EQ(names_of(position, sheet.step->step.remove), "r1c4=1 r1c9=2");
  EXPECT_EQ(names_of(position, sheet.solves), "r1c4=4");
  EXPECT_EQ(sheet.step->check.verdict, Verdict::kProved);

  const Worksheet complement = judged(position, SubsetKind::kHidden, "r1", "456789");
  ASSERT_TRUE(complement.valid && complement.step);
  EXPECT_EQ(complement.step->step.remove, sheet.step->step.remove);
}

TEST(Claim, ATrueSetIsValidThoughItRemovesNothing) {
  const Worksheet sheet = judged(position_of(kExampleStalled), SubsetKind::kNaked, "r3", "35");
  EXPECT_TRUE(sheet.valid);
  EXPECT_FALSE(sheet.step);
  EXPECT_THAT(sheet.reason, HasSubstr("removes nothing"));
}

TEST(Claim, SaysWhyASetIsNotValid) {
  const auto reason = [](const std::string& marks, SubsetKind kind, const std::string& digits) {
    const Worksheet sheet = judged(with_cells(marks), kind, "r1", digits);
    EXPECT_FALSE(sheet.valid || sheet.step);
    return sheet.reason;
  };
  EXPECT_THAT(reason("r1c1=12 r1c2=123", SubsetKind::kNaked, "12"), HasSubstr("1 cell for 2 digits, which is too few"));
  EXPECT_THAT(reason("r1c1=12", SubsetKind::kHidden, "12"), HasSubstr("9 cells for 2 digits, which is too many"));
  EXPECT_THAT(reason("r1c1=12 r1c2=12 r1c3=12", SubsetKind::kNaked, "12"), HasSubstr("no solution"));
  EXPECT_THAT(reason("r1c1=12 r1c2=12 r1c3=12", SubsetKind::kNaked, "123"), HasSubstr("3 is in none of them"));
}

TEST(Claim, EveryValidSetIsProvedAndHasAValidComplement) {
  Random random(4);
  int steps = 0;
  for (const std::string spec : {"jigsaw", "2x3+diagonals"}) {
    const Position position = random_puzzle(geometry_for(spec, 6, random), random);
    const DigitSet all = position.geometry().digits();
    for (int turn = 0; turn < 300; ++turn) {
      Claim claim{SubsetKind::kNaked, random.below(position.geometry().house_count())};
      for (const Digit digit : all) claim.digits |= random.below(2) == 0 ? DigitSet::of({digit}) : DigitSet{};
      if (claim.digits.empty() || claim.digits == all) continue;
      const Worksheet naked = judge_claim(position, claim);
      EXPECT_EQ(naked.valid, judge_claim(position, {SubsetKind::kHidden, claim.house, all - claim.digits}).valid);
      if (!naked.step) continue;
      EXPECT_EQ(naked.step->check.verdict, Verdict::kProved);
      ++steps;
    }
  }
  EXPECT_GT(steps, 0);
}

TEST(Claim, ReadsHousesAndDigitsAsPeopleTypeThem) {
  const GeometryPtr large = GeometrySpec("4x4+diagonals").build(16);
  const Geometry& geometry = *large;
  for (const char* name : {"c6", "C6", "column 6", " col6"}) {
    EXPECT_EQ(house_name(geometry, parse_house(geometry, name)), "column 6");
  }
  EXPECT_EQ(house_name(geometry, parse_house(geometry, "box 12")), "block 12");
  EXPECT_EQ(house_name(geometry, parse_house(geometry, "d2")), "diagonal 2");
  for (const char* list : {"3Ab", "3,10,11", "3 10 11", "{3, A, B}"}) {
    EXPECT_EQ(parse_digits(geometry, list), DigitSet::of({2, 9, 10})) << list;
  }
  EXPECT_THAT([&] { parse_house(geometry, "w1"); }, ThrowsMessage<InputError>(HasSubstr("d1 to d2")));
  EXPECT_THROW(parse_house(geometry, "6"), InputError);
  EXPECT_THAT([&] { parse_digits(geometry, "1H"); }, ThrowsMessage<InputError>(HasSubstr("from 1 to 16")));
  EXPECT_THAT([&] { parse_digits(geometry, "33"); }, ThrowsMessage<InputError>(HasSubstr("twice")));
}

TEST(ClaimCommand, PrintsTheWorksheetAndAPositionToGoOnFrom) {
  const Ran ran = kempe({"claim", "hidden", kExample, "--house", "b4", "--digits", "3", "--json"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(Json::parse(ran.out)["worksheet"].size(), 9U);

  const Ran valid = kempe({"claim", "hidden", kExample, "--house", "b1", "--digits", "8", "--json"});
  ASSERT_EQ(valid.status, 0) << valid.out;
  const Json json = Json::parse(valid.out);
  EXPECT_EQ(json["cells"], Json({"r3c3"}));
  EXPECT_EQ(json["solves"], Json({"r3c3=8"}));
  const Ran again = kempe({"claim", "naked", json["position"], "--house", "r3", "--digits", "8"});
  EXPECT_THAT(again.out, HasSubstr("Valid [proved]. In row 3, r3c3 holds only 8: remove 8 from"));
  EXPECT_EQ(kempe({"claim", "naked", kExample, "--house", "r10", "--digits", "5"}).status, 2);
}

}  // namespace
}  // namespace kempe::test
