// Keys, columns and settings beside a puzzle: those that may change it are read or refused.

#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/core/text.hpp"
#include "kempe/formats/puzzle_field.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/text/plain_text.hpp"
#include "support/files.hpp"
#include "support/puzzle_texts.hpp"
#include "support/puzzles.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string with_members(const std::string& members) {
  return fmt::format(R"({{"puzzle": "{}", {}}})", kExample, members);
}

std::string refusal(const std::string& name) { return '\'' + name + "' may change the puzzle"; }

TEST(SideFields, OfJsonAreRefusedIfTheyMayChangeThePuzzle) {
  for (const auto& [name, value] : std::initializer_list<std::pair<std::string, std::string>>{
           {"cages", R"([{"cells": ["r1c2", "r1c3"], "sum": 17}])"},
           {"antiknight", "true"},
           {"isAntiKing", "1"},
           {"non_consecutive", R"("yes")"},
           {"diagonal+", "true"},
           {"x", "true"},
           {"thermometer", R"([{"lines": [["R1C1", "R1C2"]]}])"},
           {"variant", R"("slingshot")"},
           {"type", R"("Sudoku X")"},
           {"rules", R"("Normal rules apply. Cells a knight's move apart differ.")"},
           {"rules", R"({"unheard_of": true})"},
           {"geometry", R"({"extra": "corners"})"},
           {"candidates", "[[1, 2], [3]]"},
           {"deleted", R"("213 413")"},
           {"removed", R"(["r1c2=9"])"},
           {"remove", R"(["r1c2=9"])"},
           {"parts", R"(["r1c1", "r1c2"])"},
           {"cells", R"([{"row": 0, "col": 0, "cage": 3}])"},
           {"isX", "true"},
           {"isWindows", "true"},
           {"windows", "true"},
           {"boxes", "false"},
           {"constraints", R"(["row", "column"])"},
           {"extra_constraints", R"("slingshot")"},
           {"model_variant", R"("killer")"},
           {"unheard_of", R"(["r1c1", "r2c2"])"},
           {"unheard_of", "[[0, 1], [0, 2]]"},
           {"unheard_of", "[3, 12, 21]"},
           {"unheard_of", R"([{"row": 1, "col": 2}])"},
       }) {
    const std::string member = fmt::format(R"("{}": {})", name, value);
    for (const std::string& text : {with_members(member), with_members(R"("meta": {"more": {)" + member + "}}"),
                                    fmt::format(R"({{{}, "games": [{{"grid": "{}"}}]}})", member, kExample)}) {
      EXPECT_THAT(read_all(text), ElementsAre(HasSubstr(refusal(name)))) << text;
    }
  }
  EXPECT_THAT(read_all(fmt::format("[{}, {}]", with_members(R"("killer": true)"), with_members(R"("killer": false)"))),
              ElementsAre(HasSubstr(refusal("killer")), kExample));
}

TEST(SideFields, OfJsonArePassedOverIfTheyCannot) {
  for (const std::string& members : std::initializer_list<std::string>{
           R"("cages": [], "antiknight": false, "diagonal": 0, "arrows": null, "constraints": {"king": false})",
           R"("type": "classic", "variant": "Standard", "rules": "Normal sudoku rules apply.", "size": [9, 9])",
           R"("name": "Killer 5", "difficulty": "killer", "symmetry": "diagonal", "tags": ["x-wing", "hard"])",
           R"("meta": {"author": "A. King", "ranking": 3, "unique": true, "narrow": 2}, "times": [61, 75, 80])",
           R"("candidates": 213, "removed": 57, "marks": true, "hint": "r1c2=7", "note": "start at r1c2")",
           R"("steps": [{"truths": [["r1c1=3"]], "constraints": [0]}], "notes": [[1, 2], [3]])",
           R"("isX": false, "windows": false, "boxes": true, "constraints": ["row", "column", "box"], "cells": 81)",
           R"("created": [2024, 5, 1], "shape": [1, 9, 9], "digits": [1, 2, 3, 4], "meta": {"levels": [1, 2, 3]})",
           R"("constraint_checks": 1200, "solver_variant": "dlx", "plays_chess": true)",
           replaced("\"fixed\": [" + each_cell(kExample, "true,", "false,") + ']', ",]", "]"),
           replaced("\"mask\": [" + each_cell(kExample, "0,", "1,") + ']', ",]", "]"),
           "\"current\": [" + rows(with_blank(kExampleStalled, '0'), 81, "]", ","),
       }) {
    EXPECT_THAT(read_all(with_members(members)), ElementsAre(kExample)) << members;
  }
  const std::string other_mask = "\"mask\": [" + each_cell(kExample.substr(1), "1,", "0,") + "1]";
  EXPECT_THAT(read_all(with_members(other_mask)), ElementsAre(HasSubstr(refusal("mask"))));
  EXPECT_THAT(read_all(fmt::format(R"({{"puzzle": ["{0}", "{0}", "{0}"], "id": [1, 2, 3]}})", kExample)),
              ElementsAre(kExample, kExample, kExample));
}

TEST(SideFields, OfKempesOwnOutputArePassedOver) {
  for (const char* command : {"solve", "steps", "count", "rate"}) {
    const Ran ran = kempe({command, kExample, "--json"});
    EXPECT_THAT(read_all(ran.out), ElementsAre(kExample)) << command;
  }
  for (const std::vector<std::string>& arguments :
       {std::vector<std::string>{"why", "r4c8=8", kExample, "--json"},
        {"claim", "hidden", kExample, "--house", "b1", "--digits", "8", "--json"}}) {
    EXPECT_THAT(read_all(kempe(arguments).out), ElementsAre(testing::Not(HasSubstr(": ")))) << arguments[0];
  }
  const Ran diagonal = kempe({"count", kExample, "--json", "--geometry", "classic+diagonals"});
  EXPECT_EQ(read_position(diagonal.out).geometry().name(), "classic+diagonals");
}

TEST(SideFields, MayGiveTheShapeOfTheBlocks) {
  const auto geometry = [](const std::string& members) {
    return read_position(fmt::format(R"({{"grid": "1{}", {}}})", std::string(35, '.'), members)).geometry().name();
  };
  EXPECT_EQ(geometry(R"("boxWidth": 2, "boxHeight": 3)"), "3x2");
  EXPECT_EQ(geometry(R"("block": {"w": 2, "h": 3})"), "3x2");
  EXPECT_EQ(geometry(R"("box_width": 3, "box_height": 2)"), "classic");
}

TEST(SideFields, OfATableCountInEachRow) {
  for (const char* header :
       {"puzzle,Cages,type", "sudoku_string,Cages,type", "grid, Cages, type", "data,Cages,type", "cells,Cages,type"}) {
    const std::string table = fmt::format(
        "{1}\n{0},,classic\n{0},no,easy\n{0},,\n{0},r1c1+r1c2=10,\n{0},,\n{0},,windoku\n", kExample, header);
    EXPECT_THAT(read_all(table), ElementsAre(kExample, kExample, kExample, HasSubstr("5: " + refusal("Cages")),
                                             kExample, HasSubstr("7: " + refusal("type"))))
        << header;
  }
  for (const char* format : {"puzzle,candidates,marks,cell,removed\n{},213,true,r1c2,57\n", "Killer,Hard\n{},5\n",
                             "puzzle,constraint_checks,solver_variant,plays_chess\n{},1200,dlx,yes\n"}) {
    EXPECT_THAT(read_all(fmt::format(fmt::runtime(format), kExample)), ElementsAre(kExample)) << format;
  }
  EXPECT_THAT(read_all("puzzle,removed\n" + kExample + ",912 411"), ElementsAre(HasSubstr(refusal("removed"))));

  const std::string text =
      fmt::format("puzzle,geometry,thermo\n{0},classic,\n{0},classic,\n{0},latin,\n{0},,1\n", kExample);
  std::istringstream listed(text);
  std::istringstream sheet(text);
  PuzzleReader reader(listed, GeometrySpec());
  const Table table(sheet, {"puzzle"});
  const PuzzleColumn column(table, 0, GeometrySpec(), Alphabet());
  for (std::size_t row = 0; row < 3; ++row) {
    EXPECT_EQ(reader.next().value().position.value().geometry().name(), row == 2 ? "latin" : "classic");
    EXPECT_EQ(column.read(table.rows()[row]).geometry().name(), row == 2 ? "latin" : "classic");
  }
  EXPECT_THAT([&] { return column.read(table.rows()[3]); },
              testing::ThrowsMessage<InputError>(HasSubstr(refusal("thermo"))));
  EXPECT_NE(column.key(table.rows()[0]), column.key(table.rows()[3]));
}

TEST(SideFields, MayHaveAKeyOnTheLine) {
  for (const char* format :
       {"https://example.org/?p={}&diagonal=1", "{{'puzzle': '{}', 'diagonal': True}}", "{} diagonal=true"}) {
    EXPECT_THAT(read_all(fmt::format(fmt::runtime(format), kExample)), ElementsAre(HasSubstr(refusal("diagonal"))))
        << format;
  }
  EXPECT_THAT(read_all("puzzle: " + kExample + "\ncages:\n"), testing::Contains(HasSubstr(refusal("cages"))));
  for (const char* format : {"https://example.org/?p={}&diagonal=0", "Killer: {}", "Killer:\n{}",
                             "{} symmetry=diagonal", "Variant: easy\n{}", "Solved at once. Constraints: 324\n{}",
                             "variant: classic\nantiknight: false\npuzzle: {}"}) {
    EXPECT_THAT(read_all(fmt::format(fmt::runtime(format), kExample)), ElementsAre(kExample)) << format;
  }
}

TEST(SideFields, OnALineOfTheirOwnRefuseTheirParagraph) {
  const auto refused = HasSubstr("may change the puzzle");
  for (const char* format :
       {"variant: killer\npuzzle: {0}", "Variant: Killer\n# a remark\nA title\n{0}", "cages:\n{1}",
        "puzzle: {0}\nLevel: hard\nantiknight: true", "{0}\nantiknight: true", "{1}antiknight: true"}) {
    const std::string text = fmt::format(fmt::runtime(format), kExample, rows(kExample, 9, "\n"));
    EXPECT_THAT(read_all(fmt::format("{}\n\n{}", text, kExample)), ElementsAre(refused, refused, kExample)) << format;
  }
  EXPECT_THAT(read_all(fmt::format("{0}\n\nkiller: true\n{0}\n{0}\n{0}\n", kExample)),
              ElementsAre(kExample, refused, refused, refused, refused));
  EXPECT_THAT(read_all(fmt::format("{0}\n{0} killer=1\n{0}\n", kExample)), ElementsAre(kExample, refused, kExample));
}

TEST(SideFields, CountDeepInAList) {
  for (const char* field : {"variant=\"killer\"", "thermo=11,12,13", "cages=12", "cages = 12", "[b]cages[/b]=12"}) {
    EXPECT_THAT(read_all(fmt::format("{0}\n{0}\n{0}\n{0} {1}\n{0} level=12\n", kExample, field)),
                ElementsAre(kExample, kExample, kExample, HasSubstr("may change the puzzle"), kExample))
        << field;
  }
}

TEST(TableHeaders, MayHaveLineBreaksInQuotes) {
  for (const char* header : {"puzzle,\"free\nnote\",seconds", "My \"best\npuzzle,\"free\n\nnote\",\"seconds\n\""}) {
    const std::string text = fmt::format("{}\n{},\"a\",107\n", header, kExample);
    std::istringstream stream(text);
    const Table table(stream, {"puzzle"});
    ASSERT_EQ(table.rows().size(), 1) << header;
    EXPECT_EQ(table.number(table.rows()[0], table.column({"seconds"})), 107);
    EXPECT_THAT(read_all(text), ElementsAre(kExample)) << header;
  }
  std::istringstream slip(fmt::format("puzzle,\"note\n{0},a\n{0},\"b\"\n", kExample));
  EXPECT_EQ(Table(slip, {"puzzle"}).rows().size(), 2);
}

}  // namespace
}  // namespace kempe::test
