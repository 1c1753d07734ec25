// Matching as constraint solving. Each condition narrows the variables that it mentions, and so does the demand that
// the conclusion change something. When nothing narrows any more, the search gives a member to the most constrained
// variable, so the order of binding follows the position and not the text of the rule.

#include "kempe/rules/language/matcher.hpp"

#include <set>

#include "kempe/rules/language/diagram.hpp"
#include "kempe/rules/language/narrowing.hpp"

namespace kempe::language {
namespace {

// The conditions, and after them the goal: that a conclusion changes something.
using Constraints = BitSet<(kMostConditions + 1) / 64>;

// All that does not depend on the position.
template <class Set>
struct Plan {
  Plan(const Form& own_form, const Board& board, const Deadline& deadline)
      : form(own_form), goal(static_cast<int>(form.conditions.size())), watchers(form.variables.size()) {
    for (const Members& region : board.regions()) regions.push_back(Set::from(region));
    for (const Variable& variable : form.variables) domains.push_back(Set::from(board.domain(variable.kind)));
    for (const TermId condition : form.conditions) watch({condition});
    for (const Conclusion& conclusion : form.conclusions) {
      concluded.insert(concluded.end(), {conclusion.digits, conclusion.cells});
    }
    watch(concluded);
    for (int index = 0; index < std::ssize(form.variables); ++index) {
      if (form.variables[index].kind == Kind::kDrawn) drawn.insert(index);
    }
    if (!drawn.empty()) list_images(board, deadline);
  }

  void watch(const std::vector<TermId>& roots) {
    const int constraint = static_cast<int>(parts.size());
    for (const TermId id : parts.emplace_back(form.parts_of(roots))) {
      const Term& term = form.terms[id];
      if (term.op == Op::kVariable) watchers[term.number].insert(constraint);
      for (std::size_t i = 0; i < watchers.size() && term.op == Op::kOpen; ++i) {
        if (form.variables[i].kind == Kind::kDigit) watchers[i].insert(constraint);
      }
    }
  }

  void list_images(const Board& board, const Deadline& deadline) {
    const int count = board.geometry().cell_count();
    for (const Image& image : diagram_images(form, board, deadline)) {
      images.resize(images.size() + drawn.size());
      Set* const own = &images[images.size() - drawn.size()];
      for (const int code : image) own[code / count - drawn.front()].insert(code % count);
    }
  }

  const Form& form;
  int goal;
  std::vector<Set> regions;
  std::vector<Set> domains;
  std::vector<std::vector<TermId>> parts;  // of each constraint
  std::vector<Constraints> watchers;       // of each variable
  std::vector<TermId> concluded;
  BitSet<1> drawn;          // the variables of the diagram, which are consecutive
  std::vector<Set> images;  // their values, image after image
};

template <class Set>
class Search {
 public:
  Search(const Plan<Set>& plan, const Position& position, const Matcher::Visitor& visit, const MatchOptions& options)
      : plan_(plan),
        form_(plan.form),
        count_(static_cast<int>(form_.variables.size())),
        planes_(position, plan.regions),
        bounds_(form_, planes_),
        narrowing_(form_, planes_, bounds_),
        visit_(visit),
        options_(options),
        goal_digits_(options.target ? Set::of({options.target->digit}) : planes_.digits),
        goal_cells_(planes_.unfilled & (options.target ? Set::of({options.target->cell}) : planes_.cells)) {}

  bool run() {
    int depth = 2;  // each level gives some variable a member
    for (int index = 0; index < count_; ++index) {
      if (form_.variables[index].size > plan_.domains[index].size()) return true;
      depth += form_.variables[index].size;
    }
    ranges_.resize(static_cast<std::size_t>(depth) * count_ + 1);
    needs_.resize(ranges_.size());
    vacancies_.resize(static_cast<std::size_t>(depth) * (plan_.goal + 1));
    narrowing_.start(ranges_.data(), needs_.data());
    for (int index = 0; index < count_; ++index) {
      ranges_[index].high = plan_.domains[index];
      narrowing_.narrow_variable(index, {}, plan_.domains[index]);
    }
    const Constraints all = Constraints::below(plan_.goal + 1);
    explore(0, all, all);
    return !stopped_;
  }

 private:
  using Vacancy = typename Narrowing<Set>::Vacancy;

