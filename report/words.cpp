#include "report/words.hpp"

#include <fmt/format.h>

#include <cctype>
#include <deque>
#include <kainjow/mustache.hpp>
#include <map>

#include "base/files.hpp"
#include "report/settings.hpp"
#include "tables/numbers.hpp"
#include "tables/print.hpp"

namespace pilab::report {
namespace mustache = kainjow::mustache;
namespace {

constexpr std::string_view kDigits = "0123456789";
constexpr std::string_view kNoBreakSpace = "\u00a0";

// Reads the exponent at the start of `rest` and takes it off.
std::string raised_exponent(std::string_view& rest) {
  constexpr std::string_view kRaised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string raised = rest.starts_with('-') ? "⁻" : "";
  rest.remove_prefix(std::min(rest.find_first_not_of("+-"), rest.size()));
  const std::string_view digits = rest.substr(0, rest.find_first_not_of(kDigits));
  rest.remove_prefix(digits.size());
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 || digits[i] != '0' || digits.size() == 1) raised += kRaised[digits[i] - '0'];
  }
  return raised;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown(text);
  std::erase_if(shown, [](unsigned char letter) {
    return std::iscntrl(letter) != 0 && letter != '\n' && letter != '\t';
  });
  return shown;
}

std::string as_markdown(std::string_view text) {
  std::string markdown = escape_markdown(printable(text));
  // At the start of a line, blanks would open a block of code, and these marks a list or a rule.
  markdown.erase(0, markdown.find_first_not_of(" \t"));
  const std::size_t mark = markdown.find_first_not_of(kDigits);
  if (mark == std::string::npos) return markdown;
  const bool ends_word =
      mark + 1 == markdown.size() || contains(std::string_view(" \t"), markdown[mark + 1]);
  if (mark == 0 ? contains(std::string_view("-+="), markdown[0])
                : contains(std::string_view(".)"), markdown[mark]) && ends_word) {
    markdown.insert(mark, "\\");
  }
  return markdown;
}

std::string percent_figure(double fraction, bool with_sign) {
  std::string text = format_percent(fraction);
  text.pop_back();
  return with_sign && text[0] != '-' ? "+" + text : text;
}

std::string bracketed(const std::string& low, const std::string& high) {
  return fmt::format("[{}; {}]", low, high);
}

// What mustache asks for names: {{name}} is a value, {{> key}} a phrase or a template.
class Words::Context : public mustache::basic_context<std::string> {
 public:
  Context(const Words& words, const Record& values) : words_(words), values_(values) {}

  void push(const mustache::data*) override {}
  void pop() override {}

  const mustache::data* get(const std::string& name) const override {
    const Value* value = values_.has(name) ? values_.find(name) : words_.everywhere_.find(name);
    if (value == nullptr) throw std::runtime_error(fmt::format("nothing is named '{}'", name));
    const std::string text = words_.value(*value);
    if (text.empty() || *value == Value(false)) return &kept_.emplace_back(false);
    return &kept_.emplace_back(text);
  }

  const mustache::data* get_partial(const std::string& key) const override {
    constexpr int kMostUses = 100;
    if (++uses_[key] > kMostUses) throw std::runtime_error(key + " includes itself");
    return &kept_.emplace_back(words_.source(key));
  }

 private:
  const Words& words_;
  const Record& values_;
  mutable std::deque<mustache::data> kept_;
  mutable std::map<std::string, int> uses_;
};

Words::Words(const Templates& templates, const std::string& language, const std::string& style)
    : templates_(templates), phrases_(templates.phrases(language)) {
  everywhere_.set("language", language).set("style", style);
  for (const std::string& name : kStyles) everywhere_.set(name, name == style);
}

std::string Words::source(const std::string& key) const {
  if (key.ends_with(".md") || key.ends_with(".toml") || key.ends_with(".xcu")) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    const std::string text = printable(read_text_file(templates_.find(key), 1));
    return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  }
  if (!knows(key)) throw std::runtime_error(fmt::format("the language has no phrase '{}'", key));
  // "N = 1000" stays on one line, and no line starts with a dash.
  return replace_all(replace_all(phrases_.text(key), " = ", "\u00a0=\u00a0"), " —", "\u00a0—");
}

std::string Words::fill(const std::string& key, const Record& values, Escape escape) const {
  try {
    mustache::mustache pattern(source(key));
    pattern.set_custom_escape(escape);
    Context context(*this, values);
    std::string text = pattern.is_valid() ? pattern.render(context) : "";
    if (!pattern.is_valid()) throw std::runtime_error(pattern.error_message());
    return text;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("in the template {}: {}", key, error.what()));
  }
}

std::string Words::say(const std::string& key, const Record& values) const {
  return fill(key, values, as_markdown);
}

std::string Words::label(const std::string& key, const Record& values) const {
  return fill(key, values, printable);
}

std::string Words::number(const std::string& text) const {
  if (text.find_first_not_of("0123456789.e+-[]; ") != std::string::npos) return text;
  std::string set;
  for (std::string_view rest = text; !rest.empty();) {
    const char letter = rest.front();
    rest.remove_prefix(1);
    if (letter == 'e') {
      set += set == "1" ? "0" : "·10";
      set += raised_exponent(rest);
    } else if (letter == '.') {
      set += phrases_.text("number.decimal");
    } else if (letter == '-') {
      set += "−";
    } else if (letter == ' ') {
      set += kNoBreakSpace;
    } else {
      set += letter;
    }
  }
  return set;
}

std::string Words::value(const Value& value) const {
  if (const auto* count = std::get_if<std::int64_t>(&value)) return number(format_count(*count));
  if (const auto* figure = std::get_if<double>(&value)) return number(format_figure(*figure));
  return to_text(value);
}

std::string Words::time(double seconds) const {
  const Names parts = split(format_seconds(seconds), ' ');
  return fmt::format("{}{}{}", number(parts[0]), kNoBreakSpace, label("number." + parts[1]));
}

std::string Words::bytes(double count) const {
  const char* unit = "";
  for (const char* larger : {"KiB", "MiB", "GiB"}) {
    unit = larger;
    count /= 1024;
    if (count < 1024) break;
  }
  return fmt::format("{}{}{}", value(count), kNoBreakSpace, label(std::string("number.") + unit));
}

std::string Words::estimate(const Estimate& estimate) const {
  if (!estimate.interval) return value(estimate.value);
  return value(estimate.value) + " " +
         number(bracketed(format_figure(estimate.interval->low),
                          format_figure(estimate.interval->high)));
}

std::string Words::percent(const Estimate& fraction, bool with_sign) const {
  std::string text = number(percent_figure(fraction.value, with_sign)) + label("number.percent");
  if (!fraction.interval) return text;
  return text + " " +
         number(bracketed(percent_figure(fraction.interval->low, with_sign),
                          percent_figure(fraction.interval->high, with_sign)));
}

}  // namespace pilab::report
