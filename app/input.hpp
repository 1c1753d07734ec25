#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace kempe {

// What an INPUT argument names: standard input, a file, or its own text.
class Input {
 public:
  // Throws InputError.
  explicit Input(const std::string& argument);

  std::istream& stream();
  // All of it, in UTF-8 with LF. Throws InputError if it has more bytes than this.
  std::string text(std::size_t limit);
  const std::string& name() const { return name_; }
  // Whether reading may have to wait for a person or another program.
  bool may_wait() const { return may_wait_; }
  // The share of a file read so far, if its size is known.
  std::optional<double> share_read();

 private:
  std::string name_;
  std::vector<char> buffer_;
  std::unique_ptr<std::istream> owned_;
  bool may_wait_ = false;
  std::uintmax_t bytes_ = 0;
};

}  // namespace kempe
