#pragma once

#include <string>
#include <string_view>

#include "kempe/research/analysis/claim.hpp"

namespace kempe::service {

struct ClaimRequest {
  std::string kind;    // "naked" or "hidden"
  std::string house;   // as in "c6" or "column 6"
  std::string digits;  // as in "368" or "10,11"
};

struct ClaimResult {
  Position puzzle;
  Worksheet sheet;
  Position after;  // on which to make the next claim
};

// Judges a naked or hidden set that a person proposes. Throws InputError.
ClaimResult claim(const Position& position, const ClaimRequest& request, const Deadline& deadline = {});

std::string_view kind_name(const Claim& claim);
std::string to_json(const ClaimResult& result);

}  // namespace kempe::service