  // One of the variables takes one of the members. There is only one variable, or only one member.
  struct Choice {
    BitSet<1> variables;
    Set members;
  };

  Range<Set>* variables(int level) { return &ranges_[static_cast<std::size_t>(level) * count_]; }
  Set* needs(int level) { return &needs_[static_cast<std::size_t>(level) * count_]; }
  Vacancy* vacancies(int level) { return &vacancies_[static_cast<std::size_t>(level) * (plan_.goal + 1)]; }

  // `open` has the constraints that may still fail, and `stale` those whose variables have changed.
  void explore(int level, Constraints open, Constraints stale) {
    if (options_.on_choice) options_.on_choice();
    if (!propagate(level, open, stale) || is_known(level)) return;
    const Choice choice = choose(level, open);
    if (is_time_for_diagram(level, choice)) return place_diagram(level, open);
    if (choice.variables.empty()) return report(level);
    stale = {};
    for (const int index : choice.variables) {
      stale |= plan_.watchers[index];
      for (const int member : choice.members) {
        descend(level);
        narrowing_.narrow_variable(index, Set::of({member}), variables(level)[index].high);
        if (!narrowing_.failed()) explore(level + 1, open, stale);
        // The later branches do without this choice, so no binding is met twice.
        narrowing_.start(variables(level), needs(level));
        narrowing_.narrow_variable(index, {}, variables(level)[index].high.without(member));
        if (stopped_ || narrowing_.failed() || is_known(level)) return;
      }
    }
  }

  void descend(int level) {
    std::copy_n(variables(level), count_, variables(level + 1));
    std::copy_n(needs(level), count_, needs(level + 1));
    std::copy_n(vacancies(level), plan_.goal + 1, vacancies(level + 1));
    narrowing_.start(variables(level + 1), needs(level + 1));
  }

  // Takes the stale constraints in turn, round and round.
  bool propagate(int level, Constraints& open, Constraints stale) {
    while ((stale &= open).any()) {
      for (const int constraint : Constraints(stale)) {
        stale.erase(constraint);
        bounds_.compute(plan_.parts[constraint], variables(level));
        narrowing_.start(variables(level), needs(level));
        if (constraint == plan_.goal) {
          if (!enforce_goal()) return false;
        } else if (bounds_.answer(form_.conditions[constraint]) == Answer::kYes) {
          open.erase(constraint);
        } else {
          narrowing_.enforce(form_.conditions[constraint], true);
        }
        if (narrowing_.failed()) return false;
        vacancies(level)[constraint] = narrowing_.vacancy();
        for (const int index : narrowing_.changed()) stale |= plan_.watchers[index];
      }
    }
    return true;
  }

  // The cells that a conclusion may yet change.
  Set victims_of(const Conclusion& conclusion) const {
    const Set digits = bounds_[conclusion.digits].high & goal_digits_;
    if (digits.empty()) return {};
    return bounds_[conclusion.cells].high & goal_cells_ &
           (conclusion.places ? planes_.cells : planes_.places_of(digits));
  }

  bool enforce_goal() {
    const Conclusion* only = nullptr;
    Set victims;
    for (const Conclusion& conclusion : form_.conclusions) {
      const Set own = victims_of(conclusion);
      if (own.empty()) continue;
      if (only != nullptr) return true;
      only = &conclusion;
      victims = own;
    }
    if (only == nullptr) return false;
    narrowing_.meet(only->cells, victims);
    narrowing_.meet(only->digits, only->places ? goal_digits_ : planes_.candidates_of(victims) & goal_digits_);
    return true;
  }

  // What the conclusions change, or nothing while that is still open.
  std::vector<Set> fixed_conclusions(int level) {
    bounds_.compute(plan_.parts[plan_.goal], variables(level));
    std::vector<Set> key;
    for (const Conclusion& conclusion : form_.conclusions) {
      const Range<Set>& digits = bounds_[conclusion.digits];
      const Set victims = conclusion.places ? planes_.unfilled : planes_.unfilled & planes_.places_of(digits.high);
      const Set cells = bounds_[conclusion.cells].high & victims;
      if (!digits.is_fixed() || !cells.within(bounds_[conclusion.cells].low)) return {};
      key.insert(key.end(), {digits.high, cells});
    }
    return key;
  }
  bool is_known(int level) { return !reported_.empty() && reported_.contains(fixed_conclusions(level)); }

