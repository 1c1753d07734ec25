#include "kempe/core/canonical.hpp"

#include <algorithm>
#include <set>

#include <gmock/gmock.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "support/files.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<int> mixed_lines(Random& random, int size, int group) {
  std::vector<int> lines;
  for (const int first : shuffled(random, size / group)) {
    for (const int line : shuffled(random, group)) lines.push_back(first * group + line);
  }
  return lines;
}

Position disguised(const Position& position, Random& random) {
  const Geometry& geometry = position.geometry();
  const int size = geometry.size();
  const std::vector<int> rows = mixed_lines(random, size, geometry.blocks().rows);
  const std::vector<int> columns = mixed_lines(random, size, geometry.blocks().columns);
  const std::vector<int> names = shuffled(random, size);
  const bool transposes = geometry.blocks().rows == geometry.blocks().columns && random.below(2) == 0;
  const auto moved = [&](Cell cell, Digit digit) {
    const int row = rows[cell / size];
    const int column = columns[cell % size];
    return Candidate{transposes ? column * size + row : row * size + column, digit == kBlank ? kBlank : names[digit]};
  };
  Filling givens(geometry.cell_count());
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    const Candidate given = moved(cell, position.givens()[cell]);
    givens[given.cell] = given.digit;
  }
  Position result(position.shared_geometry(), givens);
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    if (position.is_filled(cell) && !position.is_given(cell)) result.place(moved(cell, position.filling()[cell]));
  }
  for (const auto [cell, digit] : position.deleted()) result.remove(moved(cell, digit));
  if (position.has_marks()) result.adopt_progress_as_marks();
  return result;
}

TEST(Canonical, IsOneFormForAllDisguises) {
  Random random(1);
  std::vector<Position> positions = {position_of(kExample),
                                     position_of(kExampleSolution),
                                     fixpoint(position_of(kExample), "basics"),
                                     position_of(candidate_grid(position_of(kExample))),
                                     position_of("11" + std::string(79, '.')),
                                     position_of(":0000:x:1+2.4.4....4.4..1:313::")};
  for (const int size : {4, 6, 8, 9}) positions.push_back(random_puzzle(GeometrySpec().build(size), random));
  for (const Position& position : positions) {
    const Position form = canonical_form(position);
    EXPECT_EQ(form.deleted().size(), position.deleted().size());
    EXPECT_EQ(std::ranges::count(form.filling(), kBlank), std::ranges::count(position.filling(), kBlank));
    EXPECT_TRUE(canonical_form(form) == form);
    for (int round = 0; round < 3; ++round) {
      EXPECT_EQ(position_line(canonical_form(disguised(position, random))), position_line(form));
    }
  }
}

// There are 3,072 disguises of a 4x4 puzzle, so these draws meet the least.
TEST(Canonical, IsTheLeastDisguise) {
  Random random(2);
  for (const char* cells : {"1..4.4....4.4..1", "12...3.....4.1..", "1234341221434321"}) {
    const Position position = position_of(cells);
    Filling least = position.givens();
    for (int round = 0; round < 20000; ++round) least = std::min(least, disguised(position, random).givens());
    EXPECT_EQ(canonical_form(position).givens(), least) << cells;
  }
}

TEST(Canonical, FindsTheTwoKindsOfSmallGrid) {
  Random random(3);
  const GeometryPtr geometry = GeometrySpec().build(4);
  std::set<Filling> forms;
  for (int round = 0; round < 100; ++round)
    forms.insert(canonical_form({geometry, random_solution(geometry, random)}).givens());
  EXPECT_EQ(forms.size(), 2);
}

TEST(Canonical, RefusesWhatItCannotDoExactly) {
  const auto refuses = [](const Position& position, const char* cause) {
    EXPECT_THAT([&] { return canonical_form(position); }, ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  refuses(position_of(kExample, "classic+diagonals"), "rectangular blocks");
  refuses(position_of(kExample, "latin"), "rectangular blocks");
  refuses(position_of(read_file(source_path("examples/16x16.txt"))), "up to 12x12");
  refuses(with_cells("r1c1=12"), "too few givens");
}

}  // namespace
}  // namespace kempe::test
