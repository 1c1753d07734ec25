// Static forcing chains: from each candidate of a cell or of a digit in a house, a plain chain leads to the same
// removal. One search from the victim finds all the branches, each of them backwards. If the truth has only two
// candidates, it is told forwards instead, as a contradiction.

#include "kempe/rules/engines/chain_argument.hpp"
#include "kempe/rules/engines/net_argument.hpp"
#include "kempe/rules/engines/network.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {
namespace {

enum class Stem { kCell, kHouse, kTwoCandidates };

// What one candidate implies through conflicts and truths of two.
class Reach {
 public:
  Reach(const Network& network, int start)
      : network_(network), start_(start), struck_by_(network.size(), kNone), forced_by_(network.size(), kNone) {
    std::vector<int> queue = {start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const int struck : network.conflicts(queue[next])) {
        if (struck_by_[struck] != kNone) continue;
        struck_by_[struck] = queue[next];
        for (const int truth : network.truths_of(struck)) {
          if (network.members(truth).size() != 2) continue;
          const int partner = partner_in(truth, struck);
          if (partner == start || forced_by_[partner] != kNone) continue;
          forced_by_[partner] = truth;
          queue.push_back(partner);
        }
      }
    }
  }

  bool empties(int truth) const {
    return std::ranges::all_of(network_.members(truth),
                               [&](int member) { return member != start_ && struck_by_[member] != kNone; });
  }

  // The truths on the way from a removed candidate back to the start.
  std::vector<int> way_back(int removed) const {
    std::vector<int> truths;
    for (int on = struck_by_[removed]; on != start_; on = struck_by_[partner_in(forced_by_[on], on)])
      truths.push_back(forced_by_[on]);
    return truths;
  }

  // The chain by which the removed candidate would rule out the start.
  Chain chain_back(int removed) const {
    const auto node = [&](int index) {
      return ChainNode{network_.candidate(index).digit, {network_.candidate(index).cell}};
    };
    Chain chain;
    for (const int truth : way_back(removed)) {
      const int on = struck_by_[removed];
      removed = partner_in(truth, on);
      chain.push_back(StrongLink::of(network_.truth(truth), node(on), node(removed)));
    }
    return chain;
  }

 private:
  static constexpr int kNone = -1;

  int partner_in(int truth, int member) const {
    return network_.members(truth)[0] + network_.members(truth)[1] - member;
  }

  const Network& network_;
  int start_;
  std::vector<int> struck_by_;  // the candidate that removed each one
  std::vector<int> forced_by_;  // the truth that placed each one
};

Candidate only_candidate(const ChainNode& node) { return {node.cells.front(), node.digit}; }

// The lines of a chain whose start is false in the present case. Returns the last.
int add_links(NetWriter& writer, const Chain& chain) {
  std::vector<int> last;
  for (const StrongLink& link : chain) last = {writer.add_single(only_candidate(link.to), link.truths.front(), last)};
  return last.front();
}

// Each branch leads from a candidate of the truth to one that conflicts with the victim.
Explanation explain_branches(const Position& position, Candidate victim, Truth truth,
                             const std::vector<Chain>& branches, Stem stem) {
  const Geometry& geometry = position.geometry();
  const Candidates members = position.candidates_of(truth);
  Explanation explanation;
  NetWriter writer(position, explanation);
  Candidates ends;
  std::vector<int> uses;
  if (stem == Stem::kTwoCandidates) writer.suppose(victim);
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Chain& branch = branches[i];
    explanation.eureka += (i > 0 ? " || " : "") + node_eureka(geometry, {members[i].digit, {members[i].cell}});
    ends.push_back(branch.empty() ? members[i] : only_candidate(branch.back().to));
    if (branch.empty()) continue;
    explanation.eureka += " - " + chain_eureka(geometry, branch);
    if (stem == Stem::kTwoCandidates) {
      uses.push_back(add_links(writer, reversed(branch)));
    } else {
      writer.suppose(members[i]);
      uses.push_back(add_links(writer, branch));
      writer.end_case();
    }
  }
  if (stem == Stem::kTwoCandidates) {
    explanation.reason = "chains from it that leave nothing for " + truth_name(geometry, truth);
    writer.add_emptied(truth, std::move(uses));
  } else {
    explanation.reason = "a chain from each candidate for " + truth_name(geometry, truth);
    writer.add_either_way(truth, std::move(ends), std::move(uses));
  }
  return explanation;
}

void report(StepSink& sink, const Network& network, const Reach& reach, int victim, int truth, Stem stem) {
  std::vector<int> cited = {truth};
  for (const int member : network.members(truth)) {
    for (const int link : reach.way_back(member)) {
      if (link == truth) return;
      if (std::ranges::find(cited, link) == cited.end()) cited.push_back(link);
    }
  }
  if (cited.size() == 1 || !sink.wants(static_cast<int>(cited.size()))) return;
  Deduction deduction{.remove = {network.candidate(victim)}};
  for (const int each : cited) deduction.truths.push_back(network.truth(each));
  std::vector<Chain> branches;
  for (const int member : network.members(truth)) branches.push_back(reach.chain_back(member));
  deduction.explain = [removed = network.candidate(victim), name = network.truth(truth), own = std::move(branches),
                       stem](const Position& position) { return explain_branches(position, removed, name, own, stem); };
  sink.add(std::move(deduction));
}

void find_forcing_chains(const Network& network, StepSink& sink, Stem stem) {
  std::vector<int> stems;
  for (int truth = 0; truth < network.truth_count(); ++truth) {
    const Stem many = network.truth(truth).is_cell() ? Stem::kCell : Stem::kHouse;
    if (stem == (network.members(truth).size() <= 2 ? Stem::kTwoCandidates : many)) stems.push_back(truth);
  }
  for (int victim = 0; victim < network.size(); ++victim) {
    sink.spend(network.size());
    const Reach reach(network, victim);
    for (const int truth : stems) {
      if (reach.empties(truth)) report(sink, network, reach, victim, truth, stem);
    }
  }
}

Rule rule(std::string name, std::string summary, int cost, const std::string& code, Stem stem) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .cost = cost,
          .groups = {"forcing"},
          .hodoku = {code},
          .effort = 50'000'000,
          .find = Finder([=](const auto& grid, StepSink& sink) {
            find_forcing_chains(grid.template derived<Network>(), sink, stem);
          })};
}

}  // namespace

Rules forcing_chain_rules() {
  return {
      rule("contradiction-forcing-chain", "a candidate from which two chains empty a truth of two", 780, "1301",
           Stem::kTwoCandidates),
      rule("cell-forcing-chain", "a chain from each candidate of a cell to the same removal", 782, "1302", Stem::kCell),
      rule("house-forcing-chain", "a chain from each place of a digit in a house to the same removal", 784, "1302",
           Stem::kHouse),
  };
}

}  // namespace kempe
