#pragma once

// Positions for tests, and short ways to ask about them.

#include <string>
#include <vector>

#include "kempe/core/position.hpp"
#include "kempe/core/random.hpp"
#include "kempe/core/step.hpp"

namespace kempe::test {

inline const std::string kExample = "3......58.65.......9.4....15..1..7.4....7...6.......298.17...3..4.59.........2...";
inline const std::string kExampleSolution =
    "374619258165287493298453671539126784482975316617348529821764935743591862956832147";
// Where the basic rules stall in it.
inline const std::string kExampleStalled =
    "3......58.65..7.932984..67153.1..784.8..7..16.......298217..93574359..62.5...2.47";
inline const std::string kFourSolutions =
    "895.....7..79...6...65..3.....34.6.9.....81...2.....4..7...5.....8......9..6....5";

// The numbers from 0 to count - 1.
std::vector<int> shuffled(Random& random, int count);

Position position_of(const std::string& text, const std::string& geometry = "classic");
// An empty grid in which some cells have only some digits, as in "r1c1=12 r1c5=13".
Position with_cells(const std::string& marks, const std::string& geometry = "classic");
// An empty grid in which a digit has only some places in some houses, as in {"r2c1 r2c7", "r6c1 r6c7"}. Each list
// stands for the last house that holds all of it, so a line rather than a block.
Position with_places(int digit, const std::vector<std::string>& lists, const std::string& geometry = "classic");
// "r1c1=5 r2c3=1"
Candidates candidates_of(const Position& position, const std::string& names);
std::string names_of(const Position& position, const Candidates& candidates);

// The steps of these rules, each of which Z3 must prove.
std::vector<Step> proved_steps(const Position& position, const std::string& rules);
// All that they remove, as names.
std::string removed_by(const Position& position, const std::string& rules);
// Where these rules stall, unchecked.
Position fixpoint(const Position& position, const std::string& rules);

Filling random_solution(const GeometryPtr& geometry, Random& random);
// One solution, and no given to spare.
Position random_puzzle(const GeometryPtr& geometry, Random& random);
// A pencil-mark puzzle with one solution.
Position random_marks_puzzle(const GeometryPtr& geometry, Random& random);

// The same position with its digits renamed, and mirrored in the main diagonal if asked.
Position relabelled(const Position& position, const std::vector<Digit>& names, bool transpose);
Candidate relabelled(const Geometry& geometry, Candidate candidate, const std::vector<Digit>& names, bool transpose);

}  // namespace kempe::test
