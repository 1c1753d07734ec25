#pragma once

#include <optional>
#include <string>

#include "kempe/core/deadline.hpp"
#include "kempe/service/input.hpp"
#include "kempe/service/output_folder.hpp"

namespace kempe::service {

struct EncodeRequest {
  std::string format;                    // "dimacs" or "smt2"
  const OutputFolder* folder = nullptr;  // if the text is to be a file there,
  long number = 1;                       // with this name
};

struct Encoded {
  Position puzzle;
  std::string format;
  std::optional<std::string> text;  // none if time ran out
  std::string file;                 // the path, if one was written
};

// Throws InputError.
Encoded encode(const Position& position, const EncodeRequest& request, const Deadline& deadline = {});

std::string to_json(const Encoded& result);

}  // namespace kempe::service
