#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "kempe/formats/exact/marks_line.hpp"
#include "kempe/formats/exact/step_json.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "support/puzzle_texts.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// A digit in every seventh cell, unless a peer has it.
Position sprinkled(const GeometrySpec& spec) {
  const GeometryPtr geometry = spec.build(spec.size().value());
  Position position(geometry, Filling(geometry->cell_count(), kBlank));
  for (Cell cell = 0; cell < geometry->cell_count(); cell += 7)
    position.place({cell, position.candidates(cell).front()});
  return {geometry, position.filling()};
}

std::string samurai_rows(const Position& puzzle, const std::string& gap, const std::string& between, bool is_trimmed) {
  const std::string cells = position_line(puzzle);
  std::string text;
  for (int row = 0; row < 21; ++row) {
    std::string line;
    for (int column = 0; column < 21; ++column) {
      const Cell cell = puzzle.geometry().cell_at(row, column);
      line += (column > 0 ? between : "") + (cell == kNoCell ? gap : cells.substr(cell, 1));
    }
    text += line.substr(0, is_trimmed ? line.find_last_not_of(' ') + 1 : line.size()) + '\n';
  }
  return text;
}

TEST(OutlineLines, ReadASamuraiHoweverItIsDrawn) {
  const Position puzzle = sprinkled(GeometrySpec("samurai"));
  const std::string cells = position_line(puzzle);
  std::vector<std::string> texts = {cells + '\n',
                                    rows(cells, 80, "\n") + '\n',
                                    samurai_rows(puzzle, "", ",", false),
                                    "name," + cells + ",3\n",
                                    replaced(samurai_rows(puzzle, ".", "", false), "\n", "") + '\n',
                                    replaced(samurai_rows(puzzle, " ", "", false), "\n", "") + '\n',
                                    replaced(samurai_rows(puzzle, " ", " ", true), ".", "-"),
                                    digit_grid(puzzle.geometry(), puzzle.givens())};
  for (const char* gap : {" ", ".", "0"}) {
    for (const char* between : {"", " "}) {
      for (const bool is_trimmed : {false, true}) texts.push_back(samurai_rows(puzzle, gap, between, is_trimmed));
    }
  }
  for (const std::string& text : texts) {
    EXPECT_THAT(read_all(fmt::format("Samurai 12\n{0}{0}", text), "samurai"), ElementsAre(cells, cells)) << text;
  }
}

TEST(OutlineLines, NameTheFaultAndReadOn) {
  const Position puzzle = sprinkled(GeometrySpec("samurai"));
  const std::string cells = position_line(puzzle);
  const std::string drawn = samurai_rows(puzzle, ".", "", false);
  for (const auto& [text, cause] : {std::pair{cells.substr(1), "368 cells, expected 369"},
                                    {drawn.substr(0, 20 * 22) + "Next", "20 rows, expected 21"},
                                    {std::string(drawn).replace(9, 1, "5"), "row 1"},
                                    {std::string(cells).replace(9, 1, "~"), "r1c13"}}) {
    EXPECT_THAT(read_all(std::string(text).append("\n").append(cells), "samurai"),
                ElementsAre(HasSubstr(cause), cells));
  }
  EXPECT_THAT(read_all(cells), ElementsAre(HasSubstr("--geometry samurai")));
  EXPECT_THAT(read_all("v2=3\n\nv1=1 v1=2", "graph:3:3:1-2"), ElementsAre(".3.", HasSubstr("twice")));
}

TEST(OutlineLines, ReadBackProgressAndCandidates) {
  for (const char* name :
       {"samurai", "outline:4:###./####/.###", "outline:12:#####/#####", "graph:3:12:1-2,2-3", "map:4:3:1*2,2,3*2,2"}) {
    SCOPED_TRACE(name);
    const GeometrySpec spec(name);
    Position position = sprinkled(spec);
    position.place({1, position.candidates(1).front()});
    position.remove({2, position.candidates(2).front()});
    EXPECT_TRUE(read_position(position_line(position), spec) == position);
    for (const std::string& text : {candidate_grid(position), marks_line(position)}) {
      EXPECT_EQ(marks_line(read_position(text, spec)), marks_line(position)) << text;
    }
  }
}

TEST(StepJson, HoldsConstraintsAndWhatCouldForbidASwap) {
  const GeometryPtr graph = GeometrySpec("graph:3:3:1-2,2-3").build(3);
  const Step step{.closed = {{{0, 0}}, {{0, 1}, {1, 0}}},
                  .argument = {{.constraints = {0}}},
                  .constraints = {2},
                  .unless = {{}, {{2, 1}}}};
  Json json = step_json(*graph, {step});
  EXPECT_EQ(json["closed"].dump(), R"([["v1=1"],{"all":["v1=2","v2=1"],"unless":["v3=2"]}])");
  const Step again = read_step(*graph, json);
  EXPECT_EQ(std::tie(again.closed, again.unless, again.constraints, again.argument),
            std::tie(step.closed, step.unless, step.constraints, step.argument));
  EXPECT_THAT(unknown_keys(json), testing::IsEmpty());
  EXPECT_FALSE(step_json(*graph, {}).contains("constraints"));
  json["closed"][1]["unles"] = Json::array();
  EXPECT_THROW(read_step(*graph, json), InputError);
}

}  // namespace
}  // namespace kempe::test
