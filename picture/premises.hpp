#pragma once

// What truths and closed entries show by themselves, without the order in which an argument uses them.

#include <optional>
#include <vector>

#include "kempe/picture/scene.hpp"

namespace kempe {

// Those of `some` that are not among `others`, in their order.
Candidates all_but(const Candidates& some, const Candidates& others);
// Keeps the list in ascending order.
void add_once(std::vector<House>& houses, House house);
WideCells cell_set_of(const Candidates& candidates);

// The cell or house of each truth, or nothing if it is no truth of this position. The same candidates can be the truth
// of a cell and of several houses, and then the reading that is most like the others wins.
std::vector<std::optional<Truth>> read_truths(const Position& position, const std::vector<Candidates>& truths);

// Marks these constraints, but for places that the puzzle lacks, and the `unless` of closed entries.
void show_cited(const Geometry& geometry, const std::vector<int>& constraints, const std::vector<Candidates>& unless,
                Scene& scene);

// Marks their candidates, cells and houses. The scene's constraints and arrows come first, since a truth with one needs
// no more.
void show_premises(const Position& position, const std::vector<Candidates>& truths,
                   const std::vector<Candidates>& closed, Scene& scene);

// Each link joins those of its candidates that are in a truth or removed.
void show_cover_links(const Step& step, const std::vector<Candidates>& links, Scene& scene);

// Adds what makes a plain count work: the filled cells that bar a single, or the houses that cover a set or a fish.
// The scene must have the step's premises.
void show_count(const Position& position, const Step& step, Scene& scene);

}  // namespace kempe
