// The formats that state constraints: our JSON and those of other programs.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "kempe/core/constraint_kinds.hpp"
#include "kempe/formats/puzzle_formats.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"
#include "kempe/solver/engine.hpp"
#include "support/files.hpp"
#include "support/puzzle_texts.hpp"
#include "support/puzzles.hpp"
#include "support/variants.hpp"

namespace kempe::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;
using TextPairs = std::initializer_list<std::pair<std::string, std::string>>;

std::string geometry_in(const std::string& text, const std::string& chosen = "classic") {
  return read_position(text, GeometrySpec(chosen)).geometry().name();
}

std::string own_json(const std::string& constraints) {
  return fmt::format(R"({{"puzzle": "1...............", "constraints": [{}]}})", constraints);
}

std::string fpuzzles_json(const std::string& members, const std::string& first_row = "{}, {}, {}, {}") {
  return fmt::format(R"({{"size": 4, "grid": [[{0}], {1}, {1}, {1}], {2}}})", first_row, "[{}, {}, {}, {}]", members);
}

const std::string kOwnCage = R"({"kind": "cage", "cells": ["r1c2", "r1c3"], "sum": 7})";

TEST(ConstraintJson, ReadsAsOneObjectAListOrLines) {
  const std::string one = own_json(kOwnCage);
  EXPECT_EQ(geometry_in(one), "classic+cage:r1c2,r1c3:sum=7");
  EXPECT_EQ(geometry_in(R"({
    "constraints": [{"sum": 7.0, "cells": ["R1C2", "R1C3"], "kind": "Cage"}],
    "geometry": "2x2+anti-knight", "puzzle": ""
  })"),
            "2x2+anti-knight+cage:r1c2,r1c3:sum=7");
  for (const char* format : {"[{0}, {0}]", "{0}\r\n{0}\r\n", "[\n  {0},\n  {0}\n]"}) {
    EXPECT_THAT(read_all(fmt::format(fmt::runtime(format), one)), ElementsAre("1...............", "1..............."));
  }
}

TEST(ConstraintJson, TakesASizeAndKindsAlone) {
  EXPECT_EQ(geometry_in(own_json(R"("non-consecutive", )" + kOwnCage)),
            "classic+non-consecutive:+cage:r1c2,r1c3:sum=7");
  const Position six = read_position(R"({"puzzle": "", "size": 6, "constraints": "anti-king"})");
  EXPECT_EQ(six.geometry().size(), 6);
  EXPECT_EQ(read_position(R"({"puzzle": "", "size": 6.0, "constraints": "anti-king"})"), six);
  EXPECT_THAT(read_all(R"({"puzzle": "", "size": "6x6", "constraints": "anti-king"})"),
              ElementsAre(HasSubstr("'6x6'")));
  EXPECT_TRUE(six.geometry().sees(8, 15));
  EXPECT_EQ(read_position(R"({"puzzle": "", "size": 9, "geometry": "samurai"})").geometry().cell_count(), 369);
}

TEST(ConstraintNames, AreTheSetters) {
  const auto first_name = [](const std::string& text) {
    const std::string written = kempe({"convert", "-", "--to", "json"}, text).out;
    return constraint_name(read_position(written).geometry(), 0);
  };
  EXPECT_EQ(first_name(own_json(R"({"kind": "linear", "name": "Twin Sum", "cells": ["r1c2", "r2c3"], "sum": 4})")),
            "the twin sum on r1c2 and r2c3");
  EXPECT_EQ(first_name(own_json(R"({"kind": "black-dot", "cells": ["r1c1", "r1c2"], "ratio": 3})")),
            "the black dot between r1c1 and r1c2 (ratio 3)");
  EXPECT_EQ(first_name(".Entropic~R3C1~R3C2~R3C3"), "the entropic line on r3c1 and r3c2");
  EXPECT_EQ(first_name(fpuzzles_json(R"("zipperline": [{"lines": [["R1C1", "R1C2", "R1C3"]]}])")),
            "the zipper on r1c1, r1c3 and r1c2");
}

