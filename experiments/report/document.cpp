#include "kempe/experiments/report/document.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "kempe/core/text.hpp"
#include "kempe/experiments/report/figures.hpp"
#include "kempe/formats/text/markup.hpp"

namespace kempe::experiment {
namespace {

constexpr const char* kStyle = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2530; background: #fff; max-width: 64rem; margin: 2rem auto;
  padding: 0 1rem }
h1 { font-size: 1.7rem; line-height: 1.25 }
h2 { font-size: 1.2rem; margin-top: 2.2rem; border-bottom: 1px solid #d5dae0 }
p, figcaption { max-width: 48rem; overflow-wrap: anywhere }
pre, .table { overflow-x: auto; margin: 1rem 0 }
pre { background: #f4f6f8; padding: .7rem; font-size: .85rem }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .7rem; text-align: left; vertical-align: top; border-bottom: 1px solid #e3e7eb }
th { border-bottom: 2px solid #9aa5b1; vertical-align: bottom }
.figure { text-align: right }
td.figure { white-space: nowrap }
figure { margin: 1.5rem 0 }
figure > svg { max-width: 100%; height: auto }
figcaption { font-size: .9rem; color: #4a5561 })";

std::string shown(const Value& value) { return value.is_whole() ? grouped(value.whole()) : value.text(); }

// A column of figures is set to the right.
bool holds_figures(const Sheet& sheet, std::size_t column) {
  return column > 0 && std::ranges::all_of(sheet.rows, [&](const Values& row) {
           const std::string text = row[column].text();
           return text.size() < 40 && std::ranges::none_of(text, [](unsigned char c) {
                    return std::isalpha(c) != 0 && c != 't' && c != 'o';  // as in "1.5 to 2.5"
                  });
         });
}

struct Html {
  std::string operator()(const Heading& heading) const { return "<h2>" + escape_markup(heading.text) + "</h2>"; }
  std::string operator()(const Paragraph& paragraph) const { return "<p>" + escape_markup(paragraph.text) + "</p>"; }
  std::string operator()(const Code& code) const { return "<pre>" + escape_markup(code.text) + "</pre>"; }
  std::string operator()(const Picture& picture) const {
    return fmt::format("<figure>{}<figcaption>{}</figcaption></figure>", picture.svg.substr(picture.svg.find("<svg")),
                       escape_markup(picture.caption));
  }
  std::string operator()(const Sheet& sheet) const {
    std::vector<std::string_view> classes(sheet.header.size());
    for (std::size_t i = 0; i < classes.size(); ++i) classes[i] = holds_figures(sheet, i) ? " class=\"figure\"" : "";
    const auto line = [&](std::string_view tag, const Values& row) {
      std::string html = "<tr>";
      for (std::size_t i = 0; i < row.size(); ++i) {
        html += fmt::format("<{0}{1}>{2}</{0}>", tag, classes[i], escape_markup(shown(row[i])));
      }
      return html + "</tr>\n";
    };
    std::string html = "<div class=\"table\"><table>\n" + line("th", {sheet.header.begin(), sheet.header.end()});
    for (const Values& row : sheet.rows) html += line("td", row);
    return html + "</table></div>";
  }
};

// Text within a line. An underscore between letters starts nothing, and is common in the names of columns.
std::string inline_markdown(std::string_view text) {
  const auto is_letter = [&](std::size_t i) {
    return i < text.size() && std::isalnum(static_cast<unsigned char>(text[i])) != 0;
  };
  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char symbol = text[i];
    if (symbol == '<' || symbol == '>' || symbol == '&') {
      escaped += escape_markup(text.substr(i, 1));
      continue;
    }
    const bool is_markup = std::string_view("\\`*[]|~$#").find(symbol) != std::string_view::npos ||
                           (symbol == '_' && !(is_letter(i - 1) && is_letter(i + 1)));
    if (is_markup) escaped += '\\';
    escaped += static_cast<unsigned char>(symbol) < ' ' ? ' ' : symbol;
  }
  return std::string(trim(escaped));
}

// Text that starts a line, where it could also open a list.
std::string block_markdown(std::string_view text) {
  std::string escaped = inline_markdown(text);
  const std::size_t mark = escaped.find_first_not_of("0123456789");
  if (mark != std::string::npos && escaped.find_first_of(mark == 0 ? "-+=" : ".)") == mark) escaped.insert(mark, "\\");
  return escaped;
}

struct Markdown {
  std::string operator()(const Heading& heading) const { return "## " + inline_markdown(heading.text); }
  std::string operator()(const Paragraph& paragraph) const { return block_markdown(paragraph.text); }
  std::string operator()(const Code& code) const {
    std::string fence = "```";
    while (code.text.find(fence) != std::string::npos) fence += '`';
    return fmt::format("{0}\n{1}{2}{0}", fence, code.text, code.text.ends_with('\n') ? "" : "\n");
  }
  std::string operator()(const Picture& picture) const {
    return fmt::format("![{0}]({0}.svg)\n\n{1}", picture.name, block_markdown(picture.caption));
  }
  std::string operator()(const Sheet& sheet) const {
    constexpr std::size_t kMostPadding = 30;
    std::vector<Values> rows = {{sheet.header.begin(), sheet.header.end()}};
    rows.insert(rows.end(), sheet.rows.begin(), sheet.rows.end());
    std::vector<std::string> lines(rows.size() + 1, "|");
    for (std::size_t column = 0; column < sheet.header.size(); ++column) {
      std::vector<std::string> cells;
      std::size_t width = 3;
      for (const Values& row : rows) {
        width = std::clamp(cells.emplace_back(inline_markdown(shown(row[column]))).size(), width, kMostPadding);
      }
      const bool right = holds_figures(sheet, column);
      cells.insert(cells.begin() + 1, std::string(width - 1, '-') + (right ? ':' : '-'));
      for (std::size_t i = 0; i < cells.size(); ++i) {
        lines[i] += right ? fmt::format(" {:>{}} |", cells[i], width) : fmt::format(" {:<{}} |", cells[i], width);
      }
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
  }
};

}  // namespace

std::string html_page(const Document& document) {
  std::string page = fmt::format(
      "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{0}</title>\n<style>{1}\n</style>\n</head>\n<body>\n<h1>{0}</h1>\n",
      escape_markup(document.title), kStyle);
  for (const Block& block : document.blocks) page += std::visit(Html(), block) + '\n';
  return page + "</body>\n</html>\n";
}

std::string markdown_table(const Sheet& sheet) { return Markdown()(sheet) + '\n'; }

std::string markdown_page(const Document& document) {
  std::string page = "# " + inline_markdown(document.title) + '\n';
  for (const Block& block : document.blocks) page += '\n' + std::visit(Markdown(), block) + '\n';
  return page;
}

}  // namespace kempe::experiment
