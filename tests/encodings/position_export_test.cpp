#include "kempe/encodings/position_export.hpp"

#include <cstdlib>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "kempe/core/text.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

// Literals are names, with a minus sign in front of those that are denied.
using NamedClauses = std::multiset<std::set<std::string>>;

// The rules of classic Sudoku, from arithmetic and not from the geometry.
NamedClauses classic_clauses(const Position& position) {
  std::map<std::string, std::set<std::string>> truths;
  for (int row = 0; row < 9; ++row) {
    for (int column = 0; column < 9; ++column) {
      for (const Digit digit : position.candidates(9 * row + column)) {
        for (const std::string& truth :
             {fmt::format("cell {} {}", row, column), fmt::format("row {} {}", row, digit),
              fmt::format("column {} {}", column, digit), fmt::format("block {} {} {}", row / 3, column / 3, digit)}) {
          truths[truth].insert(fmt::format("r{}c{}={}", row + 1, column + 1, digit + 1));
        }
      }
    }
  }
  std::set<std::set<std::string>> conflicts;
  NamedClauses clauses;
  for (const auto& [truth, names] : truths) {
    clauses.insert(names);
    for (const std::string& one : names) {
      for (const std::string& other : names) {
        if (one < other) conflicts.insert({'-' + one, '-' + other});
      }
    }
  }
  EXPECT_EQ(truths.size(), 324U);
  clauses.insert(conflicts.begin(), conflicts.end());
  return clauses;
}

TEST(PositionExport, WritesEachTruthAndEachConflictAsDimacs) {
  const Position position = position_of(kExample);
  std::map<int, std::string> names;
  std::string header;
  NamedClauses clauses;
  for (const std::string& line : lines_of(to_dimacs(position))) {
    const std::vector<std::string_view> words = tokens(line, " ");
    if (line.starts_with("c var")) names[parse_int(words.at(2)).value()] = words.at(3);
    if (line.starts_with('p')) header = line;
    if (line.starts_with('c') || line.starts_with('p')) continue;
    EXPECT_EQ(words.back(), "0");
    std::istringstream numbers(line);
    std::set<std::string> clause;
    for (int literal = 0; numbers >> literal && literal != 0;) {
      clause.insert((literal < 0 ? "-" : "") + names.at(std::abs(literal)));
    }
    clauses.insert(clause);
  }
  EXPECT_EQ(header, fmt::format("p cnf {} {}", names.size(), clauses.size()));
  EXPECT_EQ(clauses, classic_clauses(position));
}

TEST(PositionExport, WritesEachTruthAndEachConflictAsSmtLib) {
  const Position position = position_of(kExample);
  const std::vector<std::string> lines = lines_of(to_smtlib(position));
  std::set<std::string> declared;
  NamedClauses clauses;
  for (const std::string& line : lines) {
    const std::vector<std::string_view> words = tokens(line, " ()");
    if (words.at(0) == "declare-const") declared.emplace(words.at(1));
    if (words.at(0) != "assert") continue;
    EXPECT_EQ(words.at(1) == "or", words.size() > 2) << line;
    std::set<std::string> clause;
    for (std::size_t i = 1; i < words.size(); ++i) {
      const std::string word(words[i]);
      if (word == "or" || word == "not") continue;
      EXPECT_TRUE(declared.contains(word)) << line;
      clause.insert(words[i - 1] == "not" ? '-' + word : word);
    }
    clauses.insert(clause);
  }
  EXPECT_EQ(clauses, classic_clauses(position));
  EXPECT_EQ(lines.back(), "(check-sat)");
}

}  // namespace
}  // namespace kempe::test