TEST(ConstraintJson, NamesWhatIsUnknown) {
  for (const auto& [constraint, cause] :
       TextPairs{{R"({"kind": "sandwich"})", "'sandwich'"},
                 {R"({"knid": "cage"})", "`knid`"},
                 {R"({"kind": "cage", "cells": ["r1c1"], "smu": 3})", "`smu`"},
                 {R"({"kind": "cage", "cels": ["r1c1"]})", "`cels`"},
                 {R"({"kind": "cage", "cells": ["r1c1"], "sum": 2.5})", "2.5"},
                 {R"({"kind": "cage", "cells": ["r1c1"], "sum": 1, "sum": 2})", "`sum` twice"},
                 {R"({"kind": "cage", "cells": ["r1c1+diagonals"]})", "not a cell"},
                 {R"({"kind": "thermo", "cells": ["r1c1", "r5c1"]})", "r5c1"},
                 {R"({"kind": "table", "cells": ["r1c1"], "fillings": [1]})", "list of lists"},
                 {R"({"kind": "odd", "cells": ["r1c1"], "name": "a+diagonals"})", "unlike 'a+diagonals'"},
                 {kOwnCage + R"(, "anti-queen")", "constraint 2"}}) {
    EXPECT_THAT(read_all(own_json(constraint)), ElementsAre(HasSubstr(cause))) << constraint;
  }
}

TEST(ConstraintJson, NeverGivesItsCellsAloneIfItIsBroken) {
  const std::string broken =
      "{\n \"puzzle\": \"4...............\",\n \"constraints\": [\n  {\"kind\": \"anti-king\"},\n ]\n";
  for (const char* end : {"}\n", ""}) {
    EXPECT_THAT(read_all(broken + end + own_json(kOwnCage)),
                ElementsAre(HasSubstr("5: the JSON is broken"), "1..............."));
  }
  EXPECT_THAT(read_all(R"({"puzzle": "1...............", "contraints": [{"kind": "anti-king"}]})"),
              ElementsAre(HasSubstr("'contraints'")));
}

TEST(ConstraintJson, LosesNothingToAChosenGeometry) {
  EXPECT_EQ(geometry_in(own_json(kOwnCage), "latin+anti-king"), "latin+anti-king+cage:r1c2,r1c3:sum=7");
  EXPECT_EQ(geometry_in(".Shape~4x4.AntiKnight", "classic+diagonals"), "classic+anti-knight+diagonals");
  EXPECT_THAT(read_all(".Shape~4x4.NoBoxes.AntiKnight", "2x2"), ElementsAre(HasSubstr("cannot also have")));
}

TEST(VariantFormats, ReadBackWhatTheyWrite) {
  int written = 0;
  for (const std::string_view kind : variant_kinds()) {
    SCOPED_TRACE(kind);
    const Position puzzle = variant_puzzle(kind, 1, 3);
    EXPECT_TRUE(read_position(format_for(puzzle_format("json"), puzzle.geometry()).write(puzzle)) == puzzle);
    for (const char* format : {"iss", "f-puzzles", "dimacs"}) {
      std::string text;
      try {
        text = puzzle_format(format).write(puzzle);
      } catch (const InputError&) {
        continue;
      }
      ++written;
      EXPECT_EQ(count_solutions(read_position(text), 9).count, std::ssize(variant_solutions(puzzle))) << text;
    }
  }
  EXPECT_GE(written, std::ssize(variant_kinds()));
}

