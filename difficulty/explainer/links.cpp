#include "kempe/difficulty/explainer/links.hpp"

#include <algorithm>

namespace kempe::explainer {

void Links::build(const Net& net) {
  net_ = &net;
  cells_ = net.board().layout().cell_count();
  is_narrowed_ = {};
  hops_.resize(net.size() + 1);
  seen_.assign(net.size(), 0);
  searches_ = 0;

  std::size_t onward_total = 0;
  Link* out = partners_.restart(net.size(), net.rival_total());
  for (int node = 0; node < net.size(); ++node) {
    const Link* const first = out;
    for (const int truth : net.truths(node)) {
      Tally rest = net.tallies()[truth];
      rest.drop(node);
      const auto repeats = [&](const Link& link) { return link.to == rest.last(); };
      if (rest.is_single() && std::none_of<const Link*>(first, out, repeats)) {
        *out++ = {static_cast<Node>(node), rest.last(), truth};
      }
    }
    partners_.close(node, out);
    onward_total += (out - first) * net.rivals(node).size();
  }

  rivals_.reset(net.size(), net.size());
  out = mixed_.restart(net.size(), onward_total);
  for (int node = 0; node < net.size(); ++node) {
    for (const Node rival : net.rivals(node)) {
      rivals_.insert(node, rival);
      for (const Link& link : partners_[rival]) {
        *out = link;
        out += static_cast<int>(link.to != node);
      }
    }
    mixed_.close(node, out);
  }
}

void Links::narrow(Shape shape, Lists<Link>& lists) const {
  Link* out = lists.restart(net_->size(), mixed_.total());
  for (int node = 0; node < net_->size(); ++node) {
    const Digit digit = net_->candidate(node).digit;
    for (const Link& link : mixed_[node]) {
      *out = link;
      const bool keeps_digit = net_->candidate(link.via).digit == digit;
      out += static_cast<int>(keeps_digit) & static_cast<int>(allows(shape, link));
    }
    lists.close(node, out);
  }
}

const Lists<Link>& Links::onward(Shape shape) {
  if (shape == Shape::kMixed) return mixed_;
  const int which = shape == Shape::kOneDigit ? 0 : 1;
  if (!is_narrowed_[which]) narrow(shape, narrowed_[which]);
  is_narrowed_[which] = true;
  return narrowed_[which];
}

std::span<const Links::Hop> Links::search(Shape shape, Literal source, int depth) {
  const Lists<Link>& lists = onward(shape);
  const unsigned search = ++searches_;
  std::size_t count = 0;
  const auto reach = [&](const Hop& hop) {
    hops_[count] = hop;
    count += static_cast<std::size_t>(seen_[hop.link.to] != search);
    seen_[hop.link.to] = search;
  };
  if (source.on) {
    reach({{source.node, source.node, -1}});
  } else {
    for (const Link& link : partners(source.node)) {
      if (allows(shape, link)) reach({link, -1, 1});
    }
  }
  for (int at = 0; at < static_cast<int>(count) && hops_[at].depth < depth; ++at) {
    const Hop from = hops_[at];
    for (const Link& link : lists[from.link.to]) reach({link, at, from.depth + 1});
  }
  return {hops_.data(), count};
}

}  // namespace kempe::explainer
