#include "kempe/formats/exact/dimacs_graph.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "kempe/core/geometry_spec.hpp"
#include "kempe/core/outlines.hpp"
#include "kempe/core/sort_unique.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"
#include "kempe/formats/exact/library_line.hpp"
#include "kempe/formats/exact/variant_grid.hpp"
#include "kempe/formats/text/plain_text.hpp"

namespace kempe {
namespace {

using DimacsWords = std::vector<std::string>;

// None beyond the end, and an empty line counts as a comment, as one after % or # does.
DimacsWords dimacs_words(const Line* line) {
  if (line == nullptr) return {};
  const std::string plain = lower_case(plain_text(line->text));
  const std::vector<std::string_view> words = tokens(plain, " \t,;:\"");
  const bool is_remark = words.empty() || words[0].starts_with('%') || words[0].starts_with('#');
  return is_remark ? DimacsWords{"c"} : DimacsWords(words.begin(), words.end());
}

bool is_dimacs_comment(const DimacsWords& words) {
  return !words.empty() && words[0][0] == 'c' && (words[0].size() == 1 || words[0][1] < '0' || words[0][1] == '=');
}

bool is_dimacs_header(const DimacsWords& words) {
  return words.size() > 1 && words[0] == "p" && (words[1].starts_with("edge") || words[1] == "col");
}

class DimacsGraph {
 public:
  explicit DimacsGraph(std::optional<int> colours) : chosen_(colours) {}

  void read(const DimacsWords& words) {
    if (is_dimacs_comment(words)) {
      const bool has_three = words.size() == 3 || (words.size() > 3 && words[3].starts_with('('));
      const bool names_colours = has_three && (words[1] == "colours" || words[1] == "colors");
      if (names_colours && parse_int(words[2])) stated_ = number(words[2], "the colours", kMinColours, kMaxSize);
    } else if (words[0] == "p" && words.size() == 4) {
      vertices_ = number(words[2], "the vertices", 1, kMaxCells);
      promised_ = number(words[3], "the edges", 0, kMaxCells * kMaxCells);
    } else if (words[0] == "e" && words.size() == 3) {
      edges_.emplace_back(std::minmax({vertex(words[1]), vertex(words[2])}));
      if (edges_.back().first == edges_.back().second) throw InputError("an edge joins a vertex to itself");
    } else if (words[0] == "f" && words.size() > 2) {
      DigitSet listed;
      for (const std::string& word : std::span(words).subspan(2))
        listed.insert(number(word, "a colour", 1, kMaxSize) - 1);
      lists_.try_emplace(vertex(words[1]), listed).first->second &= listed;
    } else {
      throw InputError("expected `p edge VERTICES EDGES`, `e VERTEX VERTEX`, `f VERTEX COLOUR...` or a comment");
    }
  }

  // Files differ on whether an edge is listed, and counted, once or twice.
  EmbeddedPuzzle puzzle() && {
    const auto listed = std::ssize(edges_);
    sort_unique(edges_);
    const bool is_count = listed == promised_ || std::ssize(edges_) == promised_ || 2 * std::ssize(edges_) == promised_;
    const std::string doubt =
        is_count ? "" : fmt::format("the graph has {}, and its header says {}", count_of(listed, "edge"), promised_);
    if (!is_count && listed < promised_) throw InputError(doubt);
    const int colours = chosen_.value_or(stated_);
    const GeometryPtr geometry = GeometrySpec(graph_name(colours, vertices_, edges_)).build(colours);
    std::vector<DigitSet> marks(vertices_, geometry->digits());
    for (const auto& [cell, own] : lists_) {
      if (!own.within(marks[cell]))
        throw InputError(fmt::format("v{} has a colour above {}; --colours gives more", cell + 1, colours));
      marks[cell] = own;
    }
    Position position = Position::from_marks(geometry, marks);
    if (std::ranges::all_of(lists_, [](const auto& list) { return list.second.size() == 1; })) {
      position = Position(geometry, Filling(position.givens()));
    }
    return {.text = library_line(position), .geometry = geometry->name(), .warning = doubt, .is_exact = true};
  }

 private:
  static int number(std::string_view word, std::string_view what, int least, int most) {
    const std::optional<int> value = parse_int(word);
    if (value && *value >= least && *value <= most) return *value;
    throw InputError(fmt::format("{} must be {} to {}, not '{}'", what, least, most, excerpt(word)));
  }
  Cell vertex(std::string_view word) const { return number(word, "a vertex", 1, vertices_) - 1; }

  std::optional<int> chosen_;
  int stated_ = 4;
  int vertices_ = 0;
  int promised_ = 0;
  std::vector<std::pair<Cell, Cell>> edges_;
  std::map<Cell, DigitSet> lists_;
};

}  // namespace

std::optional<Document> read_dimacs_graph(const LinesAhead& lines, std::optional<int> colours) {
  constexpr std::size_t kMostComments = 1000;
  const std::string_view first = trim(lines(0)->text);
  const std::size_t start = first.find_first_not_of("\"> ");
  if (start == std::string_view::npos || std::string_view("cpCP").find(first[start]) == std::string_view::npos)
    return std::nullopt;
  std::size_t header = 0;
  while (header < kMostComments && is_dimacs_comment(dimacs_words(lines(header)))) ++header;
  if (!is_dimacs_header(dimacs_words(lines(header)))) return std::nullopt;

  // Comments right above another header are that graph's.
  Document document{.lines = header + 1};
  for (std::size_t ahead = document.lines;; ++ahead) {
    const DimacsWords words = dimacs_words(lines(ahead));
    if (is_dimacs_header(words)) break;
    if (is_dimacs_comment(words)) continue;
    const bool has_ended = words.empty() || words[0].size() > 1 || words[0][0] < 'a';
    document.lines = has_ended ? ahead : ahead + 1;
    if (has_ended) break;
  }
  long number = 0;
  document.puzzles = {read_variant("the DIMACS graph", 0, [&] {
    DimacsGraph graph(colours);
    for (std::size_t ahead = 0; ahead < document.lines; ++ahead) {
      number = lines(ahead)->number;
      graph.read(dimacs_words(lines(ahead)));
    }
    number = lines(header)->number;
    return std::move(graph).puzzle();
  })};
  document.puzzles.front().line = number;
  return document;
}

std::string dimacs_graph_text(const Position& position) {
  const Geometry& geometry = position.geometry();
  if (geometry.has_relations()) require_plain(geometry, "a DIMACS graph");
  std::string edges;
  std::string lists;
  long count = 0;
  for (Cell cell = 0; cell < geometry.cell_count(); ++cell) {
    for (const Cell peer : geometry.peers(cell)) {
      if (peer < cell) continue;
      edges += fmt::format("e {} {}\n", cell + 1, peer + 1);
      ++count;
    }
    const DigitSet marks = position.starting_marks(cell);
    if (marks == geometry.digits()) continue;
    // Two lists with nothing in common leave no colour.
    lists += marks.any() ? fmt::format("f {}", cell + 1) : fmt::format("f {0} 1\nf {0} 2", cell + 1);
    for (const Digit digit : marks) lists += fmt::format(" {}", digit + 1);
    lists += '\n';
  }
  return fmt::format("c colours {}\np edge {} {}\n{}{}", geometry.size(), geometry.cell_count(), count, edges, lists);
}

}  // namespace kempe
