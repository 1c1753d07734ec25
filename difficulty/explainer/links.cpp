#include "kempe/difficulty/explainer/links.hpp"

#include <algorithm>

namespace kempe::explainer {

void Links::build(const Net& net) {
  net_ = &net;
  const int cells = net.board().layout().cell_count();
  hops_.resize(net.size() + 1);
  seen_.assign(net.size(), 0);
  searches_ = 0;

  std::size_t onward_total = 0;
  Link* out = partners_.restart(net.size(), net.conflict_count());
  for (int node = 0; node < net.size(); ++node) {
    const Link* const first = out;
    for (const int truth : net.truths(node)) {
      Tally rest = net.tallies()[truth];
      rest.drop(node);
      const auto repeats = [&](const Link& link) { return link.to == rest.last(); };
      if (rest.is_single() && std::none_of<const Link*>(first, out, repeats)) {
        *out++ = {0, static_cast<Node>(node), rest.last(), truth < cells ? Shape::kBivalue : Shape::kOneDigit, truth};
      }
    }
    partners_.close(node, out);
    onward_total += (out - first) * net.conflicts(node).size();
  }

  conflicts_.reset(net.size(), net.size());
  out = onward_.restart(net.size(), onward_total);
  for (int node = 0; node < net.size(); ++node) {
    const Digit digit = net.candidate(node).digit;
    for (const Node conflicting : net.conflicts(node)) {
      conflicts_.set(node, conflicting);
      const bool keeps_digit = net.candidate(conflicting).digit == digit;
      for (const Link& link : partners_[conflicting]) {
        *out = link;
        out->from = node;
        out->shape = keeps_digit ? link.shape : Shape::kMixed;
        out += static_cast<int>(link.to != node);
      }
    }
    onward_.close(node, out);
  }
}

std::span<const Link> Links::all(Shape shape) {
  if (shape == Shape::kMixed) return onward_.all();
  if (chosen_.size() < onward_.all().size()) chosen_.resize(onward_.all().size());
  std::size_t count = 0;
  for (const Link& link : onward_.all()) {
    chosen_[count] = link;
    count += static_cast<std::size_t>(link.shape == shape);
  }
  return {chosen_.data(), count};
}

// Drops the links at loose ends until there are none.
std::span<const Link> Links::near_cycles(Shape shape) {
  std::size_t count = all(shape).size();
  for (std::size_t before = 0; count != 0 && count != before;) {
    const std::span<const Link> links(chosen_.data(), before = count);
    ends_.assign(net_->size(), 0);
    for (const Link& link : links) {
      ends_[link.from] |= 1U;
      ends_[link.to] |= 2U;
    }
    count = 0;
    for (const Link link : links) {
      chosen_[count] = link;
      count += static_cast<std::size_t>((ends_[link.from] & ends_[link.to]) == 3);
    }
  }
  return {chosen_.data(), count};
}

std::span<const Links::Hop> Links::search(Shape shape, Literal source, int depth) {
  const unsigned search = ++searches_;
  std::size_t count = 0;
  const auto reach = [&](const Hop& hop) {
    const auto fits = static_cast<unsigned>(hop.link.fits(shape));
    unsigned& seen = seen_[hop.link.to];
    hops_[count] = hop;
    count += fits & static_cast<unsigned>(seen != search);
    seen = std::max(seen, fits * search);
  };
  if (source.on) {
    reach({{source.node, source.node, source.node, shape, -1}});
  } else {
    for (const Link& link : partners(source.node)) reach({link, -1, 1});
  }
  for (int at = 0; at < static_cast<int>(count) && hops_[at].depth < depth; ++at) {
    const Hop from = hops_[at];
    for (const Link& link : onward_[from.link.to]) reach({link, at, from.depth + 1});
  }
  return {hops_.data(), count};
}

}  // namespace kempe::explainer
