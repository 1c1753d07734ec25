#pragma once

#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe::test {

struct RuleWitness {
  const Rule* rule = nullptr;
  Position position;  // the rule fires here
};

// One for each registered rule, from tests/rules/witnesses.txt. A rule that has none there fails the test.
std::vector<RuleWitness> rule_witnesses();

// Only such a rule has a witness. The others have tests of their own, on variants and maps.
bool suits_classic(const Rule& rule);

}  // namespace kempe::test