TEST(VariantFormats, TravelThroughTheCommands) {
  const std::string killer = ".Shape~4x4.Cage~7~R1C2~R1C3.Thermo~R1C2~R1C3.~R1C1_1~R2C1_2~R3C1_3~R4C3_1~R3C4_4";
  for (const std::vector<std::string>& command : {std::vector<std::string>{"count"},
                                                  {"rate"},
                                                  {"backdoors"},
                                                  {"steps"},
                                                  {"why", "r1c2=3"},
                                                  {"convert", "--to", "json"}}) {
    std::vector<std::string> arguments = command;
    arguments.insert(arguments.end(), {killer, "--json"});
    EXPECT_EQ(geometry_in(kempe(arguments).out), geometry_in(killer)) << command.front();
  }
  EXPECT_EQ(kempe({"check", "-"}, kempe({"solve", killer, "--json"}).out).status, 0);
  const Ran wrong =
      kempe({"check", "-"},
            fmt::format(
                R"({{"puzzle": "1...............", "constraints": [{}], "solution": "1234341221434321", "steps": []}})",
                kOwnCage));
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.out, HasSubstr("the 7 cage at r1c2"));
  for (const char* format : {"line", "sdm", "dimacs"}) {
    const Ran refused = kempe({"convert", killer, "--to", format});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("cage and thermo"));
  }
  EXPECT_THAT(kempe({"convert", killer, "--canonical"}).err, HasSubstr("the canonical form"));
  EXPECT_EQ(kempe({"convert", "-", "--to", "grid"}, R"({"puzzle": "", "geometry": "samurai"})").status, 0);
}

TEST(IssText, MeansWhatItsProgramDoes) {
  for (const auto& [items, geometry] :
       TextPairs{{".Cage~0~R1C1~R2C3", "classic+cage:r1c1,r2c3"},
                 {".Cage~4~R1C1~R2C3~R1C1", "classic+cage:r1c1,r2c3+sum:r1c1,r2c3,r1c1:sum=4"},
                 {".WhiteDot~R1C2~R1C1~R2C2", "classic+white-dot:r1c2,r1c1+white-dot:r1c2,r2c2"},
                 {".GreaterThan~R2C1~R4C4~R1C1", "classic+greater-than:r2c1,r1c1"},
                 {".LittleKiller~R3C1~5", "classic+little-killer:r3c1,r4c2:sum=5"},
                 {".LittleKiller~R1C2~5", "classic+little-killer:r1c2,r2c1:sum=5"},
                 {".LittleKiller~R2C4~5", "classic+little-killer:r2c4,r1c3:sum=5"},
                 {".LittleKiller~R4C3~5", "classic+little-killer:r4c3,r3c4:sum=5"},
                 {".PillArrow~2~R1C2~R1C1~R2C3", "classic+arrow:r1c1,r1c2,r2c3:circle=2"},
                 {".Whisper~R1C1~R1C2", "classic+whisper:r1c1,r1c2:difference=5"},
                 {".Sum~0_=_2_-1~R1C1~R3C3", "classic+linear:r1c1,r3c3:sum=0:weights=2,-1"},
                 {".Diagonal~1", "classic+houses:r1c4,r2c3,r3c2,r4c1"},
                 {".Diagonal~1.Diagonal~-1", "classic+diagonals"},
                 {".NoBoxes.Jigsaw~0001021122313332", "jigsaw:1112132233424443"},
                 {".Jigsaw~0001011111111111", "classic+houses:r1c1,r1c2,r1c3,r2c1"},
                 {".Zipper~R1C1~R1C2~R1C3", "classic+linear:r1c1,r1c3,r1c2:sum=0:weights=1,1,-1:name=zipper"},
                 {".Pair~CB~_name~R1C1~R1C2", "classic+table:r1c1,r1c2:fillings=1,2;2,3"}}) {
    EXPECT_EQ(geometry_in(".Shape~4x4" + items), geometry) << items;
  }
  const Position marks = read_position("https://example.org/?q=.Shape%7E12x12.~RaCc_11~R1C1_2_3_4~R1C1_3_4_5");
  EXPECT_EQ(marks.givens()[9 * 12 + 11], 10);
  EXPECT_EQ(marks.starting_marks(0), DigitSet::of({2, 3}));
  EXPECT_EQ(geometry_in("see x.org/?q=.Shape~4x4.Pair~CB~_it's(a)~R1C1~R1C2.AntiKing"),
            "classic+anti-king+table:r1c1,r1c2:fillings=1,2;2,3");
  EXPECT_EQ(count_solutions(read_position(".Shape~2x3.~R1C1_1~R1C2_2"), 9).count, 2);
}

