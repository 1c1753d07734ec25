// Fish, by their usual names. One search finds them all (fish_search.hpp); a name is a shape, a size and a kind of fin.

#include <array>
#include <map>

#include "kempe/rules/engines/fish_search.hpp"
#include "kempe/rules/engines/placements.hpp"

namespace kempe {
namespace {

constexpr int kLargeFish = 5;         // stands for five and more
constexpr int kLargestIrregular = 7;  // the default bound on franken and mutant fish
constexpr long kFishEffort = 3'000'000;

// Only basic fish tell sashimi from finned. Siamese fish are two finned ones with the same base.
enum class Fins { kNone, kFinned, kSashimi, kSiamese };

struct Species {
  FishShape shape;
  Fins fins;
  int size;
};

template <class Cells>
FishShape shape_of(const Geometry& geometry, const Fish<Cells>& fish) {
  for (const FishShape shape : {FishShape::kBasic, FishShape::kFranken}) {
    const auto are = [&](const std::vector<House>& houses, HouseKind lines) {
      return std::ranges::all_of(houses, [&](House house) { return may_stand_for(geometry, house, lines, shape); });
    };
    if (are(fish.base, HouseKind::kRow) && are(fish.cover, HouseKind::kColumn)) return shape;
    if (are(fish.base, HouseKind::kColumn) && are(fish.cover, HouseKind::kRow)) return shape;
  }
  return FishShape::kMutant;
}

template <class Cells>
Fins fins_of(const Grid<Cells>& grid, const Fish<Cells>& fish, FishShape shape) {
  if (fish.fins.empty()) return Fins::kNone;
  const auto is_thin = [&](House house) { return (grid.places(fish.digit, house) - fish.fins).size() < 2; };
  return shape == FishShape::kBasic && std::ranges::any_of(fish.base, is_thin) ? Fins::kSashimi : Fins::kFinned;
}

template <class Cells>
std::string cover_words(const Geometry& geometry, const Fish<Cells>& fish) {
  std::string words = "in " + house_list(geometry, fish.cover);
  if (fish.fins.empty()) return words;
  return fmt::format("{} or in the fin{} {}", words, fish.fins.size() == 1 ? "" : "s",
                     cell_list(geometry, fish.fins.list()));
}

// A Siamese fish has two halves with one base, and any other fish one. `needed` is empty if all of the base is.
template <class Cells>
std::string fish_words(const Geometry& geometry, const std::vector<Fish<Cells>>& halves, const Truths& needed) {
  const Fish<Cells>& fish = halves.front();
  std::string words = fmt::format("in {}, {} fits only {}", house_list(geometry, fish.base), fish.digit + 1,
                                  cover_words(geometry, fish));
  if (halves.size() > 1) words += ", and likewise only " + cover_words(geometry, halves.back());
  if (!needed.empty()) words += fmt::format(" (of the base, {} will do)", truth_list(geometry, needed));
  return words;
}

template <class Cells>
class Catch {
 public:
  Catch(const Grid<Cells>& grid, StepSink& sink, Species species) : grid_(grid), sink_(sink), species_(species) {}

  void add(const Fish<Cells>& fish) {
    if (sink_.satisfied() || shape_of(grid_.geometry(), fish) != species_.shape) return;
    const Fins fins = fins_of(grid_, fish, species_.shape);
    if (species_.fins == Fins::kSiamese ? fins == Fins::kNone : fins != species_.fins) return;
    std::vector<Fish<Cells>>& siblings = by_base_[{fish.digit, fish.base}];
    if (std::ranges::find(siblings, fish.victims, &Fish<Cells>::victims) != siblings.end()) return;
    if (species_.fins != Fins::kSiamese) {
      add_trimmed({fish});
    } else {
      for (const Fish<Cells>& sibling : siblings) add_siamese(sibling, fish);
    }
    siblings.push_back(fish);
  }

 private:
  void add_siamese(const Fish<Cells>& one, const Fish<Cells>& other) {
    if (one.victims.within(other.victims) || other.victims.within(one.victims)) return;
    add_trimmed({one, other});
  }

