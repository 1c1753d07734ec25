#include "kempe/formats/diagram_reader.hpp"

#include <sstream>

#include <gmock/gmock.h>

#include "kempe/core/words.hpp"
#include "kempe/formats/exact/diagram_writer.hpp"
#include "kempe/formats/text/symbols.hpp"

namespace kempe {
namespace {

using testing::HasSubstr;

// The marked cells, or the error.
std::string reading(const std::string& text, const std::string& geometry = "classic") {
  try {
    const Diagram diagram = read_diagram(text, GeometrySpec(geometry));
    std::string marks;
    for (const Cell cell : diagram.cells()) {
      marks += (marks.empty() ? "" : " ") + cell_name(*diagram.geometry, cell) + '=' + symbols_of(diagram.marks[cell]);
    }
    return marks;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(DiagramReader, ReadsOneRectangleHoweverItIsPosted) {
  for (const char* text : {
           "12 . . | 12 . . | . . .\n12 . . | 123 . . | . . .\n. . . | . . . | . . .\n",
           "12 . . 12\n12 . . 123",
           "12 | 12\n12 | 123",
           "\xEF\xBB\xBF[code]12 . . | 12\r\n\r\n12 . . | 123[/CODE]\r\n",
           "Is this deadly in box 1?\nCode: Select all\n*---------*\n| *12 - - | #12 |\n| (12) - - | 12+3 |\nThanks",
           "┌────┬───┐\n│ 12 · · │ 12 │\n│ 21 · · │ 123 │\n└────┴───┘\n",
           "   c1 c2 c3   c4\nr1 12 .  .  | 12\nr2 12 .  .  | 123\n",
           "A rectangle,,,\n12,,,12,,,,,,\n12,,,123\n",
           "12\t\t\t12\n12\t\t\t123\n",
           "12.0,,,12.0,NaN\n12.0,,,123.0,\n",
           "12,NA,None,12\n12,null,,123\n",
           "12 \xB7 \xB7 12\n12 \xB7 \xB7 123\n",
           "12,0;;;12,0\n12,0;;;123,0\n",
           "\"1,2\",,,\"1, 2\"\n\"1,2\",,,\"1,2,3\"\n",
           "sep=;\nA;B;C;D;E;F;G;H;I\n12;;;12;;;;;\n12;;;123;;;;;\n",
           ",0,1,2,3,4,5,6,7,8\n0,12,,,12,,,,,\n1,12,,,123,,,,,\n",
           "ab . . | ab\nab . . | abc\n",
           "| 12 | | | 12 |\n|---|---|---|---|\n| 12 | | | 123 |\n|---|---|\n| | | | |\n|---|\n| | | | |",
       }) {
    EXPECT_EQ(reading(text), "r1c1=12 r1c4=12 r2c1=12 r2c4=123") << text;
  }
}

TEST(DiagramReader, TakesNoErrorOfASpreadsheetForAComment) {
  EXPECT_THAT(reading("#N/A,,,12\n12,,,12\n"), HasSubstr("r1c1 is 'N/A'"));
}

TEST(DiagramReader, TakesBordersForTheEdgesOfBlocks) {
  EXPECT_EQ(reading("12 12\n-----\n12 12"), "r1c1=12 r1c2=12 r4c1=12 r4c2=12");
  EXPECT_EQ(reading("12 12\n-----\n12 12", "2x3"), "r1c1=12 r1c2=12 r3c1=12 r3c2=12");
}

TEST(DiagramReader, KeepsRowsOfLettersAlone) {
  EXPECT_EQ(reading("ab ab .\n. . .\n. . .\nab ab ab"), "r1c1=12 r1c2=12 r4c1=12 r4c2=12 r4c3=12");
  EXPECT_EQ(reading("abc ab\n-----\nab ab"), "r1c1=123 r1c2=12 r4c1=12 r4c2=12");
}

TEST(DiagramReader, RefusesMarksThatAreNotNamed) {
  EXPECT_THROW(read_diagram("12 . . | 12\n12 . . | 12+"), InputError);
}

TEST(DiagramReader, PlacesMarksAmongSpacesByHowTheyLineUp) {
  EXPECT_EQ(reading("       | 36 35 56\n    45 |    35\n 12 45 | 36    56"),
            "r1c4=36 r1c5=35 r1c6=56 r2c2=45 r2c5=35 r3c1=12 r3c2=45 r3c4=36 r3c6=56");
}

TEST(DiagramReader, ReadsACharacterForEachCell) {
  EXPECT_EQ(reading("1..2.....\n2..1....."), "r1c1=1 r1c4=2 r2c1=2 r2c4=1");
  EXPECT_EQ(reading("100200000\n2--1-----"), "r1c1=1 r1c4=2 r2c1=2 r2c4=1");
  EXPECT_EQ(reading("12" + std::string(78, '.') + "3"), "r1c1=1 r1c2=2 r9c9=3");
  EXPECT_EQ(reading("12.4....." + std::string(720, '.')), "r1c1=124");
}

TEST(DiagramReader, ReadsWhatTheWriterWrites) {
  for (const auto& [spec, size] : {std::pair{"classic", 9}, {"2x3", 6}, {"latin", 9}, {"4x4", 16}}) {
    Diagram diagram = Diagram::blank(GeometrySpec(spec).build(size));
    diagram.mark({{1, 0}, {1, size - 1}, {size * size - 2, 2}});
    EXPECT_EQ(read_diagram(diagram_line(diagram), GeometrySpec(spec)).marks, diagram.marks) << spec;
    EXPECT_EQ(read_diagram(diagram_grid(diagram), GeometrySpec(spec)).marks, diagram.marks) << spec;
  }
}

TEST(DiagramReader, NamesWhatIsInDoubt) {
  EXPECT_THAT(reading("12 . . 12\n12 . 12"), HasSubstr("line 2 has 3 cells where another row has 4"));
  EXPECT_THAT(reading("12 . . 1q\n12 . . 12"), HasSubstr("r1c4 is '1q'"));
  EXPECT_THAT(reading("about 12,,,12\n12,,,12"), HasSubstr("r1c1 is 'about 12'"));
  EXPECT_THAT(reading("12.05,,,12\n12,,,12"), HasSubstr("r1c1 is '12.05'"));
  EXPECT_THAT(reading("17 . . 17\n17 . . 17", "2x3"), HasSubstr("from 1 to 6"));
  EXPECT_THAT(reading("12 . . . . . . . . 12\n12 . . . . . . . . 12"), HasSubstr("10 columns, but the grid has 9"));
  EXPECT_THAT(reading("12 . . . | 12\n12 . . . | 12"), HasSubstr("do not fit blocks of 3"));
  EXPECT_THAT(reading("12 | 12\n12 | 12", "classic+diagonals"), HasSubstr("draw it whole"));
  EXPECT_THAT(reading(". . .\n. . ."), HasSubstr("no marks"));
  EXPECT_THAT(reading("|\n|"), HasSubstr("no marks"));
  EXPECT_THAT(reading("nothing to see"), HasSubstr("no diagram"));
}

TEST(DiagramReader, GoesOnPastABadDiagram) {
  std::istringstream stream("12 . 1z\nand then\n12 | 12\n12 | 12\n");
  DiagramReader reader(stream, GeometrySpec());
  EXPECT_FALSE(reader.next().value().diagram);
  const DiagramEntry second = reader.next().value();
  EXPECT_EQ(second.line, 3);
  EXPECT_TRUE(second.diagram);
  EXPECT_FALSE(reader.next());
}

}  // namespace
}  // namespace kempe
