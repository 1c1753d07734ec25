// Every second stalled puzzle is held out. Sightings from the others are grouped by their drafts, and the groups are
// taken smallest and commonest first. A group that a rule kept earlier explains joins that rule. Any other is proved,
// stripped of the conditions that it does not need, and kept.

#include "kempe/research/mining/miner.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
#include "kempe/research/mining/draft.hpp"
#include "kempe/research/mining/naming.hpp"
#include "kempe/research/prover/prover.hpp"
#include "kempe/research/prover/rule_picture.hpp"
#include "kempe/rules/language/parser.hpp"
#include "kempe/solver/engine.hpp"
#include "kempe/solver/in_order.hpp"

namespace kempe {
namespace {

constexpr std::size_t kMostMined = 200;  // more puzzles add time, and hardly a common shape
constexpr double kProofSeconds = 30;

struct Shape {
  Draft draft;
  int truths = 0;
  std::vector<const Sighting*> sightings;
  std::set<std::size_t> puzzles;
};

struct Kept {
  Shape shape;
  std::unique_ptr<TrialRule> rule;
};

language::Form form_of(const Draft& draft) { return language::parse_rules(draft.text("draft"), "a draft")[0].forms[0]; }

class Miner {
 public:
  Miner(const GeometryPtr& geometry, const MineOptions& options) : options_(options), board_(geometry) {}

  Mined run(const std::vector<Position>& puzzles) && {
    find_stalls(puzzles);
    for (Shape& shape : find_shapes()) consider(std::move(shape));
    const Namer namer(board_);
    result_.rules.resize(kept_.size());
    for_each_in_order(options_.threads, kept_.size(), [&](std::size_t i) { result_.rules[i] = finished(i, namer); });
    std::ranges::stable_sort(result_.rules, std::greater(), &MinedRule::fires);
    return std::move(result_);
  }

 private:
  Deadline deadline() const {
    return options_.timeout ? options_.deadline.at_most(*options_.timeout) : options_.deadline;
  }
  Solver known_rules() const {
    SolveOptions solve{options_.known, false};
    solve.rules.search = false;
    return Solver(solve);
  }

  void find_stalls(const std::vector<Position>& puzzles) {
    std::vector<std::optional<Stall>> stalls(puzzles.size());
    std::vector<Status> statuses(puzzles.size());
    const auto stall = [&](std::size_t i) {
      const Outcome outcome = known_rules().solve(puzzles[i], deadline());
      statuses[i] = outcome.status;
      if (outcome.status == Status::kStuck) stalls[i] = {outcome.end, count_solutions(outcome.end, 1).examples.front()};
    };
    for_each_in_order(options_.threads, puzzles.size(), stall, [&](std::size_t i) {
      if (statuses[i] != Status::kSolved && statuses[i] != Status::kStuck) ++result_.skipped;
      if (!stalls[i]) return;
      (mined_.size() <= held_out_.size() && mined_.size() < kMostMined ? mined_ : held_out_)
          .push_back(std::move(*stalls[i]));
    });
    result_.mined = std::ssize(mined_);
    result_.held_out = std::ssize(held_out_);
  }

  std::vector<Shape> find_shapes() {
    sightings_.resize(mined_.size());
    std::vector<std::vector<Draft>> drafts(mined_.size());
    std::map<std::string, Shape> by_draft;
    const auto look = [&](std::size_t i) {
      Solver known = known_rules();
      sightings_[i] = find_sightings(mined_[i], known, options_.max_truths, options_.assume_unique, deadline());
      for (const Sighting& sighting : sightings_[i]) drafts[i].push_back(draft_of(sighting, options_.assume_unique));
    };
    for_each_in_order(options_.threads, mined_.size(), look, [&](std::size_t i) {
      for (std::size_t j = 0; j < drafts[i].size(); ++j) {
        const Shape first{drafts[i][j], static_cast<int>(sightings_[i][j].truths.size())};
        Shape& shape = by_draft.try_emplace(first.draft.text(""), first).first->second;
        shape.sightings.push_back(&sightings_[i][j]);
        shape.puzzles.insert(i);
      }
      drafts[i] = {};
    });
    std::vector<Shape> shapes;
    shapes.reserve(by_draft.size());
    for (auto& [draft, shape] : by_draft) shapes.push_back(std::move(shape));
    std::ranges::stable_sort(shapes, {},
                             [](const Shape& shape) { return std::pair(shape.truths, -std::ssize(shape.puzzles)); });
    result_.shapes = std::ssize(shapes);
    return shapes;
  }

  long kept_of_size(int truths, std::size_t before) const {
    return std::count_if(kept_.begin(), kept_.begin() + static_cast<std::ptrdiff_t>(before),
                         [&](const Kept& kept) { return kept.shape.truths == truths; });
  }

