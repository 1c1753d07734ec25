#include "kempe/difficulty/explainer.hpp"

#include <cmath>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "kempe/core/text.hpp"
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

std::vector<std::string> reference_lines() {
  std::vector<std::string> lines = lines_of(read_file(source_path("tests/difficulty/explainer_ratings.txt")));
  lines.erase(lines.begin());
  return lines;
}

TEST(Explainer, RatesTheExample) { EXPECT_EQ(described(kExample), kExample + " 7.1/1.2/1.2 Forcing Chain"); }

TEST(Explainer, AgreesWithSerateOnEachTechnique) {
  const std::vector<std::string> lines = reference_lines();
  ASSERT_GT(lines.size(), 60U);
  for (const std::string& line : lines) EXPECT_EQ(described(line.substr(0, 81)), line);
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
    std::string name(row[5]);
    if (name.starts_with("Unique Loop")) name = "Unique Loop" + name.substr(name.find(" type"));
    EXPECT_EQ(described(std::string(row[1])), fmt::format("{} {}/{}/{} {}", row[1], row[2], row[3], row[4], name));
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
