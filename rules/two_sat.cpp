// 2SAT: all that follows from the two-literal clauses of a position. These are its conflicts, its truths of two
// candidates, and "this candidate would leave its digit one place in that house". A literal is forced exactly when its
// negation implies it (Aspvall, Plass and Tarjan), and a breadth-first search gives the shortest chain that says so.
//
// The third kind passes through a node for the places that the candidate sees, so that every path alternates between
// truths and conflicts and reads as a chain.

#include <map>

#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

#include "kempe/rules/engines/chain.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {
namespace {

// Vertex 2n says that node n holds, and 2n + 1 that it does not. The first nodes are the candidates.
using Vertex = unsigned;
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                 boost::no_property, Vertex, Vertex>;

constexpr Vertex on(int node) { return 2 * static_cast<Vertex>(node); }
constexpr Vertex off(int node) { return on(node) + 1; }
constexpr int node_of(Vertex vertex) { return static_cast<int>(vertex / 2); }

class Implications {
 public:
  explicit Implications(const Position& position)
      : position_(position),
        geometry_(position.geometry()),
        index_(std::size_t{1} * geometry_.cell_count() * geometry_.size()) {
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) {
      if (position.is_filled(cell)) continue;
      for (const Digit digit : position.candidates(cell)) index_[slot({cell, digit})] = add_node({digit, {cell}});
    }
    candidate_count_ = static_cast<int>(nodes_.size());
    has_link_.resize(nodes_.size());
    for (Cell cell = 0; cell < geometry_.cell_count(); ++cell) add_truth(Truth::of_cell(cell));
    for (House house = 0; house < geometry_.house_count(); ++house) {
      for (const Digit digit : geometry_.digits()) add_truth(Truth::of_house(house, digit));
    }
    add_conflicts();
    graph_ =
        Graph(boost::edges_are_unsorted_multi_pass, edges_.begin(), edges_.end(), on(static_cast<int>(nodes_.size())));
  }

  const Graph& graph() const { return graph_; }
  int candidate_count() const { return candidate_count_; }
  StrongLink link(int from, int to) const {
    return StrongLink::of(truths_.at(std::minmax(from, to)), nodes_[from], nodes_[to]);
  }

 private:
  std::size_t slot(Candidate candidate) const {
    return std::size_t{1} * candidate.cell * geometry_.size() + candidate.digit;
  }
  int node(Candidate candidate) const { return index_[slot(candidate)]; }
  int add_node(ChainNode node) {
    nodes_.push_back(std::move(node));
    return static_cast<int>(nodes_.size()) - 1;
  }

  void add_link(int one, int other, Truth truth) {
    if (!truths_.try_emplace(std::minmax(one, other), truth).second) return;
    edges_.emplace_back(off(one), on(other));
    edges_.emplace_back(off(other), on(one));
  }
  void add_conflict(int one, int other) {
    edges_.emplace_back(on(one), off(other));
    edges_.emplace_back(on(other), off(one));
  }

  void add_truth(Truth truth) {
    const Candidates members = position_.candidates_of(truth);
    if (members.empty() || position_.is_filled(members.front().cell)) return;
    if (members.size() <= 2) {
      add_link(node(members.front()), node(members.back()), truth);
      has_link_[node(members.front())] = has_link_[node(members.back())] = true;
    } else if (!truth.is_cell()) {
      for (const Candidate last : members) add_last_place(truth, members, last);
    }
  }

  void add_last_place(Truth truth, const Candidates& members, Candidate last) {
    ChainNode others{truth.digit, {}};
    for (const Candidate member : members) {
      if (member != last) others.cells.push_back(member.cell);
    }
    Candidates causes = common_conflicts(position_, others, others);
    std::erase(causes, last);
    if (causes.empty()) return;
    const int group = add_node(std::move(others));
    add_link(group, node(last), truth);
    has_link_[node(last)] = true;
    for (const Candidate cause : causes) add_conflict(node(cause), group);
  }

  // A conflict between two candidates without a link is on no chain.
  void add_conflicts() {
    for (int own = 0; own < candidate_count_; ++own) {
      if (!has_link_[own]) continue;
      for (const Candidate other : common_conflicts(position_, nodes_[own], nodes_[own])) {
        if (!has_link_[node(other)] || own < node(other)) add_conflict(own, node(other));
      }
    }
  }

