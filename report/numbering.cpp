#include "report/numbering.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>

namespace pilab::report {
namespace {

// The lines outside fenced code.
std::vector<std::string*> prose_lines(Names& lines) {
  std::vector<std::string*> prose;
  std::size_t open_fence = 0;
  for (std::string& line : lines) {
    const std::size_t ticks = std::min(line.find_first_not_of('`'), line.size());
    if (open_fence > 0) {
      if (ticks >= open_fence && ticks == line.size()) open_fence = 0;
    } else if (ticks >= 3 && line.find('`', ticks) == std::string::npos) {
      open_fence = ticks;
    } else {
      prose.push_back(&line);
    }
  }
  return prose;
}

// The line with each @[label] replaced by what `replace` gives for the label.
template <class Replace>
std::string with_labels(const std::string& line, Replace replace) {
  std::string text;
  std::size_t done = 0;
  for (std::size_t start = line.find("@["); start != std::string::npos;
       start = line.find("@[", done)) {
    const std::size_t end = line.find(']', start);
    if (end == std::string::npos) break;
    text += line.substr(done, start - done) + replace(line.substr(start + 2, end - start - 2));
    done = end + 1;
  }
  return text + line.substr(done);
}

class Counter {
 public:
  explicit Counter(const Numbering& numbering) : numbering_(numbering) {}

  void read(std::string& line) {
    if (line == "<!-- Unnumbered -->") unnumbered_ = true;
    const bool chapter = line.starts_with("# ");
    if (chapter) {
      start_chapter(line);
    } else if (line.starts_with("## ") && !chapter_.empty()) {
      line.insert(3, fmt::format("{}.{} ", chapter_, ++sections_));
      contents_.push_back("    - " + line.substr(3));
    }
    with_labels(line, [&](const std::string& label) {
      count(label, chapter);
      return "";
    });
  }

  std::string resolved(const std::string& line) const {
    const std::string whole =
        line == "<!-- Contents -->" ? line + "\n\n" + join(contents_, "\n") : line;
    return with_labels(whole, [&](const std::string& label) {
      if (const auto found = numbers_.find(label); found != numbers_.end()) return found->second;
      return label.starts_with("count:") ? "0" : "@[" + label + "]";
    });
  }

  // What stands before the contents is not listed in them.
  void start_contents() { contents_.clear(); }

 private:
  void start_chapter(std::string& line) {
    chapter_ = std::exchange(unnumbered_, false) ? "" : std::to_string(++chapters_);
    if (!chapter_.empty()) line.insert(2, chapter_ + " ");
    contents_.push_back("- " + line.substr(2));
    sections_ = 0;
    in_chapter_.clear();
  }

  void count(const std::string& label, bool in_heading) {
    const std::string kind = label.substr(0, label.find(':'));
    const bool appendix = kind == "appendix";
    if (kind == label || kind == "count" || numbers_.contains(label) || (appendix && !in_heading))
      return;
    const std::size_t total = ++totals_[kind];
    std::string number = numbers_["count:" + kind] = std::to_string(total);
    if (appendix) {
      if (total <= numbering_.appendix_letters.size())
        number = numbering_.appendix_letters[total - 1];
      chapter_ = number;
      in_appendix_ = true;
    } else if ((numbering_.by_chapter || in_appendix_) && !chapter_.empty()) {
      number = fmt::format("{}.{}", chapter_, ++in_chapter_[kind]);
    }
    numbers_[label] = number;
  }

  const Numbering& numbering_;
  bool unnumbered_ = false;
  bool in_appendix_ = false;
  int chapters_ = 0;
  int sections_ = 0;
  std::string chapter_;
  std::map<std::string, std::size_t> totals_;
  std::map<std::string, int> in_chapter_;
  std::map<std::string, std::string> numbers_;
  Names contents_;
};

}  // namespace

std::string number_document(const std::string& markdown, const Numbering& numbering) {
  Names lines = split(markdown, '\n');
  const std::vector<std::string*> prose = prose_lines(lines);
  Counter counter(numbering);
  for (std::string* line : prose) {
    if (*line == "<!-- Contents -->") counter.start_contents();
    counter.read(*line);
  }
  for (std::string* line : prose) *line = counter.resolved(*line);
  return join(lines, "\n");
}

}  // namespace pilab::report
