#include "kempe/rules/engines/link_graph.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "kempe/rules/engines/almost_locked_sets.hpp"

namespace kempe {

template <class Cells>
LinkGraph<Cells>::LinkGraph(const Grid<Cells>& grid, StepSink& sink, LinkKinds kinds, DigitSet digits, int largest_set)
    : grid_(grid), first_in_cell_(grid.geometry().cell_count(), -1) {
  nodes_.reserve(2 * grid.open().size());
  links_.reserve(4 * grid.open().size());
  if (kinds.contains(LinkKind::kCell)) {
    for (const Cell cell : grid.with_candidates(2)) {
      const Cells own = Cells::of({cell});
      const int first = node_for(grid.candidates(cell).front(), own);
      add_link(LinkKind::kCell, first, node_for(grid.candidates(cell).back(), own), cell);
    }
  }
  if (kinds.contains(LinkKind::kHouse)) {
    for (const Digit digit : digits) {
      for (House house = 0; house < grid.house_count(); ++house) add_house_links(house, digit, kinds);
    }
  }
  if (kinds.contains(LinkKind::kSet)) {
    const auto add_sets = [&](const std::vector<CellGroup<Cells>>& sets) {
      for (const CellGroup<Cells>& set : sets) {
        if (set.cells.size() >= 2) add_set_links(set.cells, set.digits);
      }
    };
    if (largest_set < grid.size()) {
      add_sets(AlmostLockedSets(grid, sink, largest_set).all);
    } else {
      add_sets(almost_locked_sets(grid, sink));
    }
  }
  index_links();
  add_conflicts(sink);
}

template <class Cells>
int LinkGraph<Cells>::node_for(Digit digit, const Cells& cells) {
  int& first = first_in_cell_[cells.front()];
  for (int index = first; index >= 0; index = nodes_[index].next_in_cell) {
    if (nodes_[index].digit == digit && nodes_[index].cells == cells) return index;
  }
  nodes_.push_back({digit, cells, grid_.common_peers(cells) & grid_.places(digit), cells.size() == 1, first});
  return first = size() - 1;
}

template <class Cells>
void LinkGraph<Cells>::add_link(LinkKind kind, int one, int other, int source, int truths) {
  links_.push_back({kind, one, other, source, truths});
}

// The two parts are always all of the places, so no cell is left out of a link whatever houses cross it.
template <class Cells>
void LinkGraph<Cells>::add_house_links(House house, Digit digit, LinkKinds kinds) {
  const Cells places = grid_.places(digit, house);
  if (places.size() == 2) {
    const int first = node_for(digit, Cells::of({places.front()}));
    add_link(LinkKind::kHouse, first, node_for(digit, Cells::of({places.back()})), house);
  }
  if (places.size() <= 2 || !kinds.contains(LinkKind::kGroup)) return;
  std::vector<Cells> parts;
  for (const Cell cell : places) {
    for (const House other : grid_.geometry().houses_of(cell)) {
      const Cells part = places & grid_.house(other);
      const Cells rest = places - part;
      if (rest.empty() || !grid_.house_holding(rest, house) || std::ranges::find(parts, part) != parts.end()) continue;
      parts.insert(parts.end(), {part, rest});
      const int first = node_for(digit, part);
      add_link(LinkKind::kGroup, first, node_for(digit, rest), house);
    }
  }
}

template <class Cells>
void LinkGraph<Cells>::add_set_links(const Cells& cells, DigitSet digits) {
  std::array<int, kMaxSize> ends{};
  int count = 0;
  for (const Digit digit : digits) {
    const int end = node_for(digit, cells & grid_.places(digit));
    for (int i = 0; i < count; ++i)
      add_link(LinkKind::kSet, ends[i], end, static_cast<int>(sets_.size()), cells.size());
    ends[count++] = end;
  }
  sets_.push_back(cells);
}

// Files each link under both of its ends, keeping their order.
template <class Cells>
void LinkGraph<Cells>::index_links() {
  partners_ = BitMatrix(size(), size());
  first_link_.assign(size() + 2, 0);
  for (const Link& link : links_) {
    ++first_link_[link.from + 2];
    ++first_link_[link.to + 2];
  }
  std::partial_sum(first_link_.begin(), first_link_.end(), first_link_.begin());
  std::vector<Link> filed(2 * links_.size());
  for (Link link : links_) {
    for (int end = 0; end < 2; ++end, std::swap(link.from, link.to)) {
      filed[first_link_[link.from + 1]++] = link;
      partners_.set(link.from, link.to);
    }
  }
  links_ = std::move(filed);
}

template <class Cells>
void LinkGraph<Cells>::add_conflicts(StepSink& sink) {
  rivals_ = BitMatrix(size(), size());
  for (int own = 0; own < size(); ++own) {
    sink.spend(grid_.size());
    const Cell first = nodes_[own].cells.front();
    for (const Cell cell : nodes_[own].sees.with(first) - Cells::below(first)) {
      for (int other = first_in_cell_[cell]; other >= 0; other = nodes_[other].next_in_cell) {
        if (!conflict(own, other)) continue;
        rivals_.set(own, other);
        rivals_.set(other, own);
      }
    }
  }
}

template <class Cells>
StrongLink LinkGraph<Cells>::spelled_out(const Link& link) const {
  const Node& from = nodes_[link.from];
  const Node& to = nodes_[link.to];
  StrongLink strong{{from.digit, from.cells.list()}, {to.digit, to.cells.list()}, {}};
  if (link.kind == LinkKind::kSet) {
    cite_cells(strong.truths, sets_[link.source]);
  } else {
    strong.truths = {link.kind == LinkKind::kCell ? Truth::of_cell(link.source)
                                                  : Truth::of_house(link.source, from.digit)};
  }
  return strong;
}

template <class Cells>
Chain LinkGraph<Cells>::spelled_out(const std::vector<Link>& path) const {
  Chain chain;
  for (const Link& link : path) chain.push_back(spelled_out(link));
  return chain;
}

template <class Cells>
bool LinkGraph<Cells>::loop_has_victim(const std::vector<Link>& path) const {
  int before = path.back().to;
  for (const Link& link : path) {
    if (have_victim(std::exchange(before, link.to), link.from)) return true;
    if (link.kind != LinkKind::kSet) continue;
    const Cells& cells = sets_[link.source];
    for (const Digit digit : grid_.candidates(cells).without(nodes_[link.from].digit).without(nodes_[link.to].digit)) {
      if (grid_.common_peers(cells & grid_.places(digit)).meets(grid_.places(digit))) return true;
    }
  }
  return false;
}

template class LinkGraph<NarrowCells>;
template class LinkGraph<WideCells>;

}  // namespace kempe