TEST(IssText, IsOnePuzzleALineUnlessItIsSpreadOut) {
  const std::string line = ".Shape~4x4.X~R1C1~R1C2";
  EXPECT_THAT(read_all(fmt::format("Title\n{0}\n{0} name\n\nfirst,{0},9", line)), SizeIs(3));
  for (const char* text :
       {".Shape~4x4\n\n.X~R1C1~R1C2\n", "name (.Shape~4x4 .X~R1C1~R1C2) 1234341221434321", ".Shape~4x4.X~R1C1\n  ~R1C2",
        ".Shape~4x4 .X~R1C1~R1C2", "# a\n.X~R1C1~R1C2\n# b\n.Shape~4x4", R"({"text": ".Shape~4x4\n.X~R1C1~R1C2"})"}) {
    EXPECT_EQ(geometry_in(text), geometry_in(line)) << text;
  }
}

TEST(VariantFormats, RefuseByNameWhatTheyCannotState) {
  for (const auto& [text, cause] :
       TextPairs{{".Sandwich~R1,1~10.Cage~3~R1C1~R1C2.Or.End", "Sandwich, Or"},
                 {"name .Cage~3~R1C1~R1C2.Skyscraper~C1,1~3", "Skyscraper"},
                 {"a,.Skyscraper~R1C1,1234341221434321", "Skyscraper"},
                 {".Shape~9x9~0-8.~R1C1_0", "Shape~9x9~0-8"},
                 {".Thermo~R1C1~RaC1", "'RaC1'"},
                 {".X~R1C1~R3C3", "share a side"},
                 {fpuzzles_json(R"("sandwichsum": [{"cell": "R0C1", "value": "5"}], "newrule": true)"),
                  "sandwichsum, newrule"},
                 {fpuzzles_json(R"("negative": ["quadruple"])"), "quadruple"},
                 {fpuzzles_json(R"("killercage": [{"cells": ["R1C1"], "value": "<5"}])"), "killercage: '<5'"},
                 {"https://www.f-puzzles.com/?load=N4IgzglgXgpiBcAWANCATgVwDYzDALgi", "cut short"},
                 {"https://sudokupad.app/sclN4Igzglg", "SudokuPad"},
                 {"3x2n3:abba,0b", "Map: its borders tell of 5 sides, expected 7"},
                 {"2x2:1a2l", "Solo: 15 cells"},
                 {"p edge 3 3\ne 1 2\n", "header says 3"},
                 {"p edge 3 1\ne 1 4\n", "2: in the DIMACS graph: a vertex must be 1 to 3"},
                 {"p edge 3 1\ne 2 2\n", "itself"},
                 {"p edge 3 1\ne 1 2\nn 1 7\n", "3: "}}) {
    EXPECT_THAT(read_all(text), ElementsAre(HasSubstr(cause))) << text;
  }
}

