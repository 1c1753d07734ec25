// A house that is given twice is one house, and serves under both names.

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/words.hpp"
#include "kempe/research/analysis/claim.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;

// The first region is row 1.
const std::string kRowRegion =
    "jigsaw:111111111222333444222333444222333444555666777555666777555666777888888889899999999";

TEST(HouseNames, AllNameTheSameHouse) {
  const GeometryPtr geometry = GeometrySpec(kRowRegion).build(9);
  EXPECT_EQ(geometry->house_count(), 26);
  const House top = parse_house(*geometry, "r1");
  EXPECT_EQ(top, parse_house(*geometry, "b1"));
  EXPECT_TRUE(geometry->is(top, HouseKind::kRow) && geometry->is(top, HouseKind::kBlock));
  EXPECT_FALSE(geometry->is(top, HouseKind::kColumn));
  EXPECT_EQ(house_list(*geometry, {top, parse_house(*geometry, "r3")}), "rows 1 and 3");
  EXPECT_EQ(house_list(*geometry, {top, parse_house(*geometry, "b3")}), "blocks 1 and 3");
  EXPECT_THAT([&] { parse_house(*geometry, "r10"); }, testing::ThrowsMessage<InputError>(HasSubstr("r1 to r9")));

  const GeometryPtr listed = GeometrySpec("latin+houses:r2c1,r2c2,r2c3,r2c4").build(4);
  EXPECT_EQ(parse_house(*listed, "h1"), parse_house(*listed, "r2"));
}

TEST(HouseNames, ARegionThatIsARowServesTheRulesOfRows) {
  const Position wing = with_places(1, {"r1c1 r1c4", "r5c1 r5c4"}, kRowRegion);
  EXPECT_THAT(removed_by(wing, "x-wing"), HasSubstr("r2c1=1"));
  EXPECT_THAT(proved_steps(wing, "x-wing").front().text, HasSubstr("rows 1 and 5"));
  EXPECT_THAT(removed_by(with_places(1, {"r1c1 r1c4", "r5c1 r5c5"}, kRowRegion), "skyscraper"), HasSubstr("r6c4=1"));
  EXPECT_EQ(removed_by(with_places(1, {"r1c1 r1c4", "r5c2 r5c5"}, kRowRegion), "x-wing,skyscraper"), "");
}

TEST(HouseNames, TheProverKnowsThatARowCanBeABlock) {
  const std::string rule =
      "rule same row r block b digit d cell a when a within r and (r = b or not d within candidates(a)) "
      "then remove d from a";
  EXPECT_THAT(kempe({"prove", "-", "--geometry", "jigsaw:1111223322334444"}, rule).out, HasSubstr("same: unsound"));
  EXPECT_THAT(kempe({"prove", "-", "--geometry", "2x2"}, rule).out, HasSubstr("same: sound"));
}

}  // namespace
}  // namespace kempe::test
