#include "kempe/rules/engines/chain_argument.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"
#include "kempe/rules/engines/candidate_words.hpp"
#include "kempe/rules/engines/lemmas.hpp"
#include "kempe/rules/engines/net_argument.hpp"

namespace kempe {
namespace {

std::vector<Cell> cells_of_link(const StrongLink& link) {
  std::vector<Cell> cells(link.truths.size());
  std::ranges::transform(link.truths, cells.begin(), &Truth::index);
  return cells;
}

// r1c23 and r45c6 where single figures allow it, else a list.
std::string eureka_cells(const Geometry& geometry, const std::vector<Cell>& cells) {
  std::string rows;
  std::string columns;
  std::string names;
  for (const Cell cell : cells) {
    names += (names.empty() ? "" : ",") + cell_name(geometry, cell);
    if (geometry.is_graph()) continue;
    const auto row = static_cast<char>('1' + geometry.row_of(cell));
    const auto column = static_cast<char>('1' + geometry.column_of(cell));
    if (rows.find(row) == std::string::npos) rows += row;
    if (columns.find(column) == std::string::npos) columns += column;
  }
  return geometry.is_square() && geometry.size() <= 9 && (rows.size() == 1 || columns.size() == 1)
             ? 'r' + rows + 'c' + columns
             : names;
}

std::string eureka_link(const Geometry& geometry, const StrongLink& link) {
  if (link.kind == LinkKind::kCell || link.kind == LinkKind::kSet) {
    return fmt::format("({}={}){}", link.from.digit + 1, link.to.digit + 1,
                       eureka_cells(geometry, cells_of_link(link)));
  }
  return node_eureka(geometry, link.from) + (link.kind == LinkKind::kLemma ? "==" : "=") +
         node_eureka(geometry, link.to);
}

Candidates either(const ChainNode& one, const ChainNode& other) {
  Candidates both = one.candidates();
  for (const Cell cell : other.cells) both.push_back({cell, other.digit});
  sort_unique(both);
  return both;
}

bool is_pattern(const StrongLink& link) { return link.kind == LinkKind::kSet || link.kind == LinkKind::kLemma; }

// " through a tridagon", or nothing for a chain without a lemma.
std::string through_words(const Chain& chain) {
  std::vector<std::string> names;
  for (const StrongLink& link : chain) {
    if (!link.lemma) continue;
    // Two patterns may have one name, but a constraint's name is its own.
    const std::string name = lemma_with_article(*link.lemma);
    if (link.lemma->constraints.empty() || std::ranges::count(names, name) == 0) names.push_back(name);
  }
  return names.empty() ? "" : " through " + join_words(names);
}

class ChainWriter {
 public:
  ChainWriter(const Position& position, Explanation& explanation)
      : position_(position),
        geometry_(position.geometry()),
        explanation_(explanation),
        lemmas_(position, explanation) {}

  void state_patterns(const Chain& chain) {
    for (const StrongLink& link : chain) {
      if (is_pattern(link)) pattern_line(link);
    }
  }

  // For each link, the line that says that the start of the chain or the end of this link holds.
  std::vector<int> follow(const Chain& chain) {
    const ChainNode& start = chain.front().from;
    std::vector<int> lines;
    std::string words = "if " + fails(start) + ", then ";
    for (const StrongLink& link : chain) {
      if (lines.empty() && is_pattern(link)) {
        lines.push_back(pattern_line(link));
        words += holds(link.to) + ". Then ";
        continue;
      }
      Inference line{.then = either(start, link.to)};
      if (!lines.empty()) {
        line.uses = {lines.back()};
        words += fails(link.from) + ", so ";
      }
      line.text = std::exchange(words, "then ") + holds(link.to);
      if (is_pattern(link)) {
        line.uses.push_back(pattern_line(link));
        if (link.lemma) line.text += fmt::format(" (the {})", link.lemma->name);
      } else {
        line.truths = link.truths;
        const Truth truth = link.truths.front();
        line.text += " (" + (truth.is_cell() ? "its last candidate" : house_name(geometry_, truth.index)) + ')';
      }
      lines.push_back(explanation_.add(std::move(line)));
    }
    return lines;
  }

  void conclude(const Chain& chain, int line) {
    const ChainNode& first = chain.front().from;
    const ChainNode& last = chain.back().to;
    explanation_.lines[line].text +=
        first == last ? ". So " + holds(first) + " either way" : ". So " + holds(first) + ", or " + holds(last);
  }

