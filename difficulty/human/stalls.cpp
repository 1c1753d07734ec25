#include "kempe/difficulty/human/stalls.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "kempe/difficulty/human/steps.hpp"

namespace kempe {
namespace {

bool has_single(const Sight& sight) {
  return std::ranges::any_of(sight.open(), [&](Cell cell) { return sight.ways(cell).any(); });
}

void fill_singles(Sight& sight) {
  for (std::size_t before = 0; before != sight.open().size();) {
    before = sight.open().size();
    for (std::size_t index = before; index-- > 0;) {
      if (sight.ways(sight.open()[index]).any()) sight.fill(sight.open()[index]);
    }
  }
}

class RouteDrawer {
 public:
  explicit RouteDrawer(HardStepFinder finder) : finder_(std::move(finder)) {}

  Route draw(Sight sight, Random random) {
    Route route;
    while (!sight.open().empty()) {
      route.push_back(pass_stall(sight, random));
      fill_singles(sight);
    }
    return route;
  }

 private:
  // Routes part and meet again, so they share what was found on each sheet.
  std::vector<const HardStep*> open_steps(const Sheet& sheet) {
    std::vector<DigitSet> key;
    key.reserve(sheet.board().cell_count());
    for (Cell cell = 0; cell < sheet.board().cell_count(); ++cell) key.push_back(sheet.candidates(cell));
    const auto [known, is_new] = found_.try_emplace(std::move(key));
    if (is_new) known->second = finder_.find(sheet);
    std::vector<const HardStep*> steps;
    for (const HardStep& step : known->second) steps.push_back(&step);
    return steps;
  }

  // The person finds the open steps one by one, most of them to no avail, and looks afresh when they are used up.
  HumanStall pass_stall(Sight& sight, Random& random) {
    HumanStall stall{.open_cells = sight.sheet().open_cells()};
    std::pair<bool, double> hardest{false, 0};
    std::vector<const HardStep*> steps;
    const auto remains = [&](Candidate each) { return sight.sheet().candidates(each.cell).contains(each.digit); };
    while (!has_single(sight)) {
      std::erase_if(steps, [&](const HardStep* step) { return std::ranges::none_of(step->remove, remains); });
      if (steps.empty()) steps = open_steps(sight.sheet());
      double total = 0;
      for (const HardStep* step : steps) total += step->visibility;
      double rest = random.unit() * total;
      const HardStep& step = **std::find_if(steps.begin(), steps.end() - 1,
                                            [&](const HardStep* each) { return (rest -= each->visibility) < 0; });

      const std::pair cost{step.kind > HumanStep::kSet, stall.open_cells / total};
      (cost.first ? stall.advanced_effort : stall.basic_effort) += cost.second;
      ++stall.steps[step.kind];
      stall.remove.insert(stall.remove.end(), step.remove.begin(), step.remove.end());
      sight.remove(step.remove);
      if (cost > hardest) {
        hardest = cost;
        stall.hardest = step;
        stall.choices = static_cast<int>(steps.size());
      }
    }
    return stall;
  }

  HardStepFinder finder_;
  std::map<std::vector<DigitSet>, std::vector<HardStep>> found_;
};

}  // namespace

std::vector<Route> draw_routes(const Position& position, const Sight& sight, const HumanParameters& parameters,
                               bool marks, int count, std::uint64_t seed, const Deadline& deadline) {
  Sight stalled = sight;
  fill_singles(stalled);
  if (stalled.open().empty()) return {Route()};
  RouteDrawer drawer(HardStepFinder(position, parameters, marks, deadline));
  std::vector<Route> routes;
  routes.reserve(count);
  for (int index = 0; index < count; ++index) routes.push_back(drawer.draw(stalled, Random(~seed, index)));
  return routes;
}

}  // namespace kempe
