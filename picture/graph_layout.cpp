// Stress majorisation (Gansner, Koren and North, 2004) makes distances on the page like those in the graph. It treats
// vertices as points, so they are then pushed off each other and off the edges. A round takes time in the square of
// the vertices. A dense or a large graph has no layout that reads better than a ring.

#include "kempe/picture/graph_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace kempe {
namespace {

constexpr double kEdgeLength = 4.6;
constexpr double kLeastApart = 2.6;
constexpr double kOffEdge = 1.5;

using Hops = std::vector<std::vector<int>>;

std::vector<Point> ring_of_vertices(int count) {
  const double radius = std::max(kEdgeLength * 0.7, count * 1.3 * kLeastApart / (2 * std::numbers::pi));
  std::vector<Point> places;
  places.reserve(count);
  for (int vertex = 0; vertex < count; ++vertex) {
    const double angle = 2 * std::numbers::pi * vertex / count;
    places.push_back(Point{std::sin(angle), -std::cos(angle)} * radius);
  }
  return places;
}

// Vertices that no path joins count as a little farther apart than any that one does.
Hops hops_between(const Geometry& geometry) {
  const int count = geometry.cell_count();
  Hops hops(count, std::vector<int>(count, -1));
  int longest = 0;
  for (Cell start = 0; start < count; ++start) {
    std::vector<Cell> reached = {start};
    hops[start][start] = 0;
    for (std::size_t next = 0; next < reached.size(); ++next) {
      for (const Cell peer : geometry.peers(reached[next])) {
        if (hops[start][peer] >= 0) continue;
        hops[start][peer] = hops[start][reached[next]] + 1;
        reached.push_back(peer);
      }
    }
    longest = std::max(longest, hops[start][reached.back()]);
  }
  for (std::vector<int>& row : hops) std::ranges::replace(row, -1, longest + 1);
  return hops;
}

// Each axis runs between two vertices that are far from those before. The ring parts any that would coincide.
std::vector<Point> first_places(const Hops& hops) {
  std::vector<const std::vector<int>*> poles;
  for (std::vector<int> nearest = hops.front(); poles.size() < 4;) {
    poles.push_back(&hops[std::ranges::max_element(nearest) - nearest.begin()]);
    if (poles.size() == 1) nearest = *poles.back();
    std::ranges::transform(nearest, *poles.back(), nearest.begin(), std::ranges::min);
  }
  std::vector<Point> places = ring_of_vertices(static_cast<int>(hops.size()));
  for (std::size_t vertex = 0; vertex < hops.size(); ++vertex) {
    const auto along = [&](int pole) { return 0.5 * ((*poles[pole])[vertex] - (*poles[pole + 1])[vertex]); };
    places[vertex] = Point{along(0), along(2)} * kEdgeLength + places[vertex].unit();
  }
  return places;
}

void lower_stress(const Hops& hops, std::vector<Point>& places) {
  for (std::size_t vertex = 0; vertex < places.size(); ++vertex) {
    Point total;
    double weights = 0;
    for (std::size_t other = 0; other < places.size(); ++other) {
      if (other == vertex) continue;
      const double wanted = hops[vertex][other] * kEdgeLength;
      const double weight = 1 / (wanted * wanted);
      total = total + (places[other] + (places[vertex] - places[other]).unit() * wanted) * weight;
      weights += weight;
    }
    places[vertex] = total * (1 / weights);
  }
}

// Returns whether any vertex had to move.
bool make_room(const Geometry& geometry, std::vector<Point>& places) {
  bool has_moved = false;
  const auto push = [&](Point& place, Point from, double room, Point otherwise) {
    const double apart = (place - from).length();
    if (apart >= room) return;
    place = from + (apart > 1e-6 ? place - from : otherwise).unit() * (1.05 * room);
    has_moved = true;
  };
  for (Cell one = 0; one < geometry.cell_count(); ++one) {
    for (const Cell other : geometry.peers(one)) {
      if (other < one) continue;
      const Point edge = places[other] - places[one];
      for (Cell vertex = 0; vertex < geometry.cell_count(); ++vertex) {
        const Point way = places[vertex] - places[one];
        const double share = (way.x * edge.x + way.y * edge.y) / (edge.x * edge.x + edge.y * edge.y);
        if (vertex == one || vertex == other || !(share > 0 && share < 1)) continue;
        push(places[vertex], places[one] + edge * share, kOffEdge, edge.turned());
      }
    }
    for (Cell other = 0; other < one; ++other) push(places[one], places[other], kLeastApart, {1, 0});
  }
  return has_moved;
}

}  // namespace

std::vector<Point> place_vertices(const Geometry& geometry) {
  constexpr int kMostSpread = 200;  // vertices
  constexpr int kMostMeanPeers = 7;
  constexpr int kRounds = 40;
  const int count = geometry.cell_count();
  long peers = 0;
  for (Cell cell = 0; cell < count; ++cell) peers += std::ssize(geometry.peers(cell));
  if (count < 4 || count > kMostSpread || peers > long{kMostMeanPeers} * count) return ring_of_vertices(count);
  const Hops hops = hops_between(geometry);
  std::vector<Point> places = first_places(hops);
  for (int round = 0; round < kRounds; ++round) lower_stress(hops, places);
  for (int round = 0; round < kRounds; ++round) {
    if (!make_room(geometry, places)) return places;
    for (Point& place : places) place = place * 1.015;
  }
  return ring_of_vertices(count);
}

}  // namespace kempe
