// Dynamic and nested forcing chains, or nets: a supposition is followed by singles, each of which may rest on several
// earlier ones. In a nested net, the supposition first removes other candidates by nets of their own. Two levels solve
// nearly all of the hardest known 9x9 puzzles, and three solve all. Each level multiplies the cost by the number of
// candidates. A lemma of the rules in use serves as one more truth.
//
// Among constraints, a net also follows those. Such grids can stall with nearly all their candidates, where hundreds of
// nested nets would each remove one. A deep net takes only those of the most telling truth, and needs far fewer lines.

#include <numeric>

#include "kempe/rules/engines/lemmas.hpp"
#include "kempe/rules/engines/net_argument.hpp"
#include "kempe/rules/engines/tight_families.hpp"
#include "kempe/rules/engines/trial.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {
namespace {

// A candidate that removes many others by singles is the likeliest to be refuted, and briefly.
std::vector<int> most_telling_first(const Network& network, Trial& trial) {
  std::vector<int> order(network.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<int> removed(order.size());
  for (const int candidate : order) {
    if (const auto removals = trial.removals(candidate)) removed[candidate] = static_cast<int>(removals->size());
  }
  std::ranges::stable_sort(order, std::greater(), [&](int candidate) { return removed[candidate]; });
  return order;
}

// A net follows the constraints too, and the shortest sums over houses if their rule is in use.
void follow_constraints(const Position& position, const StepSink& sink, Trial& trial) {
  constexpr std::size_t kMostHouseSums = 40;
  if (!position.geometry().has_relations()) return;
  RelationList relations = stated_relations(position);
  if (sink.is_in_use("house-sum"))
    std::ranges::move(summed_relations(position, kMostHouseSums, sink.deadline()), std::back_inserter(relations));
  trial.follow_relations(position, std::move(relations));
}

Deduction deduce_refutation(const NetworkPtr& network, const std::shared_ptr<const Derivation>& refutation,
                            bool is_nested) {
  Deduction deduction{.remove = {network->candidate(refutation->supposed.value())}};
  std::vector<int> cited;
  refutation->cite(cited);
  cite_network(deduction, *network, cited);
  refutation->cite_narrowings(deduction.truths, deduction.constraints);
  deduction.explain = [network, refutation, cited, is_nested](const Position& position) {
    Explanation explanation{is_nested ? "a net with nested cases that leads from it to a contradiction"
                                      : "a net that leads from it to a contradiction"};
    NetWriter writer(position, explanation);
    writer.state(*network, cited);
    writer.add(*network, *refutation);
    return explanation;
  };
  return deduction;
}

// Where they would take minutes. Classic grids of any size keep their nested nets, which are shorter to read.
bool is_beyond_nested_nets(const Geometry& geometry) {
  return geometry.has_relations() ||
         (!geometry.is_narrow() && (!geometry.is_plain() || has_irregular_houses(geometry)));
}

void find_deep_net(const Position& start, const NetworkPtr& network, StepSink& sink) {
  if (sink.options().target) return;  // it chooses its own
  Trial trial(*network, sink);
  follow_constraints(start, sink, trial);
  if (const auto refutation = trial.refute_any()) sink.add(deduce_refutation(network, refutation, true));
}

void find_contradictions(const Position& start, const NetworkPtr& shared, StepSink& sink, int depth) {
  const Network& network = *shared;
  // Nested refutations are dear and long, so a few are enough to choose from.
  constexpr int kEnough = 5;
  Trial trial(network, sink);
  follow_constraints(start, sink, trial);
  int found = 0;
  const std::optional<Candidate>& target = sink.options().target;
  for (const int candidate : target ? std::vector{network.number(*target)} : most_telling_first(network, trial)) {
    if (depth > 1 && trial.fails(candidate, depth - 1) && sink.is_in_use("forcing-net")) continue;
    const std::shared_ptr<const Derivation> refutation = trial.refute(candidate, depth);
    if (!refutation) continue;
    sink.add(deduce_refutation(shared, refutation, depth > 1));
    if (depth > 1 && ++found * (depth - 1) >= kEnough && !(sink.wants_all() && sink.may_exceed_bound())) return;
  }
}

// The first of the `cited` truths is the stem.
Explanation explain_verity(const Position& position, const Network& network, const std::vector<int>& cited,
                           const std::vector<Derivation>& branches) {
  const int stem = cited.front();
  Explanation explanation{"a net from " + each_member_words(network, stem)};
  NetWriter writer(position, explanation);
  writer.state(network, cited);
  Candidates ends;
  std::vector<int> uses;
  for (const Derivation& branch : branches) {
    if (const std::optional<int> last = writer.add(network, branch)) uses.push_back(*last);
    if (!branch.lines.empty() && branch.lines.back().narrowing) {
      std::ranges::copy(branch.lines.back().narrowing->left, std::back_inserter(ends));
      continue;
    }
    ends.push_back(network.candidate(branch.lines.empty() ? branch.supposed.value() : branch.lines.back().candidate));
  }
  writer.add_either_way(network, stem, std::move(ends), std::move(uses));
  return explanation;
}

void find_verities(const Position& start, const NetworkPtr& shared, StepSink& sink) {
  const Network& network = *shared;
  Trial trial(network, sink);
  follow_constraints(start, sink, trial);
  std::vector<std::vector<int>> removals(network.size());
  for (int candidate = 0; candidate < network.size(); ++candidate) {
    removals[candidate] = trial.removals(candidate).value_or(std::vector<int>());
    std::ranges::sort(removals[candidate]);
  }
  for (int stem = 0; stem < network.truth_count(); ++stem) {
    const std::span<const int> members = network.members(stem);
    for (const int victim : removals[members.front()]) {
      const auto removes_victim = [&](int member) { return std::ranges::binary_search(removals[member], victim); };
      if (!std::ranges::all_of(members, removes_victim)) continue;
      std::vector<int> cited = {stem};
      std::vector<Derivation> branches;
      for (const int member : members) branches.emplace_back(trial.derive_removal(member, victim)).cite(cited);
      Deduction deduction{.remove = {network.candidate(victim)}};
      cite_network(deduction, network, cited);
      for (const Derivation& branch : branches) branch.cite_narrowings(deduction.truths, deduction.constraints);
      if (cited.size() == 1 && deduction.constraints.empty()) continue;
      deduction.explain = [shared, cited, own = std::move(branches)](const Position& position) {
        return explain_verity(position, *shared, cited, own);
      };
      sink.add(std::move(deduction));
    }
  }
}

Rule contradiction(std::string name, std::string summary, int cost, int depth) {
  return {.name = std::move(name),
          .summary = std::move(summary),
          .cost = cost,
          .groups = {"forcing"},
          .hodoku = depth == 1 ? std::vector<std::string>{"1303"} : std::vector<std::string>(),
          .effort = depth == 3 ? 100'000'000 : 20'000'000,
          .exhaustive = depth > 1,
          .find = Finder([=](const auto& grid, StepSink& sink) {
            find_contradictions(grid.position(), network_with_lemmas(grid, sink), sink, depth);
          })};
}

}  // namespace

Rules forcing_net_rules() {
  return {
      contradiction("forcing-net", "a candidate from which singles empty a cell or a house", 795, 1),
      {.name = "forcing-net-verity",
       .summary = "singles lead from each candidate of a cell or house to the same removal",
       .cost = 910,
       .groups = {"forcing"},
       .hodoku = {"1304"},
       .effort = 20'000'000,
       .find = Finder([](const auto& grid, StepSink& sink) {
         find_verities(grid.position(), network_with_lemmas(grid, sink), sink);
       })},
      {.name = "deep-forcing-net",
       .summary = "in a variant, a net whose cases are nested as deep as it takes",
       .cost = 797,
       .groups = {"forcing"},
       .effort = 200'000'000,
       .exhaustive = true,
       .find =
           Finder([](const auto& grid, StepSink& sink) { find_deep_net(grid.position(), plain_network(grid), sink); }),
       .suits = is_beyond_nested_nets},
      contradiction("nested-forcing-net", "a forcing net with forcing nets inside it", 920, 2),
      contradiction("twice-nested-forcing-net", "a forcing net with nested nets inside it", 930, 3),
  };
}

}  // namespace kempe
