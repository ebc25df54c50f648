// The report's language: its phrases and templates, filled in with mustache, and its numbers.
#pragma once

#include <string>

#include "report/templates.hpp"
#include "timing/statistics.hpp"

namespace pilab::report {

// Markdown that shows exactly this text, on one line, wherever it is put.
std::string as_markdown(std::string_view text);

// Without the control characters that a document or a terminal would not show as text.
std::string printable(std::string_view text);

// In `values`, numbers are written as the language writes them. False and empty text switch a
// {{#section}} off. A name that has no value is an error, so no gap goes unnoticed.
class Words {
 public:
  Words(const Templates& templates, const std::string& language, const std::string& style);

  bool knows(const std::string& key) const { return phrases_.has(key); }

  // A phrase, or a template by its file name, as Markdown: the values in it stay text.
  std::string say(const std::string& key, const Record& values = {}) const;
  // The same as plain text, for a table or a chart.
  std::string label(const std::string& key, const Record& values = {}) const;

  // Sets "-2.5e-09" as "−2,5·10⁻⁹". Text that is more than numbers is returned as it is.
  std::string number(const std::string& text) const;
  std::string value(const Value& value) const;
  std::string time(double seconds) const;
  std::string bytes(double count) const;
  // "1.98 [1.95; 1.99]"
  std::string estimate(const Estimate& estimate) const;
  // "+19.8% [+18.2; +21.0]"
  std::string percent(const Estimate& fraction, bool with_sign = false) const;

 private:
  class Context;
  using Escape = std::string (*)(std::string_view);

  std::string source(const std::string& key) const;
  std::string fill(const std::string& key, const Record& values, Escape escape) const;

  const Templates& templates_;
  Record phrases_;
  Record everywhere_;
};

// The neutral forms, as tables and CSV files hold them.
std::string percent_figure(double fraction, bool with_sign = false);
std::string bracketed(const std::string& low, const std::string& high);

}  // namespace pilab::report