  // The fewest options for each open constraint. A variable that no open constraint mentions may be anything.
  Choice choose(int level, const Constraints& open) {
    Choice best;
    int best_options = 1;
    int best_weight = 0;
    const auto offer = [&](const Choice& choice) {
      const int options = choice.variables.size() * choice.members.size();
      const int weight = (plan_.watchers[choice.variables.front()] & open).size();
      if (options * best_weight >= best_options * weight) return;
      best = choice;
      best_options = options;
      best_weight = weight;
    };
    for (const int index : BitSet<1>::below(count_) - plan_.drawn) {
      const Range<Set>& range = variables(level)[index];
      const Set& need = needs(level)[index];
      const bool is_needy = need.any() && !need.meets(range.low);
      if (!range.is_fixed()) offer({BitSet<1>::of({index}), is_needy ? need & range.high : range.high - range.low});
    }
    for (const int constraint : open) {
      const auto& [takers, member] = vacancies(level)[constraint];
      if (takers.any() && !takers.meets(plan_.drawn)) offer({takers, Set::of({member})});
    }
    return best;
  }

  // A pass over all images is dear, so the digits and one other variable go first and narrow the cells.
  bool is_time_for_diagram(int level, const Choice& choice) {
    if (plan_.drawn.empty() || has_image_) return false;
    if (choice.variables.empty()) return true;
    const auto is_digit = [&](int index) { return form_.variables[index].kind == Kind::kDigit; };
    for (int index = 0; index < count_ && !is_digit(choice.variables.front()); ++index) {
      if (!is_digit(index) && variables(level)[index].low.any()) return true;
    }
    return false;
  }

  void place_diagram(int level, const Constraints& open) {
    const std::size_t width = plan_.drawn.size();
    const Range<Set>* const drawn = variables(level) + plan_.drawn.front();
    has_image_ = true;
    for (std::size_t at = 0; at < plan_.images.size() && !stopped_; at += width) {
      const Set* const image = &plan_.images[at];
      std::size_t fit = 0;
      while (fit < width && image[fit].within(drawn[fit].high) && drawn[fit].low.within(image[fit])) ++fit;
      if (fit < width) continue;
      descend(level);
      for (std::size_t i = 0; i < width; ++i) narrowing_.narrow_variable(plan_.drawn.front() + i, image[i], image[i]);
      explore(level + 1, open, open);
    }
    has_image_ = false;
  }

  void report(int level) {
    reported_.insert(fixed_conclusions(level));
    Binding binding;
    for (int index = 0; index < count_; ++index) {
      const Range<Set>& range = variables(level)[index];
      Members& value = binding.emplace_back(Members::from(range.low));
      for (const int member : range.high) {
        if (value.size() < form_.variables[index].size) value.insert(member);
      }
    }
    stopped_ = !visit_(binding);
  }

  const Plan<Set>& plan_;
  const Form& form_;
  int count_;
  Planes<Set> planes_;
  Bounds<Set> bounds_;
  Narrowing<Set> narrowing_;
  const Matcher::Visitor& visit_;
  const MatchOptions& options_;
  Set goal_digits_;
  Set goal_cells_;
  std::vector<Range<Set>> ranges_;  // the variables, level after level
  std::vector<Set> needs_;
  std::vector<Vacancy> vacancies_;  // of each constraint
  std::set<std::vector<Set>> reported_;
  bool has_image_ = false;
  bool stopped_ = false;
};

template <class Set>
auto matching(const Form& form, const Board& board, const Deadline& deadline) {
  return [plan = std::make_shared<const Plan<Set>>(form, board, deadline)](
             const Position& position, const Matcher::Visitor& visit, const MatchOptions& options) {
    return Search<Set>(*plan, position, visit, options).run();
  };
}

}  // namespace

Matcher::Matcher(const Form& form, const Board& board, const Deadline& deadline) {
  if (board.geometry().is_narrow() && board.regions().size() <= NarrowCells::kCapacity) {
    match_ = matching<NarrowCells>(form, board, deadline);
  } else {
    match_ = matching<WideCells>(form, board, deadline);
  }
}

}  // namespace kempe::language
