#include "kempe/picture/words.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <string>

#include "kempe/core/sort_unique.hpp"
#include "kempe/core/text.hpp"
#include "kempe/core/words.hpp"

namespace kempe {
namespace {

// Each of these takes its part from the front of the text if it is there.

bool take(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

std::string_view take_figures(std::string_view& text) {
  const std::string_view figures = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(figures.size());
  return figures;
}

// From 0. Up to 9x9, "23" is two numbers, as in r1c23.
std::vector<int> take_numbers(std::string_view& text, int size) {
  const std::string_view figures = take_figures(text);
  const std::size_t width = size <= 9 ? 1 : figures.size();
  std::vector<int> numbers;
  for (std::size_t at = 0; at < figures.size(); at += width) {
    const int number = parse_int(figures.substr(at, width)).value_or(0);
    if (number < 1 || number > size) return {};
    numbers.push_back(number - 1);
  }
  return numbers;
}

std::optional<Digit> take_digit(std::string_view& text, int size) {
  const std::vector<int> numbers = take_numbers(text, size);
  return numbers.size() == 1 ? std::optional(numbers.front()) : std::nullopt;
}

// r1c2, r1c23 or r1c2,r3c4.
std::vector<Cell> take_cells(std::string_view& text, const Geometry& geometry) {
  std::vector<Cell> cells;
  while (take(text, cells.empty() ? "r" : ",r")) {
    const std::vector<int> rows = take_numbers(text, geometry.size());
    if (!take(text, "c")) return {};
    const std::vector<int> columns = take_numbers(text, geometry.size());
    if (rows.empty() || columns.empty()) return {};
    for (const int row : rows) {
      for (const int column : columns) cells.push_back(geometry.cell_at(row, column));
    }
  }
  sort_unique(cells);
  return cells;
}

std::optional<Candidate> take_candidate(std::string_view& text, const Geometry& geometry) {
  const std::vector<Cell> cells = take_cells(text, geometry);
  if (cells.size() != 1 || !take(text, "=")) return std::nullopt;
  const std::optional<Digit> digit = take_digit(text, geometry.size());
  return digit ? std::optional(Candidate{cells.front(), *digit}) : std::nullopt;
}

Candidates present(const Position& position, Digit digit, const std::vector<Cell>& cells) {
  Candidates candidates;
  for (const Cell cell : cells) {
    if (position.has({cell, digit})) candidates.push_back({cell, digit});
  }
  return candidates;
}

// (5)r1c1=(5)r1c7 or (5=3)r2c89.
std::optional<ToldLink> take_link(std::string_view& text, const Position& position) {
  const Geometry& geometry = position.geometry();
  if (!take(text, "(")) return std::nullopt;
  const std::optional<Digit> from = take_digit(text, geometry.size());
  const bool is_in_cells = take(text, "=");
  std::optional<Digit> to = is_in_cells ? take_digit(text, geometry.size()) : std::nullopt;
  if (!from || !take(text, ")")) return std::nullopt;
  const std::vector<Cell> first = take_cells(text, geometry);
  std::vector<Cell> second = first;
  if (!is_in_cells && take(text, "=(")) {
    to = take_digit(text, geometry.size());
    if (!take(text, ")")) return std::nullopt;
    second = take_cells(text, geometry);
  }
  if (!to) return std::nullopt;
  ToldLink link{present(position, *from, first), present(position, *to, second)};
  if (link.from.empty() || link.to.empty()) return std::nullopt;
  if (is_in_cells && first.size() > 1) link.set = first;
  return link;
}

// A chain with a link that cannot be read has no links.
ToldChain take_chain(std::string_view& text, const Position& position) {
  ToldChain chain;
  do {
    chain.is_loop = !chain.links.empty() && take(text, "loop");
    if (chain.is_loop) break;
    std::optional<ToldLink> link = take_link(text, position);
    if (!link) return {};
    chain.links.push_back(std::move(*link));
  } while (take(text, " - "));
  return chain;
}

// "With r1c1=5, the chain ... rules out r2c2=3", or "With r1c1=5, a conflict rules out r1c2=5".
std::vector<ToldChain> branches(const Position& position, std::string_view text) {
  constexpr std::string_view kStart = "With ";
  std::vector<ToldChain> chains;
  for (std::size_t at = text.find(kStart); at != std::string_view::npos; at = text.find(kStart)) {
    text.remove_prefix(at + kStart.size());
    const std::optional<Candidate> supposed = take_candidate(text, position.geometry());
    const bool is_direct = take(text, ", a conflict");
    ToldChain chain = take(text, ", the chain ") ? take_chain(text, position) : ToldChain();
    if (!supposed || (chain.links.empty() && !is_direct) || !take(text, " rules out ")) continue;
    chain.supposed = supposed;
    chain.refuted = take_candidate(text, position.geometry());
    if (chain.refuted) chains.push_back(std::move(chain));
  }
  return chains;
}

}  // namespace

std::vector<Cell> named_cells(const Geometry& geometry, std::string_view text) {
  WideCells cells;
  for (std::size_t at = text.find('r'); at != std::string_view::npos; at = text.find('r', at + 1)) {
    if (at > 0 && std::isalnum(static_cast<unsigned char>(text[at - 1])) != 0) continue;
    std::string_view rest = text.substr(at);
    cells |= WideCells::from(take_cells(rest, geometry));
  }
  return cells.list();
}

std::vector<House> named_houses(const Geometry& geometry, std::string_view text) {
  std::map<std::string, House> by_name;
  for (House house = 0; house < geometry.house_count(); ++house) by_name[house_name(geometry, house)] = house;
  const std::string lower = lower_case(text);
  std::vector<House> houses;
  for (std::string_view rest = lower; !rest.empty();) {
    std::string kind(rest.substr(0, rest.find_first_not_of("abcdefghijklmnopqrstuvwxyz")));
    rest.remove_prefix(std::max<std::size_t>(1, kind.size()));
    if (kind.empty() || !take(rest, " ")) continue;
    const bool is_list = kind.ends_with('s');
    if (is_list) kind.pop_back();
    for (bool is_last = !is_list;;) {
      const auto found = by_name.find(kind + ' ' + std::string(take_figures(rest)));
      if (found == by_name.end()) break;
      houses.push_back(found->second);
      if (is_last) break;
      is_last = take(rest, " and ") || take(rest, " or ");
      if (!is_last && !take(rest, ", ")) break;
    }
  }
  sort_unique(houses);
  return houses;
}

std::vector<ToldChain> told_chains(const Position& position, const Step& step) {
  if (step.eureka.empty()) return branches(position, step.text);
  std::vector<ToldChain> chains;
  for (const std::string_view part : split(step.eureka, ";")) {
    std::string_view text = trim(part);
    if (ToldChain chain = take_chain(text, position); !chain.links.empty()) chains.push_back(std::move(chain));
  }
  return chains;
}

}  // namespace kempe
