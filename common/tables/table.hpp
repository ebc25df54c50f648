// One table model, printed in every format. Cells hold plain text, and each printer escapes it.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "results/record.hpp"

namespace pilab {

struct Cell {
  enum class Mark { kNone, kBest, kDoubtful };

  Cell(std::string content = "", Mark how = Mark::kNone) : text(std::move(content)), mark(how) {}
  Cell(const char* content) : text(content) {}

  std::string text;
  Mark mark = Mark::kNone;
};

struct Heading {
  std::string text;
  bool numeric = true;  // Numbers stand to the right, words to the left.
};

struct Table {
  std::string title{};
  std::vector<Heading> headings{};  // Without any, the table is its title and notes alone.
  std::vector<std::vector<Cell>> rows{};
  Names notes{};
};

using Tables = std::vector<Table>;

// A program declares its columns, and gets a row for each record.
struct Column {
  Heading heading;
  std::function<Cell(const Record&)> cell;
};

using Columns = std::vector<Column>;

// A column that is empty in every row is left out.
Table tabulate(std::string title, const Columns& columns, const Records& records);

}  // namespace pilab
