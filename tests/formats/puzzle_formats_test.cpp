#include "kempe/formats/puzzle_formats.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/formats/exact/region_labels.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "support/files.hpp"
#include "support/puzzle_texts.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using Holds = PuzzleFormat::Holds;

std::vector<Position> positions() {
  Random random(1);
  std::vector<Position> all;
  for (const auto& [spec, size] :
       {std::pair{"classic", 4}, {"classic", 6}, {"classic", 8}, {"classic", 9}, {"jigsaw:1122112233443344", 4}}) {
    all.push_back(random_puzzle(GeometrySpec(spec).build(size), random));
    all.push_back(random_marks_puzzle(GeometrySpec(spec).build(size), random));
  }
  all.push_back(fixpoint(position_of(kExample), "basics"));
  all.push_back(position_of(kExampleSolution));
  all.push_back(position_of(std::string(81, '.')));
  for (const char* name : {"examples/16x16.txt", "examples/25x25.txt"}) {
    all.push_back(position_of(read_file(source_path(name))));
  }
  return all;
}

void expect_kept(Holds holds, const Position& position, const Position& again) {
  EXPECT_EQ(regions_of(again.geometry()), regions_of(position.geometry()));
  if (holds == Holds::kAll) {
    EXPECT_TRUE(again == position);
  } else if (holds == Holds::kCandidates) {
    // A cell that is down to one mark becomes a given, and clears its peers.
    std::vector<DigitSet> marks;
    marks.reserve(position.givens().size());
    for (Cell cell = 0; cell < position.geometry().cell_count(); ++cell) marks.push_back(position.candidates(cell));
    const Position expected = Position::from_marks(position.shared_geometry(), marks);
    EXPECT_EQ(again.givens(), expected.givens());
    EXPECT_EQ(again.deleted(), expected.deleted());
  } else {
    EXPECT_EQ(again.givens(), holds == Holds::kDigits ? position.filling() : position.givens());
    EXPECT_EQ(again.filling(), holds == Holds::kGivens ? position.givens() : position.filling());
  }
}

TEST(PuzzleFormats, KeepWhatTheyCanHoldAndNameWhatTheyLose) {
  for (const Position& position : positions()) {
    for (const PuzzleFormat& format : puzzle_formats()) {
      if (format.states_geometry) continue;
      const bool is_nine_only = format.name == "opensudoku" || format.name == "link";
      if ((is_nine_only && position.geometry().size() != 9) ||
          (format.regions == PuzzleFormat::Regions::kNowhere && !regions_of(position.geometry()).empty())) {
        EXPECT_THROW(with_own_regions(format, position), InputError);
        continue;
      }
      const std::string text = with_own_regions(format, position);
      SCOPED_TRACE(fmt::format("{}\n{}", format.name, text));
      const std::vector<std::string> twice =
          read_all(fmt::format("{0}{1}{2}{1}{3}", format.head, text, format.is_drawn ? "\n" : "", format.foot));
      EXPECT_THAT(twice, testing::ElementsAre(twice.front(), testing::Not(testing::HasSubstr(": "))));
      EXPECT_EQ(twice.front(), twice.back());
      if (twice.front().find(": ") != std::string::npos) continue;
      const Position again = read_position(text);
      expect_kept(format.holds, position, again);
      if (format.holds != Holds::kCandidates) {
        const bool is_kept = again.givens() == position.givens() && again.filling() == position.filling() &&
                             again.deleted() == position.deleted();
        EXPECT_EQ(loss_in(format, position).empty(), is_kept);
      }
    }
  }
}

TEST(PuzzleFormats, NeverDropHousesInSilence) {
  const std::string warning = "does not hold the houses";
  const std::string twice = kExample + '\n' + kExample;
  const std::string record = fmt::format(R"({{"puzzle": "{}", "geometry": "classic+diagonals"}})", kExample);
  for (const PuzzleFormat& format : puzzle_formats()) {
    if (format.states_geometry) continue;
    const std::string name(format.name);
    const bool is_refused = name == "link" || name == "opensudoku";
    const Ran chosen = kempe({"convert", "-", "--to", name, "--geometry", "classic+windoku"}, twice);
    const Ran own = kempe({"convert", "-", "--to", name}, record);
    for (const Ran& ran : {chosen, own}) {
      EXPECT_EQ(ran.status, is_refused ? 2 : 0) << name;
      EXPECT_THAT(ran.err, testing::HasSubstr(is_refused ? "only classic puzzles" : warning)) << name;
    }
    EXPECT_EQ(lines_of(chosen.err).size(), is_refused ? 2 : 1) << name;
    EXPECT_THAT(own.err, testing::HasSubstr("classic+diagonals")) << name;
    EXPECT_EQ(kempe({"convert", kExample, "--to", name, "--geometry", "3x3"}).err, "") << name;
  }
  EXPECT_EQ(kempe({"convert", "1..4.4....4.4..1 1112132233423444", "--to", "line"}).err, "");
  EXPECT_THAT(kempe({"convert", std::string(36, '.'), "--to", "line", "--geometry", "3x2"}).err,
              testing::HasSubstr(warning));
}

}  // namespace
}  // namespace kempe::test
