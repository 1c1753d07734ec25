#include "kempe/difficulty/explainer/forcing.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "kempe/difficulty/explainer/nesting.hpp"

namespace kempe::explainer {
namespace {

Name chain_name(Style style, Shape shape) {
  if (style.logic == Logic::kOneDigit) return {"Nishio Forcing Chains", "NFC"};
  if (style.logic == Logic::kStatic) {
    return shape == Shape::kCell ? Name{"Cell Forcing Chains", "LFC"} : Name{"Region Forcing Chains", "RFC"};
  }
  constexpr auto kKinds =
      std::to_array<Name>({{"Double", "d"}, {"Cell", "L"}, {"Region", "R"}, {"Contradiction", "C"}});
  constexpr auto kSuffixes = std::to_array<Name>({{"", ""},
                                                  {" (+)", "+"},
                                                  {" (+ Forcing Chains)", "+FC"},
                                                  {" (+ Multiple Forcing Chains)", "+MFC"},
                                                  {" (+ Dynamic Forcing Chains)", "+DFC"}});
  static const auto names = [&] {
    std::vector<std::pair<std::string, std::string>> all;
    for (const Name& kind : kKinds) {
      for (const Name& suffix : kSuffixes) {
        all.emplace_back(fmt::format("Dynamic {} Forcing Chains{}", kind.text, suffix.text),
                         fmt::format("D{}FC{}", kind.code, suffix.code));
      }
    }
    return all;
  }();
  const int kind = shape == Shape::kDouble ? 0 : 1 + static_cast<int>(shape) - static_cast<int>(Shape::kCell);
  const auto& [text, code] = names[kind * kSuffixes.size() + static_cast<int>(style.nested)];
  return {text, code};
}

}  // namespace

double Style::base_score() const {
  if (logic == Logic::kDynamic) return 8.5 + 0.5 * static_cast<int>(nested);
  return logic == Logic::kStatic ? 8.0 : 7.5;
}

Forcing::Forcing(const Deadline& deadline) : deadline_(deadline) {}
Forcing::~Forcing() = default;

std::vector<Finding> Forcing::find(const Net& net, Style style, Want want, Board::Time since) {
  net_ = &net;
  style_ = style;
  want_ = want;
  best_.restart(net, want);
  chains_.clear();
  if (trails_.size() < 2U * net.size()) trails_.resize(2 * net.size());
  is_followed_.assign(2 * net.size(), false);

  const auto nodes = static_cast<Node>(net.size());
  for (Node node = 0; node < nodes; ++node) {
    if (node % 16 == 0) deadline_.throw_if_passed();
    if (style.logic == Logic::kOneDigit && !net.board().digit_changed(net.candidate(node).digit, since)) continue;
    if (style.logic != Logic::kStatic) {
      find_contradiction({node, true});
      find_contradiction({node, false});
    }
  }
  for (Node node = 0; style.logic != Logic::kOneDigit && node < nodes; ++node) {
    if (node % 16 == 0) deadline_.throw_if_passed();
    const bool is_bivalue = net.cell_conflicts(node).size() == 1;
    if (style.logic == Logic::kDynamic && !is_bivalue) find_shared({Shape::kDouble, {node, true}, -1, ++splits_});
    if (style.logic == Logic::kDynamic || !is_bivalue) split_on_truths(node);
  }
  std::vector<Finding> findings;
  for (const auto& [rank, number] : best_.entries()) findings.push_back(finding_for(chains_[number], rank));
  return findings;
}

Trail& Forcing::trail(Literal source) {
  // One digit's trails are never compared, so they share their memory.
  const int index = style_.logic == Logic::kOneDigit ? 0 : 2 * source.node + static_cast<int>(source.on);
  if (!is_followed_[index]) follow(trails_[index], source);
  is_followed_[index] = style_.logic != Logic::kOneDigit;
  return trails_[index];
}

void Forcing::follow(Trail& trail, Literal source) {
  trail.start(*net_, source, style_.logic, tallies_);
  if (style_.nested == Nested::kNothing) return;
  if (!nesting_) nesting_ = std::make_unique<Nesting>(deadline_);
  nesting_->restart(*net_);
  while (!trail.contradiction() && nesting_->extend(trail, style_)) trail.resume(tallies_);
}

void Forcing::find_contradiction(Literal source) {
  const Split split{Shape::kContradiction, source, -1, ++splits_};
  open_branches(split);
  if (!branches_.empty()) enter(split, {source.node, !source.on}, 0);
}

// Each truth is taken at its first candidate.
void Forcing::split_on_truths(Node node) {
  const Board& board = net_->board();
  for (const int truth : net_->truths(node)) {
    if (board.layout().candidate(truth, board.options(truth).front()) != net_->candidate(node)) continue;
    find_shared({board.layout().truth(truth).is_cell() ? Shape::kCell : Shape::kHouse, {}, truth, ++splits_});
  }
}

// Only a contradiction knows the ends of its branches.
void Forcing::open_branches(const Split& split) {
  branches_.clear();
  if (split.shape == Shape::kContradiction) {
    Trail& own = trail(split.source);
    if (const auto& ends = own.contradiction()) branches_ = {{&own, ends->first}, {&own, ends->second}};
  } else if (split.shape == Shape::kDouble) {
    branches_ = {{&trail(split.source)}, {&trail({split.source.node, false})}};
  } else {
    net_->each_member(split.truth, [&](Node member) { branches_.push_back({&trail({member, true})}); });
  }
}

void Forcing::find_shared(const Split& split) {
  open_branches(split);
  const auto consider = [&](Literal literal) {
    for (const Branch& branch : branches_) {
      if (branch.trail->place_of(literal) == 0) return;
    }
    for (Branch& branch : branches_) branch.end = branch.trail->event(literal);
    // Ties go by the first branch's order, with what is on before what is off.
    enter(split, literal, branches_.front().trail->place_of(literal) + (literal.on ? 0U : 1U << 16U));
  };
  const Trail& shortest =
      *std::ranges::min(branches_, {}, [](const Branch& branch) { return branch.trail->offs().size(); }).trail;
  for (const Trail::Join& join : shortest.joins()) {
    if (join.node >= 0) consider({static_cast<Node>(join.node), true});
  }
  for (const Trail::Off& off : shortest.offs()) consider({off.node, false});
}

void Forcing::enter(const Split& split, Literal conclusion, unsigned place) {
  int length = 0;
  int least_nested = 0;
  for (const auto& [trail, end] : branches_) {
    trail->measure();
    length += trail->length(end);
    least_nested = std::max(least_nested, trail->nested_length(end));
  }
  if (length + least_nested > best_.longest(conclusion)) return;
  if (least_nested > 0) length += nested_length();
  const Rank rank(style_.base_score(), length, split.shape, (split.order << 17U) + place);
  if (best_.offer({rank, static_cast<int>(chains_.size())}, conclusion)) chains_.push_back({split, conclusion});
}

// A chain that is nested in several branches counts once.
int Forcing::nested_length() {
  nested_.clear();
  for (const auto& [trail, end] : branches_) trail->list_nested(end, nested_);
  std::ranges::sort(nested_, {}, &Trail::Nested::identity);
  int length = 0;
  for (std::size_t i = 0; i < nested_.size(); ++i) {
    if (i == 0 || nested_[i].identity != nested_[i - 1].identity) length += nested_[i].length;
  }
  return length;
}

Finding Forcing::finding_for(const Chain& chain, const Rank& rank) {
  const Split& split = chain.split;
  Finding finding{move_for(*net_, chain.conclusion, {rank.score, chain_name(style_, split.shape)}), rank.length};
  if (want_ == Want::kBest) return finding;
  open_branches(split);
  if (split.truth >= 0) finding.truths.push_back(split.truth);
  int number = 0;
  for (const auto& [trail, end] : branches_) {
    trail->explain(split.shape == Shape::kContradiction ? end : trail->event(chain.conclusion), number++, finding);
  }
  return finding;
}

}  // namespace kempe::explainer
