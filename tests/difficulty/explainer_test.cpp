#include "kempe/difficulty/explainer.hpp"

#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "kempe/core/text.hpp"
#include "kempe/difficulty/named_rating.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

std::string numbers_of(const ExplainerRating& rating) {
  return rating_text(rating.er) + "/" + rating_text(rating.ep) + "/" + rating_text(rating.ed);
}

std::string described(const std::string& puzzle) {
  const ExplainerRating rating = rate_explainer(position_of(puzzle));
  return puzzle + " " + numbers_of(rating) + " " + std::string(rating.hardest);
}

std::vector<std::string> reference_lines(const std::string& file = "explainer_ratings.txt") {
  std::vector<std::string> lines = lines_of(read_file(source_path("tests/difficulty/" + file)));
  lines.erase(lines.begin());
  return lines;
}

TEST(Explainer, RatesTheExample) { EXPECT_EQ(described(kExample), kExample + " 7.1/1.2/1.2 Forcing Chain"); }

TEST(Explainer, AgreesWithSerateOnEachTechnique) {
  const std::vector<std::string> lines = reference_lines();
  ASSERT_GT(lines.size(), 60U);
  for (const std::string& line : lines) EXPECT_EQ(described(line.substr(0, 81)), line);
}

TEST(Explainer, AgreesWithSerateOnVariants) {
  std::string geometry;
  int rated = 0;
  for (const std::string& line : reference_lines("explainer_variants.txt")) {
    if (line.find(' ') == std::string::npos) {
      geometry = line;
      continue;
    }
    const std::string puzzle = line.substr(0, 81);
    const Position position = position_of(puzzle, geometry);
    const NamedRating rating = named_rating(position);
    EXPECT_EQ(fmt::format("{} {} {}/{}/{}", puzzle, numbers_of(rating), short_name(rating.er_name),
                          short_name(rating.ep_name), short_name(rating.ed_name)),
              line)
        << geometry;
    if (rating.er < 65) {
      EXPECT_EQ(rate_explainer(position, {}, rating.er).er, rating.er) << line;
      EXPECT_GE(rate_explainer(position, {}, rating.er - 1).er, rating.er) << line;
    }
    ++rated;
  }
  EXPECT_GT(rated, 150);
}

TEST(Explainer, KnowsTheImpliedWindows) {
  const std::string puzzle = "..9....5.........3.3...5.........4.....7.89..81.........3.......5....62...2.7....";
  EXPECT_EQ(numbers_of(rate_explainer(position_of(puzzle, "classic+windoku"))), "1.7/1.2/1.2");
}

// The rating is the one published with the examples of CSP-Rules. No two of these houses share two cells.
TEST(Explainer, IntersectsListedHousesOfAPandiagonalSquare) {
  std::string geometry = "latin+houses:";
  for (const int slope : {1, 6}) {
    for (int start = 0; start < 7; ++start) {
      for (int row = 0; row < 7; ++row) geometry += fmt::format("r{}c{},", row + 1, (start + slope * row) % 7 + 1);
      geometry.back() = ';';
    }
  }
  const NamedRating rating = named_rating(position_of(".3.....6.........5..7..........1......4..........", geometry));
  EXPECT_EQ(numbers_of(rating), "3.6/3.6/2.9");
  EXPECT_EQ(long_name(rating.ed_name), "Generalized Intersections");
}

TEST(Explainer, GivesAFullGridZeroAndALastCellOne) {
  EXPECT_EQ(numbers_of(rate_explainer(position_of(kExampleSolution))), "0.0/0.0/0.0");
  EXPECT_EQ(numbers_of(rate_explainer(position_of("." + kExampleSolution.substr(1)))), "1.0/1.0/1.0");
}

TEST(Explainer, StopsOnlyAboveTheCeiling) {
  for (const std::string& line : reference_lines()) {
    const Position position = position_of(line.substr(0, 81));
    const ExplainerRating full = rate_explainer(position);
    EXPECT_EQ(numbers_of(rate_explainer(position, {}, full.er)), numbers_of(full)) << line;
    EXPECT_GE(rate_explainer(position, {}, full.er - 1).er, full.er) << line;
  }
}

TEST(Explainer, GivesUpAtTheDeadline) {
  EXPECT_THROW(rate_explainer(position_of(kExample), Deadline::after(0)), TimedOut);
}

TEST(CorpusExplainer, AgreesOnEveryRatedPuzzle) {
  KEMPE_NEEDS_SHARED("corpora/explainer-ratings.csv");
  const std::vector<std::string> lines = lines_of(read_file(shared_path("corpora/explainer-ratings.csv")));
  ASSERT_EQ(lines.size(), 6001U);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const std::vector<std::string_view> row = split(lines[i], ",");
    const NamedRating rating = named_rating(position_of(std::string(row[1])));
    EXPECT_EQ(numbers_of(rating) + " " + long_name(rating.er_name),
              fmt::format("{}/{}/{} {}", row[2], row[3], row[4], row[5]))
        << row[1];
  }
}

TEST(CorpusExplainer, AgreesOnTwentyOfTheHardest) {
  KEMPE_NEEDS_SHARED("corpora/HardestDatabase110626.txt");
  int rated = 0;
  for (const std::string& line : lines_of(read_file(shared_path("corpora/HardestDatabase110626.txt")))) {
    const std::vector<std::string_view> row = split(line, ",");
    if (row[0].size() != 81 || row[5].empty()) continue;
    EXPECT_EQ(rate_explainer(position_of(std::string(row[0]))).er, std::lround(10 * std::stod(std::string(row[5]))))
        << row[0];
    if (++rated == 20) break;
  }
  EXPECT_EQ(rated, 20);
}

}  // namespace
}  // namespace kempe::test
