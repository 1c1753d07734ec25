#pragma once

#include <filesystem>
#include <istream>
#include <string>
#include <vector>

#include "kempe/rules/language/text_rule.hpp"

namespace kempe {

// Takes any line ends and byte order marks. Both throw InputError.
std::vector<language::TextRule> read_rules(std::istream& stream, const std::string& name);

// The rules of a file, of `-`, of the .rule files in a folder, of `library`, or of `library:NAME`. The last two mean
// the same in any folder; a file of such a name is `./library`. A relative path starts at `folder`.
std::vector<language::TextRule> load_rules(const std::string& argument, const std::filesystem::path& folder = {});
std::vector<language::TextRule> load_rules(const std::vector<std::string>& arguments);

}  // namespace kempe