  // Fewer base houses may do. A basic or finless fish is then left to the simpler pattern inside it. For the others
  // that pattern may be a net which is no fish at all, so they stay, and cite only the houses that they need.
  void add_trimmed(std::vector<Fish<Cells>> halves) {
    constexpr long kMostChoices = 5000;
    Deduction deduction;
    const Digit digit = halves.front().digit;
    for (const Fish<Cells>& half : halves) append(deduction.remove, digit, half.victims);
    for (const House house : halves.front().base) deduction.truths.push_back(Truth::of_house(house, digit));
    Truths needed;
    TruthSearch<Cells> search(grid_, sink_, deduction.truths);
    search.give_up_after(kMostChoices);
    search.minimise(deduction.remove);
    if (search.truths().size() < deduction.truths.size()) {
      if (species_.shape == FishShape::kBasic || species_.fins == Fins::kNone || search.truths().size() == 1) return;
      deduction.rank = static_cast<int>(deduction.truths.size()) + 1;
      deduction.truths = needed = search.truths();
    }
    deduction.explain =
        told([own = std::move(halves), needed](const Geometry& geometry) { return fish_words(geometry, own, needed); });
    sink_.add(std::move(deduction));
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  Species species_;
  std::map<std::pair<Digit, std::vector<House>>, std::vector<Fish<Cells>>> by_base_;
};

template <class Cells>
void find_fish(const Grid<Cells>& grid, StepSink& sink, Species species) {
  const Candidates suspects = digit_suspects(grid, sink).list();
  Catch<Cells> caught(grid, sink, species);
  const int largest = species.size < kLargeFish ? species.size : grid.size() - 1;
  for (int size = species.size; size <= largest; ++size) {
    FishSearch<Cells> search(grid, sink, species.shape, size, [&](const Fish<Cells>& fish) { caught.add(fish); });
    for (const Candidate suspect : suspects) {
      // Each base house holds another of the digits still to place, and the victim is one more.
      if (size + grid.filled(suspect.digit).size() >= grid.size() + 1) continue;
      if (species.shape != FishShape::kBasic && size > kLargestIrregular && !sink.may_exceed_bound()) return;
      search.run(suspect);
      if (sink.satisfied()) return;
    }
  }
}

std::vector<std::string> hodoku_codes(Species species) {
  const int shape = static_cast<int>(species.shape);
  std::vector<int> families = {species.fins == Fins::kNone ? 2 * shape + 1 : 2 * shape + 2};
  if (species.shape == FishShape::kBasic) {
    families = species.fins == Fins::kSiamese ? std::vector{1, 2} : std::vector{static_cast<int>(species.fins)};
  }
  std::vector<std::string> codes;
  for (const int family : families) {
    for (int size = species.size; size <= (species.size < kLargeFish ? species.size : 7); ++size) {
      codes.push_back(fmt::format("03{}{}{}", family, size - 2, species.fins == Fins::kSiamese ? "1" : ""));
    }
  }
  return codes;
}

// Plain basic fish come right after sets. A Siamese fish never comes before its halves, and nishio comes before the
// large irregular ones, which are slow to find and hard to see.
int cost_of(Species species) {
  const int fins = static_cast<int>(species.fins);
  const int within_family = 4 * (species.size - 2) + fins;
  if (species.fins == Fins::kSiamese) return 740 + 4 * static_cast<int>(species.shape) + species.size - 2;
  if (species.shape == FishShape::kBasic)
    return species.fins == Fins::kNone ? 200 + within_family : 400 + within_family;
  if (species.size == kLargeFish) return 730 + 2 * static_cast<int>(species.shape) + fins;
  return (species.shape == FishShape::kFranken ? 640 : 660) + within_family;
}

Rule rule_for(Species species) {
  constexpr std::array<const char*, 4> kFins = {"", "finned-", "sashimi-", "siamese-"};
  constexpr std::array<const char*, 3> kShapes = {"", "franken-", "mutant-"};
  constexpr std::array<const char*, 4> kSizes = {"x-wing", "swordfish", "jellyfish", "large-fish"};
  constexpr std::array<const char*, 3> kHouses = {"lines", "lines or blocks", "houses of any kind"};
  constexpr std::array<const char*, 4> kWith = {"", ", with fins", ", with fins that it cannot do without",
                                                ", finned in two ways"};
  const auto shape = static_cast<std::size_t>(species.shape);
  const auto fins = static_cast<std::size_t>(species.fins);
  return {.name = fmt::format("{}{}{}", kFins.at(fins), kShapes.at(shape), kSizes.at(species.size - 2)),
          .summary = fmt::format("{}{} {} whose places of a digit lie in as many others{}", species.size,
                                 species.size == kLargeFish ? " or more" : "", kHouses.at(shape), kWith.at(fins)),
          .cost = cost_of(species),
          .groups = {"fish", std::string(shape == 0 ? "basic-" : kShapes.at(shape)) + "fish"},
          .hodoku = hodoku_codes(species),
          .effort = kFishEffort,
          .find = Finder([=](const auto& grid, StepSink& sink) { find_fish(grid, sink, species); }),
          .level = Level::kPatterns};
}

}  // namespace

Rules fish_rules() {
  Rules rules;
  for (const FishShape shape : {FishShape::kBasic, FishShape::kFranken, FishShape::kMutant}) {
    for (const Fins fins : {Fins::kNone, Fins::kFinned, Fins::kSashimi, Fins::kSiamese}) {
      if (fins == Fins::kSashimi && shape != FishShape::kBasic) continue;
      for (int size = 2; size <= kLargeFish; ++size) rules.push_back(rule_for({shape, fins, size}));
    }
  }
  return rules;
}

}  // namespace kempe
