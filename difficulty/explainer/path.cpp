#include "kempe/difficulty/explainer/path.hpp"

#include <utility>

#include "kempe/difficulty/explainer/techniques.hpp"

namespace kempe::explainer {

struct Path::Technique {
  enum Method { kDirect, kNakedSingle, kPatterns, kFirstPattern, kWings, kLoop, kGrave, kAligned, kChains, kForcing };

  Method method = kPatterns;
  Score score;  // the least that it gives
  int size = 0;
  PatternKind kind = PatternKind::kPointing;
  double covered_from = 100;  // once the rating is this high, the indirect form does the same work
  Style style;
};

namespace {

using Technique = Path::Technique;

constexpr Score kFullHouse{1.0, {"Hidden Single", "HS"}};
constexpr Score kSingleInBlock{1.2, {"Hidden Single", "HS"}};
constexpr Score kSingleInLine{1.5, {"Hidden Single", "HS"}};
constexpr Score kNakedSingle{2.3, {"Naked Single", "NS"}};
constexpr Score kDirectPointing{1.7, {"Direct Pointing", "DP"}};
constexpr Score kDirectClaiming{1.9, {"Direct Claiming", "DC"}};
constexpr Score kPointing{2.6, {"Pointing", "Po"}};
constexpr Score kClaiming{2.8, {"Claiming", "Cl"}};

constexpr Technique forcing(double score, Style style) {
  return {.method = Technique::kForcing, .score = {score}, .style = style};
}

// In the order that Explainer tries them, after the hidden singles. Claiming's list may hold pointing too.
constexpr std::array kTechniques{
    Technique{Technique::kDirect, kDirectPointing, 1, PatternKind::kPointing, 2.6},
    Technique{Technique::kDirect, kDirectPointing, 1, PatternKind::kClaiming, 2.8},
    Technique{Technique::kDirect, {2.0, {"Direct Hidden Pair", "DP"}}, 2, PatternKind::kHiddenAnywhere, 3.4},
    Technique{Technique::kNakedSingle, kNakedSingle},
    Technique{Technique::kDirect, {2.5, {"Direct Hidden Triplet", "DT"}}, 3, PatternKind::kHiddenAnywhere, 4.0},
    Technique{Technique::kPatterns, kPointing, 1, PatternKind::kPointing},
    Technique{Technique::kPatterns, kPointing, 1, PatternKind::kClaiming},
    Technique{Technique::kPatterns, {2.9, {"Generalized Intersections", "gI"}}, 1, PatternKind::kGeneralisedLocked},
    Technique{Technique::kPatterns, {3.0, {"Naked Pair", "NP"}}, 2, PatternKind::kNaked},
    Technique{Technique::kPatterns, {3.0, {"Generalized Naked Pair", "gNP"}}, 2, PatternKind::kGeneralisedNaked},
    Technique{Technique::kPatterns, {3.2, {"X-Wing", "XW"}}, 2, PatternKind::kFish},
    Technique{Technique::kPatterns, {3.4, {"Hidden Pair", "HP"}}, 2, PatternKind::kHidden},
    Technique{Technique::kPatterns, {3.6, {"Naked Triplet", "NT"}}, 3, PatternKind::kNaked},
    Technique{Technique::kPatterns, {3.6, {"Generalized Naked Triplet", "gNT"}}, 3, PatternKind::kGeneralisedNaked},
    Technique{Technique::kPatterns, {3.8, {"Swordfish", "SF"}}, 3, PatternKind::kFish},
    Technique{Technique::kPatterns, {4.0, {"Hidden Triplet", "HT"}}, 3, PatternKind::kHidden},
    Technique{Technique::kWings, {4.2, {"XY-Wing", "XYW"}}, 2},
    Technique{Technique::kWings, {4.4, {"XYZ-Wing", "XYZW"}}, 3},
    Technique{Technique::kLoop, {4.5}},
    Technique{Technique::kFirstPattern, {5.0, {"Naked Quad", "NQ"}}, 4, PatternKind::kNaked},
    Technique{Technique::kFirstPattern, {5.0, {"Generalized Naked Quad", "gNQ"}}, 4, PatternKind::kGeneralisedNaked},
    Technique{Technique::kFirstPattern, {5.2, {"Jellyfish", "JF"}}, 4, PatternKind::kFish},
    Technique{Technique::kFirstPattern, {5.4, {"Hidden Quad", "HQ"}}, 4, PatternKind::kHidden},
    Technique{Technique::kGrave, {5.6}},
    Technique{Technique::kAligned, {6.2, {"Aligned Pair Exclusion", "APE"}}, 2},
    Technique{Technique::kChains, {6.5}},
    Technique{Technique::kAligned, {7.5, {"Aligned Triplet Exclusion", "ATE"}}, 3},
    forcing(7.5, {Logic::kOneDigit}),
    forcing(8.0, {Logic::kStatic}),
    forcing(8.5, {Logic::kDynamic}),
    forcing(9.0, {Logic::kDynamic, Nested::kPatterns}),
    forcing(9.5, {Logic::kDynamic, Nested::kChains}),
    forcing(10.0, {Logic::kDynamic, Nested::kMultiple}),
    forcing(10.5, {Logic::kDynamic, Nested::kDynamic}),
    forcing(10.5, {Logic::kDynamic, Nested::kDynamic, Nested::kPatterns}),
    forcing(10.5, {Logic::kDynamic, Nested::kDynamic, Nested::kChains}),
    forcing(10.5, {Logic::kDynamic, Nested::kDynamic, Nested::kMultiple}),
};

// Pointing and claiming know no listed house, so one of those calls for the generalised techniques.
bool suits(PatternKind kind, const Layout& layout) {
  if (kind == PatternKind::kNaked) return !layout.has_listed_houses();
  return layout.has_listed_houses() ||
         (kind != PatternKind::kGeneralisedLocked && kind != PatternKind::kGeneralisedNaked);
}

// A hidden triplet among six open cells is left to the naked one beside it, which a diagonal does not get.
bool is_covered(const Technique& technique, double rating, const Layout& layout) {
  return rating >= technique.covered_from && (technique.size < 3 || !layout.has_diagonals());
}

// Explainer calls it pointing if the cover is a line, but in the direct form if the base is a block.
const Score& score_of(const Technique& technique, const Pattern& pattern, const Layout& layout) {
  if (technique.kind != PatternKind::kClaiming) return technique.score;
  const auto kind = [&](int truth) { return layout.kind(layout.truth(truth).index); };
  if (technique.method == Technique::kDirect)
    return kind(pattern.bases[0]) == HouseKind::kBlock ? kDirectPointing : kDirectClaiming;
  return is_line(kind(pattern.covers[0])) ? kPointing : kClaiming;
}

}  // namespace

Path::Path(const Position& position, const Deadline& deadline, double ceiling)
    : layout_(Layout::of(position.shared_geometry())),
      deadline_(deadline),
      ceiling_(ceiling),
      board_(*layout_, position),
      forcing_(deadline) {
  static_assert(kTechniques.size() <= std::tuple_size_v<decltype(since_)>);
}

bool Path::advance() {
  const Score single = place_singles();
  if (board_.is_solved()) return false;
  if (single.value > 0 && single.value <= kSingleInLine.value) {
    note(single);
    return true;
  }
  for (std::size_t i = 0; i < kTechniques.size() && kTechniques[i].score.value <= ceiling_; ++i) {
    if (try_technique(kTechniques[i], since_[i])) return true;
  }
  return false;
}

const Score& Path::single_score(int truth) const {
  const Truth named = layout_->truth(truth);
  if (named.is_cell()) return kNakedSingle;
  if (board_.open_seats(named.index).size() == 1) return kFullHouse;
  return layout_->kind(named.index) == HouseKind::kBlock ? kSingleInBlock : kSingleInLine;
}

// Places the singles that do not raise the rating, and gives the easiest of the rest, if any.
Score Path::place_singles() {
  const bool takes_all = hardest_.value >= kNakedSingle.value;
  Score easiest;
  const auto waits = [&](int truth) {
    const Options options = board_.options(truth);
    if (options.empty()) return false;
    if (!takes_all) {
      const Score& score = single_score(truth);
      if (score.value > hardest_.value) {
        if (easiest.value == 0 || score.value < easiest.value) easiest = score;
        return true;
      }
    }
    place(layout_->candidate(truth, options.front()));
    return false;
  };
  // A waiting single may be met, or become the last of its house, so they are seen again until nothing is placed.
  for (int open = -1; open != board_.open_cells();) {
    for (; singles_seen_ < board_.singles().size(); ++singles_seen_) {
      const int truth = board_.singles()[singles_seen_];
      if (waits(truth)) waiting_.push_back(truth);
    }
    open = board_.open_cells();
    easiest = {};
    std::size_t kept = 0;
    for (const int truth : waiting_) {
      if (waits(truth)) waiting_[kept++] = truth;
    }
    waiting_.resize(kept);
  }
  return easiest;
}

bool Path::try_technique(const Technique& technique, Board::Time& since) {
  switch (technique.method) {
    case Technique::kDirect:
      return !is_covered(technique, hardest_.value, *layout_) && try_direct(technique, since);
    case Technique::kNakedSingle:
      if (!waiting_.empty()) note(technique.score);
      return !waiting_.empty();
    case Technique::kPatterns:
    case Technique::kFirstPattern:
      return suits(technique.kind, *layout_) && try_patterns(technique, since);
    case Technique::kWings:
      return take({technique.score, wing_removals(board_, technique.size)});
    case Technique::kLoop:
      deadline_.throw_if_passed();
      return take(find_unique_loop(board_, deadline_).value_or(Move{}));
    case Technique::kGrave:
      return take(find_bivalue_grave(board_).value_or(Move{}));
    case Technique::kAligned:
      return take({technique.score, aligned_removals(board_, technique.size, aligned_[technique.size - 2])});
    default:
      return try_chains(technique, since);
  }
}

// A direct step places its digit and removes nothing else.
bool Path::try_direct(const Technique& technique, Board::Time& since) {
  patterns_.clear();
  // Locking leaves its single in another house, which may be the one that has changed.
  find_patterns(board_, technique.kind, technique.size, technique.size == 1 ? 0 : since, patterns_);
  for (const Pattern& pattern : patterns_) {
    if (const std::optional<Candidate> single = direct_single(board_, pattern))
      return take({score_of(technique, pattern, *layout_), {}, single});
  }
  since = board_.tick();
  return false;
}

bool Path::try_patterns(const Technique& technique, Board::Time& since) {
  patterns_.clear();
  find_patterns(board_, technique.kind, technique.size, since, patterns_);
  if (patterns_.empty()) {
    since = board_.tick();
    return false;
  }
  note(score_of(technique, patterns_.front(), *layout_));
  // Pointing from an extra house comes after claiming, so each such step may open one that raises the rating.
  const bool may_raise = technique.kind == PatternKind::kClaiming && hardest_.value < kClaiming.value;
  if (technique.method == Technique::kFirstPattern || may_raise) {
    patterns_.resize(1);
  } else {
    since = board_.tick();
  }
  for (const Pattern& pattern : patterns_)
    pattern.each_victim(board_, [&](Candidate victim) { board_.remove(victim); });
  return true;
}

// The static chains come first, and leave their net to the rest.
bool Path::try_chains(const Technique& technique, Board::Time& since) {
  if (technique.method == Technique::kChains) net_.build(board_);
  const std::vector<Finding> findings = technique.method == Technique::kChains
                                            ? chains_.find(net_, Want::kBest)
                                            : forcing_.find(net_, technique.style, Want::kBest, since);
  if (!findings.empty()) return take(findings.front().move);
  since = board_.tick();
  return false;
}

void Path::note(const Score& score) {
  if (first_.value == 0) first_ = score;
  if (score.value > hardest_.value) hardest_ = score;
}

void Path::place(Candidate candidate) {
  if (before_placing_.value == 0) before_placing_ = hardest_;
  board_.place(candidate);
}

bool Path::take(const Move& move) {
  if (move.removals.empty() && !move.placement) return false;
  note(move.score);
  for (const Candidate victim : move.removals) board_.remove(victim);
  if (move.placement) place(*move.placement);
  return true;
}

}  // namespace kempe::explainer
