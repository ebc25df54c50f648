// Numbers the finished Markdown, so that a template may put its parts in any order.
#pragma once

#include <string>

#include "base/text.hpp"

namespace pilab::report {

struct Numbering {
  bool by_chapter = false;  // Table 2.1, not Table 7.
  Names appendix_letters{};
};

// Numbers the headings, except a chapter marked <!-- Unnumbered -->, and lists them after
// <!-- Contents -->. Replaces each @[KIND:name] with a number, counted for each kind in order of
// first mention; @[appendix:name] with the letter of the heading that holds it; and
// @[count:KIND] with how many there are. Blocks of code are left alone.
std::string number_document(const std::string& markdown, const Numbering& numbering);

}  // namespace pilab::report
