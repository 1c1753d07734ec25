#pragma once

// rules, and what else a front end may ask about the rules and their families. Everything here throws InputError.

#include <string>
#include <vector>

#include "kempe/service/input.hpp"

namespace kempe::service {

struct RuleInfo {
  std::string name;
  std::string summary;
  std::vector<std::string> groups;
  std::vector<std::string> hodoku;  // the codes of HoDoKu's library that it covers
  bool assumes_unique = false;
};

// Cheapest first, and then `search` if it is in use.
std::vector<RuleInfo> rules(const RuleChoice& request = {});
std::string to_json(const RuleInfo& rule);

struct LibraryRule {
  std::string name;
  std::string text;
  bool assumes_unique = false;
};

// The rules written as text that come with the program.
std::vector<LibraryRule> library_rules();
std::string to_json(const LibraryRule& rule);

struct ParseResult {
  std::vector<std::string> names;
};

// Reads rules written as text, and does nothing with them.
ParseResult parse(const RuleSources& request);
std::string to_json(const ParseResult& result);

// Easiest first.
std::vector<std::string> level_names();
// Of the givens of a generated puzzle.
std::vector<std::string> symmetries();

// All that the workbench's page offers to choose from.
std::string about_json(int api_version, double most_seconds);

}  // namespace kempe::service
