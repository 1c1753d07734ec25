// Arrows for chains, branches and nets, and the two colours of a colouring.

#include <algorithm>
#include <optional>

#include "kempe/picture/scene.hpp"
#include "kempe/picture/words.hpp"

namespace kempe {
namespace {

using ArrowKind = Arrow::Kind;

bool excludes(const Geometry& geometry, Candidate one, Candidate other) {
  if (one.cell == other.cell) return one.digit != other.digit;
  return one.digit == other.digit && geometry.sees(one.cell, other.cell);
}

// Lines to many removals would drown the chain.
void trace_reach(const Geometry& geometry, const Step& step, const ToldChain& chain, Scene& scene) {
  constexpr std::size_t kMostReached = 3;
  if (step.remove.size() > kMostReached || !step.place.empty()) return;
  const Candidates& first = chain.links.front().from;
  const Candidates& last = chain.links.back().to;
  for (const Candidate victim : step.remove) {
    const auto sees_victim = [&](Candidate candidate) { return excludes(geometry, candidate, victim); };
    if (!std::ranges::all_of(first, sees_victim) || !std::ranges::all_of(last, sees_victim)) continue;
    scene.add({ArrowKind::kReach, first, {victim}});
    scene.add({ArrowKind::kReach, last, {victim}});
  }
}

void trace_chain(const Geometry& geometry, const Step& step, const ToldChain& chain, Scene& scene) {
  Candidates held;
  if (chain.supposed) scene.give(held = {*chain.supposed}, Role::kOn);
  for (const ToldLink& link : chain.links) {
    if (!held.empty()) scene.add({ArrowKind::kWeak, held, link.from});
    scene.add({ArrowKind::kStrong, link.from, link.to});
    if (!link.set.empty() && std::ranges::count(scene.sets, link.set) == 0) scene.sets.push_back(link.set);
    for (const Candidates& node : {link.from, link.to}) {
      if (link.set.empty() && node.size() > 1) scene.groups.push_back(node);
    }
    held = link.to;
  }
  if (chain.refuted) {
    scene.add({ArrowKind::kWeak, held, {*chain.refuted}});
    scene.give({*chain.refuted}, Role::kOff);
  } else if (chain.is_loop) {
    scene.add({ArrowKind::kWeak, held, chain.links.front().from});
  } else {
    trace_reach(geometry, step, chain, scene);
  }
}

// Supposes the removed candidate, and follows singles through the truths in their order. It draws nothing unless that
// empties a truth, so a net with nets inside it gets no arrows.
void trace_net(const Geometry& geometry, const Step& step, Scene& scene) {
  Scene net;
  Candidates held = {step.remove.front()};
  for (const Candidates& truth : step.truths) {
    Candidates left;
    Candidates gone;
    for (const Candidate member : truth) {
      const auto cause = std::ranges::find_if(held, [&](Candidate each) { return excludes(geometry, each, member); });
      (cause == held.end() ? left : gone).push_back(member);
      if (cause != held.end()) net.add({ArrowKind::kWeak, {*cause}, {member}});
    }
    if (left.size() > 1) return;
    net.give(gone, Role::kOff);
    if (left.empty()) {
      scene = std::move(net);
      return;
    }
    for (const Candidate member : gone) net.add({ArrowKind::kStrong, {member}, left});
    net.give(left, Role::kOn);
    held.push_back(left.front());
  }
}

// The two places of each truth get opposite signs, spreading from one of each cluster.
void trace_colours(const Step& step, Scene& scene) {
  std::vector<Candidates> pairs = step.truths;
  std::erase_if(pairs, [](const Candidates& truth) { return truth.size() != 2; });
  const auto has_role = [&](Candidate candidate) { return scene.roles.contains(candidate); };
  while (!pairs.empty()) {
    auto pair =
        std::ranges::find_if(pairs, [&](const Candidates& each) { return std::ranges::any_of(each, has_role); });
    if (pair == pairs.end()) pair = pairs.begin();
    if (has_role(pair->back())) std::ranges::reverse(*pair);
    const Role first = scene.roles.try_emplace(pair->front(), Role::kOn).first->second;
    scene.roles.try_emplace(pair->back(), first == Role::kOn ? Role::kOff : Role::kOn);
    pairs.erase(pair);
  }
}

}  // namespace

void trace_arrows(const Position& position, const Step& step, Scene& scene) {
  constexpr std::size_t kLargestNet = 24;
  const std::vector<ToldChain> chains = told_chains(position, step);
  for (const ToldChain& chain : chains) trace_chain(position.geometry(), step, chain, scene);
  if (!chains.empty()) return;
  if (step.rule.find("colour") != std::string::npos) {
    trace_colours(step, scene);
  } else if (step.rule.ends_with("-net") && step.remove.size() == 1 && step.truths.size() <= kLargestNet) {
    trace_net(position.geometry(), step, scene);
  }
}

}  // namespace kempe