TEST(VariantFormats, DropNothingThatStandsBesideThem) {
  const std::string cells = "1" + std::string(80, '.');
  for (const auto& [text, cause] :
       TextPairs{{".Shape~4x4\n.Cage~3~R1C1~R1C2\n.GlobalEntropy", "GlobalEntropy"},
                 {".AntiTaxicab\n.Cage~3~R1C1~R1C2", "AntiTaxicab"},
                 {".Cage~3~R1C1~R1C2 .GlobalEntropy", "GlobalEntropy"},
                 {cells + " .Sandwich~10~R1", "Sandwich"},
                 {cells + " .Cage~5~R1C1~R1C2", "givens"},
                 {R"({"puzzle": ")" + cells + R"(", "iss": ".Cage~5~R1C1~R1C2"})", "givens"},
                 {fpuzzles_json(R"("arrow": [{"cells": ["R1C1"], "lines": [["R1C2", "R1C3"]]}])"), "circle"}}) {
    EXPECT_THAT(read_all(text), ElementsAre(HasSubstr(cause))) << text;
  }
  EXPECT_EQ(geometry_in(".Shape~4x4\n// a remark\n.Cage~3~R1C1~R1C2"), geometry_in(".Shape~4x4.Cage~3~R1C1~R1C2"));
  EXPECT_EQ(read_position("p edge 3 1\ne 1 2\n% a remark\nf 1 1").givens()[0], 0);
  for (const char* value : {"rules: anti-knight", "7"}) {
    const std::string cage = fmt::format(R"("cage": [{{"cells": ["R1C1"], "value": "{}"}}])", value);
    EXPECT_THAT(kempe({"count", "-"}, fpuzzles_json(cage)).err, HasSubstr(value));
  }
}

TEST(Fpuzzles, MeansWhatItsSolverDoes) {
  for (const auto& [members, geometry] : TextPairs{
           {R"("text": [{"cells": ["R1C1"], "value": "5"}], "antiking": false, "xsum": [])", "classic"},
           {R"("minimum": [{"cell": "R1C1"}, {"cell": "R1C2"}])",
            "classic+greater-than:r2c1,r1c1+greater-than:r1c3,r1c2+greater-than:r2c2,r1c2"},
           {R"("clone": [{"cells": ["R1C1"], "cloneCells": ["R3C3"]}])", "classic+palindrome:r1c1,r3c3"},
           {R"("arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R2C2"], ["R1C1", "R2C1", "R3C1"]]}])",
            "classic+arrow:r1c1,r2c2+arrow:r1c1,r2c1,r3c1"},
           {R"("littlekillersum": [{"cell": "R0C3", "direction": "DL", "value": "5"}])",
            "classic+little-killer:r1c2,r2c1:sum=5"},
           {R"("whispers": [{"lines": [["R1C1", "R1C2"]]}])", "classic+whisper:r1c1,r1c2:difference=2"},
           {R"("nonconsecutive": true)", "classic+non-consecutive:"},
           {R"("nonconsecutive": true, "negative": ["ratio"], "ratio": [{"cells": ["R1C1", "R1C2"], "value": "3"}])",
            "classic+black-dot:r1c1,r1c2:ratio=3+negative-white:+negative-black::ratio=3"}}) {
    EXPECT_EQ(geometry_in(fpuzzles_json(members)), geometry) << members;
  }
  const Position played = read_position(
      fpuzzles_json(R"("title": "")", R"({"value": 1, "given": true}, {"value": 2}, {"centerPencilMarks": [3]}, {})"));
  EXPECT_EQ(position_line(played), ":0000:x:1+2..............:::");
}

TEST(Fpuzzles, LinksWarnOfRulesInProse) {
  const std::string packed =
      "N4IgzglgXgpiBcAWANCATgVwDYzDALgiANICXAnmAASAGRFVgPYDGA1mCKgOZoQAmCAbQGgAbgEMsGOPACMXCCJgA7BPkwwAvsmBad2jQF1kw3af"
      "1GT"
      "+qzot67pg0ZAsIWHGiZjO04SCYw3dngBEAAlGQBhACYOMMiAZhAncUlpEAB2EEMNIA";
  for (const char* start :
       {"https://www.f-puzzles.com/?load=", "https://sudokupad.app/fpuzzles", "sudokupad.app/fpuz", ""}) {
    const PuzzleEntry entry = read_entry(start + packed, GeometrySpec(), Alphabet());
    EXPECT_EQ(entry.position->geometry().name(), "classic+cage:r1c2,r1c3:sum=7");
    EXPECT_THAT(entry.warning, HasSubstr("Kéys ≠ locks"));
  }
  EXPECT_THAT(kempe({"count", packed}).err, HasSubstr("rules in prose"));
  EXPECT_EQ(read_entry(fpuzzles_json(R"("ruleset": "")"), GeometrySpec(), Alphabet()).warning, "");
}

