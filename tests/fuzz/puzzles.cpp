// Puzzles in all their formats, geometry specs, alphabets and house lists. A first line `@GEOMETRY` or `%ALPHABET`
// stands for that flag, and `!` makes the rest a house list.

#include <sstream>

#include "fuzz/harness.hpp"
#include "kempe/formats/exact/house_list.hpp"
#include "kempe/formats/puzzle_reader.hpp"
#include "kempe/formats/puzzle_writer.hpp"

namespace kempe::fuzz {
namespace {

void check_round_trip(const Position& position) {
  const auto read_back = [&] {
    const Position again = read_position(position_line(position), GeometrySpec(position.geometry().name()));
    require(again.givens() == position.givens() && position_line(again) == position_line(position),
            "a position reads back alike");
  };
  require(accepts(read_back), "a position reads back");
}

bool read_puzzles(const std::string& text, const GeometrySpec& spec, const Alphabet& alphabet) {
  std::istringstream stream(text);
  PuzzleReader reader(stream, spec, alphabet);
  bool is_whole = true;
  std::size_t entries = 0;
  while (const std::optional<PuzzleEntry> entry = reader.next()) {
    require(++entries <= text.size() + 1, "reading ends");
    require(entry->line > 0 && entry->position.has_value() == entry->error.empty(), "an entry is a puzzle or an error");
    if (entry->position && entries == 1) check_round_trip(*entry->position);
    is_whole = is_whole && entry->position;
  }
  require(entries > 0, "no text passes in silence");
  return is_whole;
}

void read_house_list(const std::string& text) {
  std::istringstream stream(text);
  const std::string name = read_houses(stream).name();
  require(accepts([&] { require(GeometrySpec(name).name() == name, "a geometry keeps its name"); }),
          "a geometry reads back");
}

bool read(const std::string& text) {
  if (text.starts_with('!')) return accepts([&] { read_house_list(text.substr(1)); });
  if (!text.starts_with('@') && !text.starts_with('%')) return read_puzzles(text, GeometrySpec(), Alphabet());
  const std::size_t end = std::min(text.find('\n'), text.size());
  GeometrySpec spec;
  Alphabet alphabet;
  const bool has_flag = accepts([&] {
    if (text.front() == '@') spec = GeometrySpec(text.substr(1, end - 1));
    if (text.front() == '%') alphabet = Alphabet(text.substr(1, end - 1));
  });
  return has_flag && read_puzzles(text.substr(end), spec, alphabet);
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace

Harness puzzles() {
  const std::string nine = "3......58.65.......9.4....15..1..7.4....7...6.......298.17...3..4.59.........2...";
  const std::string json =
      R"({"geometry": "latin", "games": [{"grid": [[1,0,0,4],[0,4,null,0],[0,0,4.0,0],["4","",0,[1]]]},)"
      "\n{\"puzzle\": \"1..4.4....4.4..1\", \"regions\": \"1112132233423444\"}]}";
  return {
      read,
      {"A title\n" + nine + " ED=7.1 # a note\r\n" + nine + "\n",
       "id,puzzle,rating\n1,\"1..4.4....4.4..1\",2.5\n",
       "[code]\n+-----+-----+\n| 1   |   4 |\n| . 4 | . . |\n|-----+-----|\n│ · · │ 4 . │\n| 4 . | . 1 |\n[/code]",
       "  1 2 3 4\nA 1 . . 4 A\nB . 4 . . B\nC . . 4 . C\nD 4 . . 1 D\n",
       "1;;;4,0;\n;4;;;\n;;4;;\n4;;;1;\n",
       "2024-12-25\n1 23 23 4\nu2 4 13 23\n23 123 4 23\n4 23 23 1\n",
       "[Puzzle]\n1..4\n.4..\n..4.\n4..1\n[State]\n12.4\n.4..\n..4.\n4..1\n[Colours]\n1,2\n",
       "1..4.4....4.4..1 AAABACBBCCDBCDDD\n\n1..4\n.4..\n..4.\n4..1\nRegions\n1112\n1322\n3342\n3444\n",
       ":0000:x:1+2.4.4....4.4..1:313 222:::marks\n",
       json,
       "grid = np.array([[1., 0., 0., 4.],\n [0., 4., nan, 0.],\n [0., 0., 4., 0.],\n [4., 0., 0., 1.]])",
       "<opensudoku>\n<game data=\"version: 3&#10;5|0|0|" + repeated("0|0|1|", 80) + "\"/>\n</opensudoku>",
       repeated("1.. 2.. 3..  4.. 5.. 6..\n", 9),
       "| | | | | | | | | |\n" + repeated("|---", 9) + "|\n" + repeated("|1| | |2| | |3| | |\n", 9),
       repeated("- - - - - - -\n" + repeated("|1--|2--|3--|\n", 2) + "|---|---|---|\n", 3),
       repeated("+-----------+\n|  1        |     2     |        3  |\n", 9),
       "1\t\t\t4\n\t4\n\t\t4\n4\t\t\t1\n",
       "note,puzzle\n\"two\nlines\"," + nine + "\nPuzzle #5," + nine,
       "\\hline\n\\textbf{1} & & & 4 \\\\ \\hline\n& 4 & & \\\\\n& & 4 & $\\cdot$ \\\\\n4 & & & 1\n",
       "~ ~ ~ 1\n1 . . 4\n. 4 . .\n. . 4 .\n4 . . 1\n",
       "<tr>\n<td>1</td><td></td>\n<td>" + nine + "</td>\n</tr>",
       "tag,puzzle\n#daily," + nine,
       "puzzle,geometry,cages\n1..4.4....4.4..1,latin,",
       R"({"grid": "1..4.4....4.4..1", "box": {"w": 2, "h": 2}, "meta": {"rules": ["classic"], "killer": false}})",
       R"({"cells": [{"position": [0, 4], "value": 5, "fixed": true, "earmarks": [1]}]})",
       ("<ksudoku><game><puzzle>\n<graph order='4' type='custom' sizeX='4' sizeY='4' sizeZ='1'><sudokugroups/>"
        "<clique>0 3 12 15</clique></graph><values>b__e_e____e_e__b</values></puzzle>\n"
        "<history><simple-event index='1' value='2'/></history></game></ksudoku>"),
       "https://www.sudokuwiki.org/SudokuX.aspx?bd=X9B030b" + repeated("ep", 79),
       "0904" + repeated("vu", 79),
       "http://127.0.0.1:8642/#v=1&puzzle=1..4.4....4.4..1&geometry=latin%2Bdiagonals&moves=",
       "order 4\n0 -1 -1 3\n" + repeated("-1 -1 -1 -1\n", 3) + "2\n1\n" + repeated("-1 -1 -1 -1\n", 4),
       "3........\n" + repeated(".........\n", 8) + "\nI017\nE02004\n",
       "3........\n" + repeated(".........\n", 8) + "\n3" + repeated(repeated(" 12", 8) + "\n45", 8) +
           repeated(" 12", 8),
       "1+2.4.4....4.4..1:313 222",
       "https://example.org/play?bd=1%2E.4.4....4.4..1#top",
       "0F" + std::string(254, '.') + "\n\n12 16 " + repeated(". ", 254),
       repeated("1234", 15) + "1...\n",
       "@jigsaw:1112132233423444+diagonals+houses:r1c1,r1c2,r2c1,r2c2\n1..4.4....4.4..1",
       "@2x3+windoku+disjoint\n1" + std::string(35, '0'),
       ".Shape~4x4.Cage~7~R1C2~R1C3.PillArrow~2~R2C1~R2C2~R3C3.LittleKiller~R1C2~5.Pair~CB~~R1C1~R1C2.~R1C1_1_2",
       ".Shape~4x6\n.NoBoxes.Jigsaw~000111000111222333222333\n.RegionSumLine~R1C3~R1C4~R1C5\n.Quad~R1C1~1~2",
       "3x2n3:abcb,0a3\n4jxk:p,l____________,l____________,10c10d10b10c",
       "c colours 3\np edge 3 2\ne 1 2\ne 2 3\nf 1 1 2\n",
       R"({"puzzle": "1...............", "constraints": [{"kind": "table", "cells": ["r1c2"], "fillings": [[2]]}]})",
       R"({"size": 3, "grid": [[{"value": 1},{},{}],[{},{},{}],[{},{},{}]], "minimum": [{"cell": "R1C1"}]})",
       ("f-puzzles.com/?load=N4IgzglgXgpiBcAWANCATgVwDYzDALgiANICXAnmAASAGRFVgPYDGA1mCKgOZoQAmCAbQGgAbgEMsGOPA"
        "CMXCCJgA7BPkwwAvsmBad2jQF1kw3af1GT+qzot67pg0ZAsIWHGiZjO04SCYw3dngBEAAlGQBhACYOMMiAZhAncUlpEAB2EEMNIA"),
       "@outline:4:###./####/.###\n1 . .\n. 2 . 4\n  . . .\n1.........\n",
       "@map:4:3:1*2,2,3*2,2\nv1=1 v2=23\n\n:0000:x:+1..:v2=3::",
       "%WORD\nw..d\n.d..\n..d.\nd..w",
       "!version 1\r\nlatin # a base\ncorners: r1c1 r1c4, R4C1 r4c4\n"}};
}

}  // namespace kempe::fuzz