  void add_open(const Chain& chain) { conclude(chain, follow(chain).back()); }

  void add_loop(const Chain& chain) {
    const std::vector<int> forwards = follow(chain);
    conclude(chain, forwards.back());
    std::vector<int> backwards = follow(reversed(chain));
    std::ranges::reverse(backwards);
    const std::string ends =
        fmt::format("the loop's ends {} and {} cannot both hold", node_eureka(geometry_, chain.front().from),
                    node_eureka(geometry_, chain.back().to));
    for (std::size_t i = 0; i < chain.size(); ++i) {
      const StrongLink& link = chain[i];
      if (i > 0) {
        explanation_.add({.then = either(chain[i - 1].to, link.from),
                          .uses = {forwards[i - 1], backwards[i]},
                          .text = fmt::format("{}. So {}, or {}", ends, holds(chain[i - 1].to), holds(link.from))});
      }
      if (link.kind != LinkKind::kSet) continue;
      std::vector<int> neighbours;
      if (i > 0) neighbours.push_back(forwards[i - 1]);
      if (i + 1 < chain.size()) neighbours.push_back(backwards[i + 1]);
      add_kept_digits(link, neighbours, ends);
    }
  }

 private:
  std::string holds(const ChainNode& node) const { return one_holds_words(geometry_, node.candidates()); }
  std::string fails(const ChainNode& node) const {
    return fmt::format("{} {} not {}", cell_list(geometry_, node.cells), node.cells.size() == 1 ? "is" : "are",
                       node.digit + 1);
  }

  // The line that states a set or a lemma, which is added when it is first asked for.
  int pattern_line(const StrongLink& link) {
    if (link.lemma) return lemmas_.state(*link.lemma);
    Inference line{.then = either(link.from, link.to), .truths = link.truths};
    for (const int stated : sets_) {
      const Inference& known = explanation_.lines[stated];
      if (known.then == line.then && known.truths == line.truths) return stated;
    }
    line.text = fmt::format("{}. So {}, or {}", set_words(link), holds(link.from), holds(link.to));
    return sets_.emplace_back(explanation_.add(std::move(line)));
  }

  std::string set_words(const StrongLink& set) const {
    DigitSet digits;
    for (const Truth cell : set.truths) digits |= position_.candidates(cell.index);
    return fmt::format("{} hold all but one of {}", cell_list(geometry_, cells_of_link(set)), digit_list(digits));
  }

  void add_kept_digits(const StrongLink& set, const std::vector<int>& neighbours, const std::string& ends) {
    for (const Digit digit : geometry_.digits().without(set.from.digit).without(set.to.digit)) {
      const ChainNode kept = node_in_set(position_, set, digit);
      if (kept.cells.empty()) continue;
      explanation_.add({.then = kept.candidates(),
                        .truths = set.truths,
                        .uses = neighbours,
                        .text = fmt::format("{}. So {}, and lack {} or {}. So {}", ends, set_words(set),
                                            set.from.digit + 1, set.to.digit + 1, holds(kept))});
    }
  }

  const Position& position_;
  const Geometry& geometry_;
  Explanation& explanation_;
  NetWriter lemmas_;       // states each once
  std::vector<int> sets_;  // the lines that state one
};

}  // namespace

std::string node_eureka(const Geometry& geometry, const ChainNode& node) {
  return fmt::format("({}){}", node.digit + 1, eureka_cells(geometry, node.cells));
}

std::string chain_eureka(const Geometry& geometry, const Chain& chain) {
  std::string notation;
  for (const StrongLink& link : chain) notation += (notation.empty() ? "" : " - ") + eureka_link(geometry, link);
  return notation;
}

Explanation explain_chain(const Position& position, const Chain& chain, ChainForm form) {
  const bool is_loop = form == ChainForm::kLoop;
  Explanation explanation{fmt::format("a {} of {}{}", is_loop ? "loop" : "chain", count_of(std::ssize(chain), "link"),
                                      through_words(chain)),
                          chain_eureka(position.geometry(), chain) + (is_loop ? " - loop" : "")};
  ChainWriter writer(position, explanation);
  writer.state_patterns(chain);
  if (is_loop) {
    writer.add_loop(chain);
  } else {
    writer.add_open(chain);
    for (const Chain& other : with_other_ends(position, chain)) writer.add_open(other);
  }
  return explanation;
}

}  // namespace kempe
