// Dynamic and nested forcing chains, or nets: a supposition is followed by singles, each of which may rest on several
// earlier ones. In a nested net, the supposition first removes other candidates by nets of their own. Two levels solve
// nearly all of the hardest known 9x9 puzzles, and three solve all. Each level multiplies the cost by the number of
// candidates.

#include <numeric>

#include "kempe/rules/engines/trial.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {
namespace {

class Teller {
 public:
  Teller(const Geometry& geometry, const Network& network) : geometry_(geometry), network_(network) {}

  void cite(const Derivation& derivation, Truths& truths) const {
    for (const Derivation::Line& line : derivation.lines) {
      if (line.refutation) {
        cite(*line.refutation, truths);
      } else {
        cite(line.truth, truths);
      }
    }
    if (derivation.emptied) cite(*derivation.emptied, truths);
  }

  void cite(int truth, Truths& truths) const {
    if (std::ranges::find(truths, network_.truths[truth]) == truths.end()) truths.push_back(network_.truths[truth]);
  }

  std::string words(const Derivation& derivation) const {
    std::vector<std::string> parts;
    for (const Derivation::Line& line : derivation.lines) {
      if (line.refutation) {
        parts.push_back(fmt::format("not {} [{}]", name(line.candidate), words(*line.refutation)));
      } else {
        const Truth truth = network_.truths[line.truth];
        parts.push_back(fmt::format("{} ({})", name(line.candidate),
                                    truth.is_cell() ? "cell" : house_name(geometry_, truth.index)));
      }
    }
    if (derivation.emptied) {
      const Truth truth = network_.truths[*derivation.emptied];
      parts.push_back(fmt::format("no {} for {}", truth.is_cell() ? "digit" : "place", truth_name(geometry_, truth)));
    }
    return name(derivation.supposed) + (parts.empty() ? " does so at once" : " gives " + join_words(parts));
  }

  std::string name(int candidate) const { return candidate_name(geometry_, network_.candidates[candidate]); }

 private:
  const Geometry& geometry_;
  const Network& network_;
};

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

void find_contradictions(const Position& position, StepSink& sink, int depth) {
  // Nested refutations are dear and long, so a few are enough to choose from.
  constexpr int kEnough = 5;
  const Network network(position);
  const Teller teller(position.geometry(), network);
  Trial trial(network, sink);
  int found = 0;
  for (const int candidate : most_telling_first(network, trial)) {
    if (depth > 1 && trial.refute(candidate, depth - 1) && sink.is_in_use("forcing-net")) continue;
    const std::shared_ptr<const Derivation> refutation = trial.refute(candidate, depth);
    if (!refutation) continue;
    Deduction deduction{.remove = {network.candidates[candidate]}};
    teller.cite(*refutation, deduction.truths);
    if (sink.wants(static_cast<int>(deduction.truths.size()))) {
      deduction.reason = teller.words(*refutation);
      sink.add(std::move(deduction));
    }
    if (depth > 1 && ++found * (depth - 1) >= kEnough && !(sink.wants_all() && sink.may_exceed_bound())) return;
  }
}

void find_verities(const Position& position, StepSink& sink) {
  const Network network(position);
  const Teller teller(position.geometry(), network);
  Trial trial(network, sink);
  std::vector<std::vector<int>> removals(network.size());
  for (int candidate = 0; candidate < network.size(); ++candidate) {
    removals[candidate] = trial.removals(candidate).value_or(std::vector<int>());
    std::ranges::sort(removals[candidate]);
  }
  for (int stem = 0; stem < std::ssize(network.truths); ++stem) {
    const std::vector<int>& branches = network.members[stem];
    for (const int victim : removals[branches.front()]) {
      const auto removes_victim = [&](int branch) { return std::ranges::binary_search(removals[branch], victim); };
      if (!std::ranges::all_of(branches, removes_victim)) continue;
      Deduction deduction{.remove = {network.candidates[victim]}, .truths = {network.truths[stem]}};
      std::vector<Derivation> derivations;
      for (const int branch : branches)
        teller.cite(derivations.emplace_back(trial.derive_removal(branch, victim)), deduction.truths);
      if (deduction.truths.size() == 1 || !sink.wants(static_cast<int>(deduction.truths.size()))) continue;
      deduction.reason = fmt::format("each candidate for {} rules out {}",
                                     truth_name(position.geometry(), network.truths[stem]), teller.name(victim));
      for (const Derivation& derivation : derivations) deduction.reason += "; " + teller.words(derivation);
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
          .find = Finder([=](const auto& grid, StepSink& sink) { find_contradictions(grid.position(), sink, depth); })};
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
       .find = Finder([](const auto& grid, StepSink& sink) { find_verities(grid.position(), sink); })},
      contradiction("nested-forcing-net", "a forcing net with forcing nets inside it", 920, 2),
      contradiction("twice-nested-forcing-net", "a forcing net with nested nets inside it", 930, 3),
  };
}

}  // namespace kempe
