#include "kempe/difficulty/human_simulation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "kempe/difficulty/level.hpp"
#include "kempe/solver/engine.hpp"

namespace kempe {
namespace {

constexpr int kRunsPerRoute = 8;

Stratum stratum_of(const Position& position, Sheet sheet, const Deadline& deadline) {
  while (!sheet.singles().empty()) sheet.place(sheet.singles().back());
  if (sheet.open_cells() == 0) return Stratum::kSingles;
  thread_local LevelRater rater(select_rules("basics"));
  return rater.rate(position, deadline) <= Level::kBasics ? Stratum::kBasics : Stratum::kBeyond;
}

// Visibility by the way of seeing, in the order of HumanStep.
using Shares = std::array<double, 4>;

double sum(const Shares& shares) { return shares[0] + shares[1] + shares[2] + shares[3]; }

}  // namespace

// Solves one after another, and adds up what they took.
class HumanSimulation::Walk {
 public:
  Walk(const HumanSimulation& simulation, const HumanParameters& parameters)
      : simulation_(simulation), board_(*simulation.board_), parameters_(parameters), sight_(*simulation.sight_) {
    const double naked = simulation.options_.marks ? parameters.marks_single : parameters.naked_single;
    // Marks show a naked single as well in an empty house as in a full one.
    const double fullness = simulation.options_.marks ? 0 : parameters.fullness;
    for (int open = 1; open <= board_.size; ++open) {
      const double power = fullness * std::log(4.0 / open);
      naked_[open] = naked * std::exp(power);
      naked_slope_[open] = naked_[open] * power;
    }
  }

  // Adds `weight` times this solve to `total`, and returns its waits in seconds.
  double run(int index, double weight, Solves& total, Bottleneck* worst) {
    Random random(simulation_.options_.seed, index);
    const Route& route = simulation_.routes_[index % simulation_.routes_.size()];
    auto next_stall = route.begin();
    sight_ = *simulation_.sight_;
    double waits = 0;
    double longest = 0;
    while (!sight_.open().empty()) {
      look();
      const int open = sight_.sheet().open_cells();
      if (seen_.empty() && next_stall == route.end()) throw std::logic_error("a simulated solve left its route");
      const Stall* stall = seen_.empty() ? &*next_stall++ : nullptr;
      if (seen_.size() <= 2 && open > board_.size) total.narrow_moments += weight;
      const double wait = stall != nullptr ? pass(*stall, weight, total) : fill_one(random, weight, total);
      waits += wait;
      if (wait <= longest) continue;
      longest = wait;
      if (worst != nullptr) *worst = described(open, wait, stall);
    }
    total.longest_wait += weight * longest;
    return waits;
  }

 private:
  struct Seen {
    Cell cell;
    Shares shares;
  };

  void look() {
    seen_.clear();
    all_ = {};
    slope_ = 0;
    for (const Cell cell : sight_.open()) {
      const Ways ways = sight_.ways(cell);
      if (!ways.any()) continue;
      double naked = 0;
      if (ways.naked) {
        const double share = 1 / static_cast<double>(board_.seats[cell].size());
        for (const Board::Seat seat : board_.seats[cell]) {
          naked += share * naked_[sight_.open_in(seat.house)];
          slope_ += share * naked_slope_[sight_.open_in(seat.house)];
        }
      }
      const Shares shares = {static_cast<double>(ways.blocks), ways.lines * parameters_.line, naked,
                             ways.pointing ? parameters_.pointing_single : 0};
      for (std::size_t way = 0; way < shares.size(); ++way) all_[way] += shares[way];
      seen_.push_back({cell, shares});
    }
  }

  double fill_one(Random& random, double weight, Solves& total) {
    const double visibility = sum(all_);
    const double wait = parameters_.glance * sight_.sheet().open_cells() / visibility;
    const double slope = -weight * wait / visibility;
    total.single_seconds += weight * wait;
    total.by_line += slope * all_[1];
    total.by_naked += slope * all_[2];
    total.by_pointing += slope * all_[3];
    total.by_fullness += slope * slope_;
    for (std::size_t way = 0; way < all_.size(); ++way) {
      total.steps[static_cast<HumanStep>(way)] += weight * all_[way] / visibility;
    }
    double rest = random.unit() * visibility;
    const auto is_drawn = [&](const Seen& seen) { return (rest -= sum(seen.shares)) < 0; };
    sight_.fill(std::find_if(seen_.begin(), seen_.end() - 1, is_drawn)->cell);
    return wait;
  }

  double pass(const Stall& stall, double weight, Solves& total) {
    const double basic = parameters_.basic_step * stall.basic_effort;
    const double advanced = parameters_.advanced_step * stall.advanced_effort;
    total.basic_seconds += weight * basic;
    total.advanced_seconds += weight * advanced;
    total.steps.add(stall.steps, weight);
    sight_.remove(stall.remove);
    return basic + advanced;
  }

  Bottleneck described(int open, double wait, const Stall* stall) const {
    Bottleneck found{open, wait};
    for (const auto& [cell, shares] : seen_) {
      found.singles.push_back({board_.to_position({cell, board_.solution[cell]}),
                               static_cast<HumanStep>(std::ranges::max_element(shares) - shares.begin())});
    }
    if (stall == nullptr) return found;
    found.stall = *stall;
    for (Candidates* list : {&found.stall->remove, &found.stall->hardest.remove}) {
      for (Candidate& candidate : *list) candidate = board_.to_position(candidate);
      std::ranges::sort(*list);
    }
    return found;
  }

  const HumanSimulation& simulation_;
  const Board& board_;
  const HumanParameters& parameters_;
  std::array<double, kMaxSize + 1> naked_{};  // by the open cells of a house
  std::array<double, kMaxSize + 1> naked_slope_{};
  Sight sight_;
  std::vector<Seen> seen_;
  Shares all_{};
  double slope_ = 0;
};

HumanSimulation::HumanSimulation(const Position& position, const HumanParameters& parameters,
                                 const HumanOptions& options, const Deadline& deadline)
    : options_(options) {
  if (options.runs < 1) throw InputError("a simulation needs at least one run");
  const Position start = split_puzzle(position, deadline);
  board_ = std::make_unique<Board>(start, only_solution(start, deadline));
  sight_.emplace(Sheet(*board_, start), parameters.pointing_single > 0);
  stratum_ = stratum_of(start, sheet(), deadline);
  const int routes = (options.runs + kRunsPerRoute - 1) / kRunsPerRoute;
  routes_ = draw_routes(start, *sight_, parameters, options.marks, routes, options.seed, deadline);
}

Solves HumanSimulation::solve(const HumanParameters& parameters, int runs, const Deadline& deadline) const {
  int unfinished = 0;
  for (House house = 0; house < board_->house_count(); ++house) unfinished += sight_->open_in(house) > 0 ? 1 : 0;
  Solves total{.start_seconds = parameters.start * board_->cell_count() * unfinished / board_->house_count(),
               .entry_seconds = parameters.entry * sheet().open_cells()};
  Walk walk(*this, parameters);
  for (int run = 0; run < runs; ++run) {
    deadline.throw_if_passed();
    const double waits = walk.run(run, 1.0 / runs, total, nullptr);
    total.each_seconds.push_back(total.start_seconds + total.entry_seconds + waits);
  }
  return total;
}

Bottleneck HumanSimulation::bottleneck(const HumanParameters& parameters, int run) const {
  Solves unused;
  Bottleneck worst;
  Walk(*this, parameters).run(run, 1, unused, &worst);
  return worst;
}

}  // namespace kempe
