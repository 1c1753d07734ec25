#pragma once

// Looking into the SVG and HTML that kempe writes.

#include <set>
#include <string>
#include <vector>

namespace kempe::test {

// The tags that have this class, each from `<` to `>`.
std::vector<std::string> tags_of(const std::string& markup, const std::string& kind);
// The values of an attribute, in all tags or in those of one class.
std::set<std::string> values_of(const std::string& markup, const std::string& attribute, const std::string& kind = "");
// Whether every element is closed, in order.
bool is_balanced(const std::string& markup);

}  // namespace kempe::test
