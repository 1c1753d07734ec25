#include "support/markup.hpp"

#include <algorithm>

#include "kempe/core/text.hpp"

namespace kempe::test {
namespace {

std::vector<std::string> all_tags(const std::string& markup) {
  std::vector<std::string> tags;
  for (std::size_t at = markup.find('<'); at != std::string::npos; at = markup.find('<', at + 1)) {
    tags.push_back(markup.substr(at, markup.find('>', at) + 1 - at));
  }
  return tags;
}

std::string value_in(const std::string& tag, const std::string& attribute) {
  const std::string start = ' ' + attribute + "=\"";
  const std::size_t at = tag.find(start);
  if (at == std::string::npos) return "";
  return tag.substr(at + start.size(), tag.find('"', at + start.size()) - at - start.size());
}

}  // namespace

std::vector<std::string> tags_of(const std::string& markup, const std::string& kind) {
  std::vector<std::string> tags = all_tags(markup);
  std::erase_if(tags, [&](const std::string& tag) {
    const std::string kinds = value_in(tag, "class");
    return std::ranges::count(tokens(kinds, " "), kind) == 0;
  });
  return tags;
}

std::set<std::string> values_of(const std::string& markup, const std::string& attribute, const std::string& kind) {
  std::set<std::string> values;
  for (const std::string& tag : kind.empty() ? all_tags(markup) : tags_of(markup, kind)) {
    values.insert(value_in(tag, attribute));
  }
  values.erase("");
  return values;
}

bool is_balanced(const std::string& markup) {
  std::vector<std::string> open;
  for (const std::string& tag : all_tags(markup)) {
    if (tag.starts_with("<!") || tag.ends_with("/>")) continue;
    if (!tag.starts_with("</")) {
      open.push_back("</" + tag.substr(1, tag.find_first_of(" >") - 1) + '>');
    } else if (open.empty() || open.back() != tag) {
      return false;
    } else {
      open.pop_back();
    }
  }
  return open.empty();
}

}  // namespace kempe::test
