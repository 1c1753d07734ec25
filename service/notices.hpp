#pragma once

// What a front end says that is the result of no command. Each JSON is one line, with its line break.

#include <exception>
#include <optional>
#include <string>
#include <string_view>

namespace kempe::service {

// Input that cannot be used.
struct Fault {
  std::string error;
  std::optional<long> line;
  std::optional<long> column;
};

// With the line and column, if the fault is in the text of a rule.
Fault fault_of(const std::exception& error);

std::string to_json(const Fault& fault);
// For work that has nothing to show at its time limit.
std::string timeout_json();
std::string progress_json(const std::string& words, std::optional<double> share);
// A page of the manual.
std::string document_json(const std::string& format, const std::string& text);
// Where the workbench listens.
std::string address_json(const std::string& url, int port);
// The text as a JSON string, with no line break.
std::string json_string(const std::string& text);

// As in "kempe 0.1.0 with Z3 4.8.12".
std::string version_words();

}  // namespace kempe::service
