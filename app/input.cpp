#include "kempe/app/input.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <sstream>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "kempe/core/types.hpp"
#include "kempe/formats/exact/variant_formats.hpp"
#include "kempe/formats/text/line_source.hpp"

namespace kempe {
namespace {

// The puzzles of one read can be counted as one job.
constexpr std::streamsize kBufferBytes = 1 << 17;

// A mistyped path should be reported as one. Puzzles are mostly figures and dots, or come on several lines.
bool is_text(const std::string& argument) {
  if (argument.find_first_of("\n{[<") != std::string::npos || argument.find("://") != std::string::npos) return true;
  if (variant_field(argument)) return true;
  const auto lower = std::ranges::count_if(argument, [](unsigned char c) { return std::islower(c) != 0 && c != 'x'; });
  const bool is_long = argument.size() >= 80;
  return argument.find('/') == std::string::npos ? is_long || lower * 4 <= std::ssize(argument) : is_long && lower < 8;
}

}  // namespace

Input::Input(const std::string& argument) : name_(argument) {
  namespace fs = std::filesystem;
  if (argument == "-") {
    name_ = "standard input";
    struct stat kind {};
    may_wait_ = fstat(STDIN_FILENO, &kind) != 0 || !S_ISREG(kind.st_mode);
    return;
  }
  std::error_code error;
  const fs::file_status status = fs::status(argument, error);
  if (fs::is_directory(status)) throw InputError(fmt::format("{} is a folder, not a file", argument));
  if (fs::exists(status)) {
    auto file = std::make_unique<std::ifstream>();
    buffer_.resize(kBufferBytes);
    file->rdbuf()->pubsetbuf(buffer_.data(), kBufferBytes);
    file->open(argument, std::ios::binary);
    if (!*file) throw InputError(fmt::format("{} cannot be opened", argument));
    owned_ = std::move(file);
    may_wait_ = !fs::is_regular_file(status);
    if (!may_wait_) bytes_ = fs::file_size(argument);
  } else if (is_text(argument)) {
    name_ = "the argument";
    owned_ = std::make_unique<std::istringstream>(argument);
  } else {
    throw InputError(fmt::format("{}: no such file, and not a puzzle either", argument));
  }
}

std::istream& Input::stream() { return owned_ ? *owned_ : std::cin; }

std::string Input::text(std::size_t limit) {
  LineSource lines(stream(), limit);
  try {
    return lines.rest();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}, line {}: {}", name_, lines.line_number(), error.what()));
  }
}

std::optional<double> Input::share_read() {
  if (bytes_ == 0) return std::nullopt;
  const std::streamoff read = owned_->rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
  return static_cast<double>(read) / static_cast<double>(bytes_);
}

}  // namespace kempe
