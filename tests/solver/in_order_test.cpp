#include "kempe/solver/in_order.hpp"

#include <stdexcept>
#include <vector>

#include <gtest/gtest.h>

namespace kempe::test {
namespace {

TEST(InOrder, FinishesEachIndexInTurnAfterItsWork) {
  std::vector<std::size_t> squares(500);
  std::size_t finished = 0;
  const auto finish = [&](std::size_t index) {
    EXPECT_EQ(index, finished++);
    EXPECT_EQ(squares[index], index * index);
  };
  const auto work = [&](std::size_t index) { squares[index] = index * index; };
  for_each_in_order(0, squares.size(), work, finish);
  EXPECT_EQ(finished, squares.size());
}

TEST(InOrder, PassesOnAThrowAndFinishesNothingBeyondIt) {
  constexpr std::size_t kFailing = 100;
  const auto work = [](std::size_t index) {
    if (index == kFailing) throw std::length_error("full");
  };
  const auto finish = [&](std::size_t index) { EXPECT_LT(index, kFailing); };
  EXPECT_THROW(for_each_in_order(0, 500, work, finish), std::length_error);
}

}  // namespace
}  // namespace kempe::test
