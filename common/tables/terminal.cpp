#include <fmt/format.h>

#include "tables/print.hpp"

namespace pilab {
namespace {

constexpr std::size_t kTerminalWidth = 100;
constexpr std::size_t kGap = 2;  // Its first place holds the mark of the cell before it.

// Characters, not bytes: UTF-8 continuation bytes take no room.
std::size_t display_width(std::string_view text) {
  return static_cast<std::size_t>(
      std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string painted(const std::string& text, std::string_view code, bool colour) {
  return colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : text;
}

std::string wrapped(const std::string& text) {
  Names lines;
  for (const std::string& word : split(text, ' ')) {
    if (lines.empty() || display_width(lines.back()) + 1 + display_width(word) > kTerminalWidth) {
      lines.push_back(word);
    } else {
      lines.back() += " " + word;
    }
  }
  return join(lines, "\n");
}

std::string padded_cell(const Cell& cell, const Heading& heading, std::size_t width, bool colour) {
  std::string text = cell.text + " ";
  if (cell.mark == Cell::Mark::kBest) text = painted(cell.text + "*", "1;32", colour);
  if (cell.mark == Cell::Mark::kDoubtful) text = painted(cell.text + "!", "33", colour);
  const std::string padding(width - display_width(cell.text), ' ');
  return (heading.numeric ? padding + text : text + padding) + " ";
}

std::string panel(const Table& table, const std::vector<std::size_t>& columns,
                  const std::vector<std::size_t>& widths, bool colour) {
  const auto line = [&](auto cell_at) {
    std::string text;
    for (const std::size_t i : columns) {
      text += padded_cell(cell_at(i), table.headings[i], widths[i], colour);
    }
    return text.erase(text.find_last_not_of(' ') + 1) + "\n";
  };
  std::string text = line([&](std::size_t i) { return Cell(table.headings[i].text); }) +
                     line([&](std::size_t i) { return Cell(std::string(widths[i], '-')); });
  for (const auto& row : table.rows) text += line([&](std::size_t i) { return row.at(i); });
  return text;
}

std::string panels(const Table& table, bool colour) {
  std::vector<std::size_t> widths;
  for (std::size_t i = 0; i < table.headings.size(); ++i) {
    widths.push_back(display_width(table.headings[i].text));
    for (const auto& row : table.rows)
      widths[i] = std::max(widths[i], display_width(row.at(i).text));
  }
  Names parts;
  std::size_t next = 1;
  do {
    std::vector<std::size_t> columns{0};
    std::size_t used = widths[0];
    while (next < widths.size() &&
           (columns.size() == 1 || used + kGap + widths[next] < kTerminalWidth)) {
      used += kGap + widths[next];
      columns.push_back(next++);
    }
    parts.push_back(panel(table, columns, widths, colour));
  } while (next < widths.size());
  return join(parts, "\n");
}

}  // namespace

std::string to_terminal(const Tables& tables, bool colour) {
  Names parts;
  for (const Table& table : tables) {
    std::string text;
    if (!table.title.empty()) text += painted(wrapped(table.title), "1", colour) + "\n";
    if (!table.headings.empty()) text += panels(table, colour);
    for (const std::string& note : table.notes) text += wrapped(note) + "\n";
    parts.push_back(text);
  }
  return join(parts, "\n");
}

}  // namespace pilab
