#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/text/json.hpp"
#include "kempe/solver/engine.hpp"
#include "support/files.hpp"
#include "support/puzzle_texts.hpp"

namespace kempe::test {
namespace {

std::vector<std::string> corpus_lines(const std::string& name) {
  return lines_of(read_file(shared_path("corpora/" + name)));
}

// Above 9x9 the corpora write letters from A, or numbers with nothing between them.
void expect_only_solution(const Position& puzzle, const std::string& published) {
  const SolutionCount found = count_solutions(puzzle, 2);
  ASSERT_EQ(found.count, 1);
  const bool has_letters = published.front() >= 'A';
  std::string written;
  for (const Digit digit : found.examples.front()) {
    written += has_letters ? std::string(1, static_cast<char>('A' + digit)) : std::to_string(digit + 1);
  }
  EXPECT_EQ(written, published);
}

// How many of them are read. Any other must be refused for a kind that it has.
int solved_or_refused(const std::string& corpus, const std::string& set, const char* field) {
  int solved = 0;
  for (const std::string& line : corpus_lines(corpus)) {
    const Json record = Json::parse(line);
    if (record.value("set", "") != set) continue;
    SCOPED_TRACE(record["name"].get<std::string>());
    try {
      expect_only_solution(read_position(record[field].get<std::string>()), record["solution"]);
      ++solved;
    } catch (const InputError& error) {
      EXPECT_THAT(error.what(), testing::ContainsRegex("no constraint for [A-Za-z]+|Shape~.* must start at 1"));
    }
  }
  return solved;
}

TEST(CorpusVariants, PublishedOnesGiveTheirSolutions) {
  KEMPE_NEEDS_SHARED("corpora/variants.jsonl");
  EXPECT_EQ(solved_or_refused("variants.jsonl", "published", "text"), 77);
}

TEST(CorpusVariants, OthersGiveTheirSolutionsOrAreRefusedByName) {
  KEMPE_NEEDS_SHARED("corpora/f-puzzles.jsonl");
  EXPECT_GE(solved_or_refused("variants.jsonl", "other-kinds", "text"), 9);
  EXPECT_GE(solved_or_refused("f-puzzles.jsonl", "", "link"), 29);
}

TEST(CorpusVariants, MapsHaveOneColouring) {
  KEMPE_NEEDS_SHARED("corpora/maps.txt");
  for (const std::string& id : corpus_lines("maps.txt"))
    EXPECT_EQ(count_solutions(read_position(id), 2).count, 1) << id;
}

TEST(CorpusVariants, TheFilesThemselvesHaveAnEntryForEachLine) {
  KEMPE_NEEDS_SHARED("corpora/variants.jsonl");
  for (const std::string name : {"variants.jsonl", "f-puzzles.jsonl", "maps.txt"}) {
    const std::vector<std::string> entries = read_all(read_file(shared_path("corpora/" + name)));
    EXPECT_EQ(entries.size(), corpus_lines(name).size()) << name;
    EXPECT_THAT(entries, testing::Each(testing::Not(testing::HasSubstr("may change the puzzle"))));
  }
}

}  // namespace
}  // namespace kempe::test
