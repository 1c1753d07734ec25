#pragma once

// The steps that a person in mid-play can ask for.

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "kempe/service/check.hpp"
#include "kempe/solver/outcome.hpp"
#include "kempe/solver/play.hpp"

namespace kempe {
struct RuleSet;
}  // namespace kempe

namespace kempe::service {

// Where to look for a step: the few constraints that it cites, the houses of its truths, or else the cells of its
// premises.
struct Whereabouts {
  std::string text;
  std::vector<Cell> cells;
};

struct HintResult {
  Outcome outcome;
  std::optional<Whereabouts> where;                  // of the next step
  std::optional<std::map<std::string, long>> found;  // in a listing, the steps that each rule has
};

// At the deadline each gives what it has, with the status `timeout`.
class Hints {
 public:
  // `checking` judges single steps, since it has Z3 running. Throws InputError.
  Hints(Play game, const RuleChoice& rules, Checking checking);

  // The first step of the solve.
  HintResult next(const Deadline& deadline = {}, const Progress& progress = {}) const;
  // The open steps, up to `limit` of each rule.
  HintResult steps(long limit, const Deadline& deadline = {}, const Progress& progress = {}) const;
  HintResult solve(const Deadline& deadline = {}, const Progress& progress = {}) const;
  // As `solve --minimise`. Throws InputError for an unknown objective.
  HintResult shortest(const std::string& objective, const Deadline& deadline = {}) const;

 private:
  Play game_;
  std::shared_ptr<const RuleSet> rules_;
  Checking checking_;
};

// An outcome with no solution, if an entry is not among the puzzle's marks. A count of the position would not notice.
std::optional<HintResult> beyond_marks(const Play& game);

std::string to_json(const HintResult& result);

}  // namespace kempe::service
