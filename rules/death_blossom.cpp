// Death blossom: each candidate of a stem cell locks an almost locked set, a petal. A digit that all the petals have
// holds in one of them.

#include "kempe/rules/engines/almost_locked_sets.hpp"

namespace kempe {
namespace {

template <class Cells>
class Blossom {
 public:
  Blossom(const Grid<Cells>& grid, StepSink& sink, Cell stem)
      : grid_(grid), sink_(sink), stem_(stem), links_(grid.candidates(stem).list()), petals_(links_.size()) {
    for (const CellGroup<Cells>& set : almost_locked_sets(grid, sink)) {
      sink.spend();
      for (std::size_t i = 0; i < links_.size(); ++i) {
        const Cells places = set.cells & grid.places(links_[i]);
        if (places.any() && places.within(grid.peers(stem))) petals_[i].push_back(&set);
      }
    }
  }

  void run() {
    if (std::ranges::any_of(petals_, [](const auto& options) { return options.empty(); })) return;
    for (const Digit digit : grid_.geometry().digits() - grid_.candidates(stem_))
      add_petal(digit, grid_.places(digit), {});
  }

 private:
  void add_petal(Digit digit, const Cells& victims, const Cells& cited) {
    if (!sink_.wants(cited.size() + 1)) return;
    if (chosen_.size() == links_.size()) return report(cited);
    // Petals come smallest first, so a later one must leave a victim that no earlier one left.
    std::vector<Cells> tried;
    for (const CellGroup<Cells>* petal : petals_[chosen_.size()]) {
      if (!petal->digits.contains(digit)) continue;
      sink_.spend();
      const Cells left = victims & grid_.common_peers(petal->cells & grid_.places(digit));
      if (left.empty() || std::ranges::any_of(tried, [&](const Cells& before) { return left.within(before); }))
        continue;
      tried.push_back(left);
      chosen_.push_back(petal);
      add_petal(digit, left, cited | petal->cells);
      chosen_.pop_back();
    }
  }

  void report(const Cells& cited) {
    const Geometry& geometry = grid_.geometry();
    DigitSet shared = geometry.digits() - grid_.candidates(stem_);
    for (const CellGroup<Cells>* petal : chosen_) shared &= petal->digits;
    Deduction deduction;
    std::vector<std::string> outcomes;
    for (const Digit digit : shared) {
      const Cells places = cited & grid_.places(digit);
      const Cells victims = grid_.common_peers(places) & grid_.places(digit);
      append(deduction.remove, digit, victims);
      if (victims.any())
        outcomes.push_back(fmt::format("{} is {}", cell_list(geometry, places.list(), "or"), digit + 1));
    }
    cite_cells(deduction.truths, cited.with(stem_));
    for (std::size_t i = 0; i < links_.size(); ++i) {
      deduction.reason +=
          fmt::format("if {} is {}, that leaves {} for {}; ", cell_name(geometry, stem_), links_[i] + 1,
                      digit_list(chosen_[i]->digits.without(links_[i])), cell_list(geometry, chosen_[i]->cells.list()));
    }
    deduction.reason += "so " + join_words(outcomes);
    sink_.add(std::move(deduction));
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  Cell stem_;
  std::vector<Digit> links_;
  std::vector<std::vector<const CellGroup<Cells>*>> petals_;  // for each candidate of the stem
  std::vector<const CellGroup<Cells>*> chosen_;
};

template <class Cells>
void find_death_blossoms(const Grid<Cells>& grid, StepSink& sink) {
  for (const Cell stem : grid.open() - grid.with_candidates(1)) Blossom<Cells>(grid, sink, stem).run();
}

}  // namespace

Rules death_blossom_rules() {
  return {{.name = "death-blossom",
           .summary = "a cell whose every candidate locks an almost locked set",
           .cost = 630,
           .groups = {"als"},
           .hodoku = {"0904"},
           .effort = 10'000'000,
           .find = Finder([](const auto& grid, StepSink& sink) { find_death_blossoms(grid, sink); })}};
}

}  // namespace kempe
