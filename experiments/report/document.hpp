#pragma once

// What a report says, in no format. All its strings are plain text, and only the writers know how to escape it.

#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "kempe/experiments/report/value.hpp"

namespace kempe::experiment {

struct Heading {
  std::string text;
};
struct Paragraph {
  std::string text;
};
struct Code {
  std::string text;
};
struct Picture {
  std::string name;  // of its file, without the ending; never a user's text
  std::string caption;
  std::string svg;
};
using Block = std::variant<Heading, Paragraph, Code, Sheet, Picture>;

struct Document {
  std::string title;
  std::vector<Block> blocks;

  void heading(std::string text) { blocks.emplace_back(Heading{std::move(text)}); }
  void say(std::string text) { blocks.emplace_back(Paragraph{std::move(text)}); }
  void code(std::string text) { blocks.emplace_back(Code{std::move(text)}); }
  void table(Sheet sheet) { blocks.emplace_back(std::move(sheet)); }
  void picture(std::string name, std::string caption, std::string svg) {
    blocks.emplace_back(Picture{std::move(name), std::move(caption), std::move(svg)});
  }
};

// One page that needs no other file.
std::string html_page(const Document& document);
// A table alone, as the Markdown page has it.
std::string markdown_table(const Sheet& sheet);
// GitHub's dialect, with its tables lined up for a terminal too. It shows each picture from NAME.svg beside it.
std::string markdown_page(const Document& document);

}  // namespace kempe::experiment
