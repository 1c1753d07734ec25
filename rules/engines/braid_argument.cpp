#include "kempe/rules/engines/braid_argument.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/words.hpp"
#include "kempe/rules/engines/lemmas.hpp"
#include "kempe/rules/engines/net_argument.hpp"

namespace kempe {
namespace {

// Berthier writes a link as its truth and, in braces, its left candidate and what stays: r1c2{n3 n5}, c2n5{r1 r789},
// b7n3{r7c2 .}. A lemma is OR with the number of its escapes, and double braces.
class BerthierNotation {
 public:
  explicit BerthierNotation(const Network& network) : network_(network), geometry_(network.geometry()) {}

  std::string of(const Braid& braid, const std::string& name) const {
    if (!braid.stem) return fmt::format("{}[{}]: {}", name, braid.length(), chain(braid.branches.front().links));
    std::vector<std::string> branches;
    for (const int escape : network_.members(*braid.stem)) {
      const auto branch = std::ranges::find(braid.branches, escape, &Braid::Branch::supposed);
      const std::string start = value({escape}, kEvery);
      branches.push_back(branch == braid.branches.end() ? start : fmt::format("{} - {}", start, chain(branch->links)));
    }
    return fmt::format("OR{}-forcing-{}[{}]: {}", branches.size(), name, braid.length(), fmt::join(branches, " || "));
  }

 private:
  // Which of a candidate's digit, row and column are written.
  struct Parts {
    bool digit, row, column;
  };
  static constexpr Parts kEvery = {true, true, true};

  std::string chain(const std::vector<BraidLink>& links) const {
    std::vector<std::string> parts(links.size());
    std::ranges::transform(links, parts.begin(), [&](const BraidLink& each) { return link(each); });
    return fmt::format("{}", fmt::join(parts, " - "));
  }

  std::string link(const BraidLink& own) const {
    if (network_.lemma(own.truth) != nullptr) {
      std::string lost;
      for (const int escape : network_.members(own.truth)) {
        if (std::ranges::count(own.right, escape) == 0) lost.append(value({escape}, kEvery)).push_back(' ');
      }
      return fmt::format("OR{}{{{{{}| {}}}}}", network_.members(own.truth).size(), lost, value(own.right, kEvery));
    }
    const Truth truth = network_.truth(own.truth);
    Parts parts = {true, false, false};
    std::string variable;
    if (truth.is_cell()) {
      variable = cell_name(geometry_, truth.index);
    } else {
      const HouseCells& house = geometry_.house(truth.index);
      parts = {false, house.kind != HouseKind::kRow, house.kind != HouseKind::kColumn};
      variable = fmt::format("{}{}n{}", house_name(house).front(), house.number, truth.digit + 1);
    }
    return fmt::format("{}{{{} {}}}", variable, own.left < 0 ? "." : value({own.left}, parts), value(own.right, parts));
  }

  std::string value(const std::vector<int>& numbers, Parts parts) const {
    if (numbers.empty()) return ".";
    std::vector<int> rows;
    std::vector<int> columns;
    for (const int number : numbers) {
      rows.push_back(geometry_.row_of(network_.candidate(number).cell) + 1);
      columns.push_back(geometry_.column_of(network_.candidate(number).cell) + 1);
    }
    sort_unique(rows);
    sort_unique(columns);
    // Where a diagonal or a window meets a house, a group need not be all the cells of its rows and columns.
    if (rows.size() * columns.size() != numbers.size()) {
      return fmt::format("{},{}", value({numbers.front()}, parts), value({numbers.begin() + 1, numbers.end()}, parts));
    }
    const char* const between = geometry_.size() > 9 ? "," : "";
    std::string text;
    if (parts.digit) text += fmt::format("n{}", network_.candidate(numbers.front()).digit + 1);
    if (parts.row) text += fmt::format("r{}", fmt::join(rows, between));
    if (parts.column) text += fmt::format("c{}", fmt::join(columns, between));
    return text;
  }

  const Network& network_;
  const Geometry& geometry_;
};

// Returns its last line.
int add_braid_branch(NetWriter& writer, const Network& network, const Braid::Branch& branch) {
  writer.suppose(network.candidate(branch.supposed));
  std::vector<int> lines;
  for (const BraidLink& link : branch.links) {
    Candidates right(link.right.size());
    std::ranges::transform(link.right, right.begin(), [&](int each) { return network.candidate(each); });
    std::vector<int> uses(link.uses.size());
    std::ranges::transform(link.uses, uses.begin(), [&](int each) { return lines[each]; });
    sort_unique(uses);
    if (const Lemma* lemma = network.lemma(link.truth)) {
      lines.push_back(writer.add_escapes(std::move(right), *lemma, std::move(uses)));
    } else if (right.empty()) {
      lines.push_back(writer.add_emptied(network.truth(link.truth), std::move(uses)));
    } else if (right.size() == 1) {
      lines.push_back(writer.add_single(right.front(), network.truth(link.truth), std::move(uses)));
    } else {
      lines.push_back(writer.add_group(std::move(right), network.truth(link.truth), std::move(uses)));
    }
  }
  writer.end_case();
  return lines.back();
}

std::vector<int> truths_of_braid(const Braid& braid) {
  std::vector<int> truths;
  if (braid.stem) truths.push_back(*braid.stem);
  for (const Braid::Branch& branch : braid.branches) {
    for (const BraidLink& link : branch.links) {
      if (std::ranges::count(truths, link.truth) == 0) truths.push_back(link.truth);
    }
  }
  return truths;
}

Explanation explain_braid(const Position& position, const Network& network, const Braid& braid,
                          const std::string& name) {
  Explanation explanation{.reason = fmt::format("a {} of {}", name, count_of(braid.length(), "link"))};
  if (position.geometry().is_square()) explanation.berthier = BerthierNotation(network).of(braid, name);
  const std::vector<int> truths = truths_of_braid(braid);
  const auto first_lemma = std::ranges::find_if(truths, [&](int truth) { return network.lemma(truth) != nullptr; });
  if (first_lemma != truths.end()) {
    explanation.reason +=
        (braid.stem ? " that branches at " : " through ") + lemma_with_article(*network.lemma(*first_lemma));
  }
  NetWriter writer(position, explanation);
  writer.state(network, truths);
  if (braid.stem) writer.suppose(network.candidate(braid.target));
  std::vector<int> ends;
  ends.reserve(braid.branches.size());
  for (const Braid::Branch& branch : braid.branches) ends.push_back(add_braid_branch(writer, network, branch));
  if (braid.stem) writer.add_escapes({}, *network.lemma(*braid.stem), std::move(ends));
  return explanation;
}

}  // namespace

Deduction deduce_braid(const NetworkPtr& network, const Braid& braid, std::string name) {
  constexpr int kRanksOfALength = 1000;  // more than a chain has truths
  Deduction deduction{.remove = {network->candidate(braid.target)}};
  cite_network(deduction, *network, truths_of_braid(braid));
  deduction.rank = braid.length() * kRanksOfALength + static_cast<int>(deduction.truths.size());
  deduction.explain = [network, braid, own = std::move(name)](const Position& position) {
    return explain_braid(position, *network, braid, own);
  };
  return deduction;
}

}  // namespace kempe
