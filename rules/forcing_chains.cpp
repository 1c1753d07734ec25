// Static forcing chains: from each candidate of a cell or of a digit in a house, a plain chain leads to the same
// removal. One search from the victim finds all the branches, each of them backwards. If the truth has only two
// candidates, it is told forwards instead, as a contradiction.

#include "kempe/rules/engines/chain.hpp"
#include "kempe/rules/engines/network.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {
namespace {

enum class Stem { kCell, kHouse, kTwoCandidates };

// What one candidate implies through conflicts and truths of two.
class Reach {
 public:
  Reach(const Network& network, int start)
      : network_(network), start_(start), killer_(network.size(), kNone), forcer_(network.size(), kNone) {
    std::vector<int> queue = {start};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      for (const int rival : network.rivals[queue[next]]) {
        if (killer_[rival] != kNone) continue;
        killer_[rival] = queue[next];
        for (const int truth : network.truths_of[rival]) {
          if (network.members[truth].size() != 2) continue;
          const int partner = partner_in(truth, rival);
          if (partner == start || forcer_[partner] != kNone) continue;
          forcer_[partner] = truth;
          queue.push_back(partner);
        }
      }
    }
  }

  bool empties(int truth) const {
    return std::ranges::all_of(network_.members[truth],
                               [&](int member) { return member != start_ && killer_[member] != kNone; });
  }

  // The truths on the way from a removed candidate back to the start.
  std::vector<int> way_back(int removed) const {
    std::vector<int> truths;
    for (int on = killer_[removed]; on != start_; on = killer_[partner_in(forcer_[on], on)])
      truths.push_back(forcer_[on]);
    return truths;
  }

  // The chain by which the removed candidate would rule out the start.
  Chain chain_back(int removed) const {
    const auto node = [&](int index) {
      return ChainNode{network_.candidates[index].digit, {network_.candidates[index].cell}};
    };
    Chain chain;
    for (const int truth : way_back(removed)) {
      const int on = killer_[removed];
      removed = partner_in(truth, on);
      chain.push_back({node(on), node(removed), {network_.truths[truth]}});
    }
    return chain;
  }

 private:
  static constexpr int kNone = -1;

  int partner_in(int truth, int member) const {
    return network_.members[truth][0] + network_.members[truth][1] - member;
  }

  const Network& network_;
  int start_;
  std::vector<int> killer_;  // the candidate that removed each one
  std::vector<int> forcer_;  // the truth that placed each one
};

Chain reversed(Chain chain) {
  std::ranges::reverse(chain);
  for (StrongLink& link : chain) std::swap(link.from, link.to);
  return chain;
}

std::string branch_words(const Geometry& geometry, Candidate member, Candidate victim, const Chain& chain, Stem stem) {
  const bool forwards = stem == Stem::kTwoCandidates;
  std::string words = "With " + candidate_name(geometry, forwards ? victim : member);
  if (!chain.empty()) words += ", the chain " + chain_eureka(geometry, forwards ? reversed(chain) : chain);
  return fmt::format("{}{} rules out {}", words, chain.empty() ? ", a conflict" : "",
                     candidate_name(geometry, forwards ? member : victim));
}

void report(const Position& position, StepSink& sink, const Network& network, const Reach& reach, int victim, int truth,
            Stem stem) {
  const Geometry& geometry = position.geometry();
  std::vector<int> cited = {truth};
  for (const int member : network.members[truth]) {
    for (const int link : reach.way_back(member)) {
      if (link == truth) return;
      if (std::ranges::find(cited, link) == cited.end()) cited.push_back(link);
    }
  }
  if (cited.size() == 1 || !sink.wants(static_cast<int>(cited.size()))) return;
  Deduction deduction{.remove = {network.candidates[victim]}};
  for (const int each : cited) deduction.truths.push_back(network.truths[each]);
  const std::string name = truth_name(geometry, network.truths[truth]);
  deduction.reason =
      fmt::format("{} needs one of {}", name, candidate_list(geometry, position.candidates_of(network.truths[truth])));
  for (const int member : network.members[truth]) {
    deduction.reason += ". " + branch_words(geometry, network.candidates[member], network.candidates[victim],
                                            reach.chain_back(member), stem);
  }
  sink.add(std::move(deduction));
}

void find_forcing_chains(const Position& position, StepSink& sink, Stem stem) {
  const Network network(position);
  std::vector<int> stems;
  for (int truth = 0; truth < std::ssize(network.truths); ++truth) {
    const Stem many = network.truths[truth].is_cell() ? Stem::kCell : Stem::kHouse;
    if (stem == (network.members[truth].size() <= 2 ? Stem::kTwoCandidates : many)) stems.push_back(truth);
  }
  for (int victim = 0; victim < network.size(); ++victim) {
    sink.spend(network.size());
    const Reach reach(network, victim);
    for (const int truth : stems) {
      if (reach.empties(truth)) report(position, sink, network, reach, victim, truth, stem);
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
          .find = Finder([=](const auto& grid, StepSink& sink) { find_forcing_chains(grid.position(), sink, stem); })};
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
