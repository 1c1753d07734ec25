// Aligned pair and triple exclusion: try every way to fill two or three cells, and strike those that would empty a
// cell which sees them all. A candidate that no way is left for goes.

#include "kempe/rules/engines/cases.hpp"
#include "kempe/rules/engines/truth_search.hpp"
#include "kempe/rules/rule.hpp"

namespace kempe {
namespace {

template <class Cells>
class Exclusion {
 public:
  Exclusion(const Grid<Cells>& grid, StepSink& sink, std::size_t size) : grid_(grid), sink_(sink), size_(size) {}

  void run() {
    Cells small;
    for (int count = 2; count <= static_cast<int>(size_); ++count) small |= grid_.with_candidates(count);
    add_cell(grid_.open(), small);
  }

 private:
  void add_cell(Cells options, const Cells& watchers) {
    if (base_.size() == size_) return judge(watchers);
    for (const Cell cell : Cells(options)) {
      sink_.spend();
      options.erase(cell);
      // One watcher alone says no more than a wing does.
      if ((watchers & grid_.peers(cell)).size() < 2) continue;
      base_.push_back({cell, 0});
      add_cell(options, watchers & grid_.peers(cell));
      base_.pop_back();
    }
  }

  // Marks the candidates of every filling that leaves each watcher a digit.
  void fill(std::size_t next, DigitSet used, const Cells& watchers) {
    sink_.spend();
    if (std::ranges::any_of(watchers, [&](Cell cell) { return grid_.candidates(cell).within(used); })) return;
    if (next == size_) {
      for (std::size_t i = 0; i < size_; ++i) possible_[i].insert(base_[i].digit);
      return;
    }
    DigitSet options = grid_.candidates(base_[next].cell);
    for (std::size_t i = 0; i < next; ++i) {
      if (grid_.peers(base_[next].cell).contains(base_[i].cell)) options.erase(base_[i].digit);
    }
    for (const Digit digit : options) {
      base_[next].digit = digit;
      fill(next + 1, used.with(digit), watchers);
    }
  }

  void judge(const Cells& watchers) {
    possible_.assign(size_, {});
    fill(0, {}, watchers);
    Candidates victims;
    Cells base;
    for (std::size_t i = 0; i < size_; ++i) {
      base.insert(base_[i].cell);
      for (const Digit digit : grid_.candidates(base_[i].cell) - possible_[i])
        victims.push_back({base_[i].cell, digit});
    }
    if (victims.empty()) return;
    Truths truths;
    cite_cells(truths, watchers);
    cite_cells(truths, base);
    TruthSearch<Cells> search(grid_, sink_, truths);
    search.minimise(victims);
    Cells needed;
    for (const Truth truth : search.truths()) needed.insert(truth.index);
    Cells involved = needed;
    for (const Candidate victim : victims) involved.insert(victim.cell);
    if (!base.within(involved) || (needed - base).empty()) return;
    const auto reason = [filled = base.list(), emptied = (needed - base).list()](const Position& position,
                                                                                 const Deduction& /*deduction*/) {
      return fmt::format("trying the ways to fill {}, which must leave a digit for {}",
                         cell_list(position.geometry(), filled), cell_list(position.geometry(), emptied));
    };
    sink_.add(told_by_cases({.remove = victims, .truths = search.truths()}, reason));
  }

  const Grid<Cells>& grid_;
  StepSink& sink_;
  std::size_t size_;
  Candidates base_;
  std::vector<DigitSet> possible_;
};

Rule rule(std::string name, int cost, const std::string& code, std::size_t size) {
  return {.name = std::move(name),
          .summary = fmt::format("the fillings of {} cells that empty no cell which sees them all", size),
          .cost = cost,
          .groups = {"als"},
          .hodoku = {code},
          .effort = 10'000'000,
          .find = Finder([=](const auto& grid, StepSink& sink) { Exclusion(grid, sink, size).run(); })};
}

}  // namespace

Rules aligned_exclusion_rules() {
  return {rule("aligned-pair-exclusion", 634, "1000", 2), rule("aligned-triple-exclusion", 797, "1001", 3)};
}

}  // namespace kempe
