#include "kempe/encodings/check/shape.hpp"

#include <array>
#include <functional>
#include <span>
#include <string_view>

namespace kempe {

bool Shape::assign(const Geometry& geometry, const Statements& statements) {
  std::array<Candidate, 64> mentioned;
  std::size_t count = 0;
  words_.assign(1, statements.size());
  for (const Statement& statement : statements) {
    for (const std::span<const Candidate> candidates : {statement.all, statement.then}) {
      std::uint64_t& set = words_.emplace_back(0);
      for (const Candidate candidate : candidates) {
        std::size_t number = 0;
        while (number < count && mentioned[number] != candidate) ++number;
        if (number == mentioned.size()) return false;
        if (number == count) mentioned[count++] = candidate;
        set |= std::uint64_t{1} << number;
      }
    }
  }
  for (std::size_t one = 0; one < count; ++one) {
    std::uint64_t& set = words_.emplace_back(0);
    for (std::size_t other = 0; other < one; ++other) {
      if (geometry.conflict(mentioned[one], mentioned[other])) set |= std::uint64_t{1} << other;
    }
  }
  return true;
}

std::size_t Shape::hash() const {
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(words_.data()), bytes()});
}

void ImpossibleShapes::add(const Shape& shape) {
  constexpr std::size_t kBytesOfAnEntry = 64;
  const std::size_t bytes = shape.bytes() + kBytesOfAnEntry;
  if (bytes > most_bytes_) return;
  if (bytes_ + bytes > most_bytes_) {
    shapes_.clear();
    bytes_ = 0;
  }
  if (shapes_.insert(shape).second) bytes_ += bytes;
}

}  // namespace kempe
