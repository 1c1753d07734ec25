#include "support/witnesses.hpp"

#include <algorithm>
#include <string>

#include <gtest/gtest.h>

#include "kempe/solver/registry.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {

bool suits_classic(const Rule& rule) { return suits(rule, position_of(kExample).geometry()); }

std::vector<RuleWitness> rule_witnesses() {
  const std::vector<std::string> lines = lines_of(read_file(source_path("tests/rules/witnesses.txt")));
  std::vector<RuleWitness> witnesses;
  for (const Rule& rule : registry()) {
    if (!suits_classic(rule)) continue;
    const auto is_own = [&](const std::string& line) {
      return line.starts_with(':' + rule.name + ':') || line.starts_with(':' + rule.name + ',');
    };
    if (const auto line = std::ranges::find_if(lines, is_own); line != lines.end()) {
      witnesses.push_back({&rule, position_of(*line)});
    } else {
      ADD_FAILURE() << "tests/rules/witnesses.txt needs a position in which " << rule.name << " fires";
    }
  }
  return witnesses;
}

}  // namespace kempe::test