TEST(Fpuzzles, WarnsOfALineThatIsOnlyDrawn) {
  const std::string drawn = R"("line": [{"lines": [["R1C1", "R1C2"]], "fromConstraint": "Whispers"}])";
  const auto warning = [](const std::string& members) {
    return read_entry(fpuzzles_json(members), GeometrySpec(), Alphabet()).warning;
  };
  EXPECT_THAT(warning(drawn), HasSubstr("Whispers"));
  EXPECT_EQ(warning(drawn + R"(, "whispers": [{"lines": [["R1C1", "R1C2"]]}])"), "");
}

TEST(GameIds, HaveFieldsThatAreNoGrids) {
  // The borders have 16 symbols, with what would be blanks.
  const std::string killer = "2x2k:p,aaa__baa__a__a__,3a8a4_6c9_6c4a";
  EXPECT_THAT(kempe({"count", killer}).out, HasSubstr(" 1 solution"));
  EXPECT_THAT(kempe({"count", killer + ",12.............."}).err, HasSubstr("beside a variant"));
  EXPECT_THAT(read_all("10x10n5:easy," + std::string(kExample)), ElementsAre(kExample));
}

TEST(GameIds, OfMapAndSoloAreRead) {
  // The squares are 1 1 2 above 3 3 2.
  const Position map = read_position("3x2n3:abcb,0a3");
  EXPECT_EQ(map.geometry().name(), "map:4:3:1*2,2,3*2,2");
  EXPECT_EQ(position_line(map), "1.4");
  EXPECT_THAT(read_all("a,3x2n3:abcb,0a3,easy\nhttps://example.org/map.html#3x2n3%3Aabcb%2C0a3"),
              ElementsAre("1.4", "1.4"));
  EXPECT_THAT(read_all("3x2n3:abcb\t0a3\n\"3x2n3:abcb\", \"0a3\""), ElementsAre("1.4", "1.4"));
  EXPECT_THAT(read_all("2x2:a1b2c3d4_1a"), ElementsAre(".1..2...3....41."));
  EXPECT_EQ(geometry_in("3x2x:zj"), "3x2+diagonals");
  EXPECT_EQ(geometry_in("4j:p,l____________"), "jigsaw:1111222233334444");
  EXPECT_THAT(geometry_in("2x2k:p,l____________,10c10d10b10c"), HasSubstr("+cage:r3c1,r3c2,r3c3,r3c4:sum=10+"));
}

TEST(DimacsGraph, HasFourColoursUnlessToldOtherwise) {
  const std::string graph = "c a triangle\r\np edge 3 3\r\ne 1 2\r\ne 3 2\r\n\r\ne 1 3\r\nf 1 2\r\n";
  EXPECT_EQ(geometry_in(graph), "graph:4:3:1-2,1-3,2-3");
  EXPECT_EQ(geometry_in("c colours 3 (the fewest)\n" + graph), "graph:3:3:1-2,1-3,2-3");
  EXPECT_EQ(geometry_in("c colours 3 fail, 4 suffice\n" + graph), geometry_in(graph));
  EXPECT_THAT(read_all(graph + graph), ElementsAre("2..", "2.."));
  EXPECT_THAT(kempe({"count", "-", "--colours", "5", "--limit", "99"}, graph).out, HasSubstr(" 12 solutions"));
}

}  // namespace
}  // namespace kempe::test
