// What the sections write with. It keeps the Markdown of the section in hand, and the tables and
// charts of the whole report.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "report/chart.hpp"
#include "report/study.hpp"
#include "report/verdicts.hpp"
#include "report/words.hpp"
#include "tables/table.hpp"

namespace pilab::report {

// Text by its path in the report's folder.
using Files = std::map<std::string, std::string>;

class Writer {
 public:
  Writer(const Study& results, const Words& language)
      : study(results), words(language), findings(judge(results)) {}

  const Study& study;
  const Words& words;
  const std::vector<Finding> findings;

  void paragraph(const std::string& key, const Record& values = {});
  void markdown(const std::string& block) { text_ += block + "\n\n"; }

  // Each comes after the phrase "KEY.text", which cites its {{{number}}} and may explain it the
  // {{#first}} time. Its caption is "KEY.caption" and the conditions of `rows`.
  void table(const std::string& key, Table table, const Records& rows, const Record& values = {});
  void chart(const std::string& key, const LineChart& chart, const Records& rows,
             const Record& values = {});
  void chart(const std::string& key, const BarChart& chart, const Records& rows,
             const Record& values = {});
  void listing(const std::string& caption, const std::string& language, const std::string& code);

  // Hands over what has been written since the last call.
  std::string take_section() { return std::exchange(text_, {}); }
  const Files& tables() const { return tables_; }
  // The gnuplot commands for each image.
  const Files& charts() const { return charts_; }

  std::string machine_name(std::int64_t machine) const;
  // The device or the processor that a result comes from.
  std::string hardware_of(const Record& row) const;
  // What the rows share, where they ran, and whether they are partial.
  std::string conditions(const Records& rows) const;
  // The same for a sentence that itself names the kernel, the size and the threads.
  std::string origin_of(const Record& row) const;

 private:
  struct Exhibit {
    std::string name;  // Of its files.
    Record values;     // For table.md or figure.md.
  };

  Exhibit introduce(const std::string& kind, const std::string& key, const Records& rows,
                    Record values);
  template <class Chart>
  void figure(const std::string& key, const Chart& chart, const Records& rows,
              const Record& values);

  std::string text_;
  Files tables_;
  Files charts_;
  std::map<std::string, int> uses_;
};

}  // namespace pilab::report