  void consider(Shape shape) {
    if (kept_of_size(shape.truths, kept_.size()) >= options_.max_rules) {
      ++result_.left_over;
    } else if (Kept* const earlier = explaining(shape)) {
      std::vector<const Sighting*>& all = earlier->shape.sightings;
      all.insert(all.end(), shape.sightings.begin(), shape.sightings.end());
    } else if (is_sound(shape.draft)) {
      drop_conditions(shape.draft);
      auto rule = std::make_unique<TrialRule>(form_of(shape.draft), board_);
      kept_.push_back({std::move(shape), std::move(rule)});
    } else {
      ++result_.unproved;
    }
  }

  // Sightings of one shape argue alike, so the first and the last stand for all.
  Kept* explaining(const Shape& shape) {
    const Sighting& first = *shape.sightings.front();
    const Sighting& last = *shape.sightings.back();
    const Position first_alone = in_isolation(first);
    const Position last_alone = in_isolation(last);
    for (Kept& kept : kept_) {
      if (kept.rule->match(first_alone, first.victim) && kept.rule->match(last_alone, last.victim)) return &kept;
    }
    return nullptr;
  }

  bool is_sound(const Draft& draft) const {
    const Deadline limit = options_.deadline.at_most(options_.timeout.value_or(kProofSeconds));
    return prove(form_of(draft), board_, {.deadline = limit, .known_to_match = true}).verdict == Soundness::kSound;
  }

  // A wrong step in the corpus refutes most weakened drafts long before Z3 would.
  bool goes_wrong(const Draft& draft) const {
    constexpr std::size_t kMostTried = 30;
    const TrialRule rule(form_of(draft), board_);
    for (std::size_t i = 0; i < std::min(mined_.size(), kMostTried); ++i) {
      if (rule.goes_wrong(mined_[i].position, mined_[i].solution)) return true;
    }
    return false;
  }

  void drop_conditions(Draft& draft) const {
    for (auto index = std::ssize(draft.conditions) - 1; index >= 0; --index) {
      Draft weaker = draft;
      weaker.conditions.erase(weaker.conditions.begin() + index);
      if (!goes_wrong(weaker) && is_sound(weaker)) draft = std::move(weaker);
    }
  }

  // The numbers go on from those of the known rules, so that the rules of two runs can be used together.
  std::string name_of(std::size_t index) const {
    const int truths = kept_[index].shape.truths;
    const std::string stem = fmt::format("mined-{}-", truths);
    int taken = 0;
    for (const Rule* rule : options_.known.rules) {
      if (rule->name.starts_with(stem)) taken = std::max(taken, parse_int(rule->name.substr(stem.size())).value_or(0));
    }
    return stem + std::to_string(taken + kept_of_size(truths, index) + 1);
  }

  MinedRule finished(std::size_t index, const Namer& namer) const {
    const auto& [shape, rule] = kept_[index];
    MinedRule mined{.name = name_of(index),
                    .truths = shape.truths,
                    .assumes_unique = shape.draft.assumes_unique,
                    .seen = std::ssize(shape.sightings),
                    .known = namer.names_for(shape.sightings, shape.draft.assumes_unique)};
    for (const Stall& stall : held_out_) mined.fires += rule->match(stall.position) ? 1 : 0;
    mined.text =
        fmt::format("# Mined from {}. It advances {} of {} that were held out.\n", count_of(shape.truths, "truth"),
                    mined.fires, count_of(result_.held_out, "stalled puzzle"));
    if (!mined.known.empty()) mined.text += fmt::format("# Known cases: {}.\n", fmt::join(mined.known, ", "));
    mined.text += shape.draft.text(mined.name);
    mined.picture = picture(mined.name, *rule, *shape.sightings.front());
    return mined;
  }

  // The binding comes from the isolated pattern, so that it names the cells of these truths and of no others.
  static std::string picture(const std::string& name, const TrialRule& rule, const Sighting& sighting) {
    Step step{.remove = {sighting.victim}};
    for (const Truth truth : sighting.truths) step.truths.push_back(sighting.position->candidates_of(truth));
    const auto binding = rule.match(in_isolation(sighting), sighting.victim);
    return rule_picture(name, rule.form(), *sighting.position, binding.value_or(language::Binding()), step);
  }

  const MineOptions& options_;
  language::Board board_;
  std::vector<Stall> mined_;
  std::vector<Stall> held_out_;
  std::vector<std::vector<Sighting>> sightings_;
  std::vector<Kept> kept_;
  Mined result_;
};

}  // namespace

Mined mine(const std::vector<Position>& puzzles, const MineOptions& options) {
  if (puzzles.empty()) return {};
  return Miner(puzzles.front().shared_geometry(), options).run(puzzles);
}

}  // namespace kempe