  const Position& position_;
  const Geometry& geometry_;
  std::vector<int> index_;
  std::vector<ChainNode> nodes_;
  int candidate_count_ = 0;
  std::vector<bool> has_link_;
  std::map<std::pair<int, int>, Truth> truths_;
  std::vector<std::pair<Vertex, Vertex>> edges_;
  Graph graph_;
};

// Searches from a literal to its negation.
class Refuter {
 public:
  Refuter(const Implications& implications, StepSink& sink)
      : implications_(implications),
        sink_(sink),
        parent_(num_vertices(implications.graph())),
        links_(parent_.size()),
        colours_(parent_.size()),
        is_possible_(parent_.size()) {}

  std::optional<Chain> refute(Vertex start) {
    if (is_possible_[start]) return std::nullopt;
    goal_ = start ^ 1U;
    links_[start] = 0;
    for (const Vertex reached : reached_) colours_[reached] = boost::white_color;
    reached_ = {start};
    try {
      boost::queue<Vertex> queue;
      boost::breadth_first_visit(implications_.graph(), start, queue, Watcher{{}, this}, colours_.data());
      // What a possible literal implies is possible too.
      for (const Vertex reached : reached_) is_possible_[reached] = true;
    } catch (const SearchEnded&) {
      // The goal's colour tells why.
    }
    sink_.spend(std::ssize(reached_));
    if (colours_[goal_] == boost::white_color) return std::nullopt;
    return chain_to_goal(start);
  }

 private:
  // Boost's way to leave a search early.
  struct SearchEnded {};

  struct Watcher : boost::default_bfs_visitor {
    Refuter* refuter;

    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
      if (refuter->colours_[refuter->goal_] != boost::white_color || !refuter->sink_.wants(refuter->links_[vertex])) {
        throw SearchEnded();
      }
    }
    void tree_edge(Graph::edge_descriptor edge, const Graph& graph) const {
      const Vertex from = source(edge, graph);
      const Vertex to = target(edge, graph);
      refuter->parent_[to] = from;
      refuter->links_[to] = refuter->links_[from] + (to == on(node_of(to)) ? 1 : 0);
      refuter->reached_.push_back(to);
    }
  };

  Chain chain_to_goal(Vertex start) const {
    Chain chain;
    for (Vertex at = goal_; at != start; at = parent_[at]) {
      if (at == on(node_of(at))) chain.push_back(implications_.link(node_of(parent_[at]), node_of(at)));
    }
    std::ranges::reverse(chain);
    return chain;
  }

  const Implications& implications_;
  StepSink& sink_;
  std::vector<Vertex> parent_;
  std::vector<int> links_;  // on the way to each vertex
  std::vector<boost::default_color_type> colours_;
  std::vector<bool> is_possible_;
  std::vector<Vertex> reached_;
  Vertex goal_ = 0;
};

void find_forced_candidates(const Position& position, StepSink& sink) {
  const Implications implications(position);
  Refuter refuter(implications, sink);
  for (const auto literal : {off, on}) {
    for (int node = 0; node < implications.candidate_count(); ++node) {
      const std::optional<Chain> chain = refuter.refute(literal(node));
      if (!chain || !sink.wants(static_cast<int>(chain->size()))) continue;
      Deduction deduction = deduce_chain(position, *chain);
      // Where a chain places a candidate, the peers that lose the digit are forced as well.
      if (literal == on && !deduction.place.empty()) {
        deduction.remove = common_conflicts(position, chain->front().from, chain->front().from);
      }
      deduction.rank = static_cast<int>(chain->size());
      sink.add(std::move(deduction));
    }
  }
}

}  // namespace

Rules two_sat_rules() {
  return {{.name = "2sat",
           .summary = "all that follows from conflicts, two-way truths and placements that leave one place",
           .cost = 720,
           .find = Finder([](const auto& grid, StepSink& sink) { find_forced_candidates(grid.position(), sink); }),
           .level = Level::kTwoSat}};
}

}  // namespace kempe
