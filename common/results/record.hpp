// A record is one flat object of the results file: a case, a kernel, a machine. Its fields keep
// the order in which they were set. docs/results-format.md lists the names.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/text.hpp"

namespace pilab {

using Integers = std::vector<std::int64_t>;
using Numbers = std::vector<double>;
using Value = std::variant<bool, std::int64_t, double, std::string, Integers, Numbers>;
using Field = std::pair<std::string, Value>;

// The same in every locale. A list is separated by spaces.
std::string to_text(const Value& value);

class Record {
 public:
  Record() = default;
  Record(std::initializer_list<Field> fields) : fields_(fields) {}

  Record& set(std::string_view name, Value value);
  // Adds one sample to a series such as "seconds".
  void append(std::string_view name, double sample);
  void erase(std::string_view name);

  const Value* find(std::string_view name) const;
  bool has(std::string_view name) const { return find(name) != nullptr; }

  // These throw, naming the field, when it is missing or of another type.
  const std::string& text(std::string_view name) const;
  std::int64_t integer(std::string_view name) const;
  double number(std::string_view name) const;
  Numbers numbers(std::string_view name) const;

  // These answer for a missing field too.
  bool flag(std::string_view name) const { return has(name) && *find(name) == Value(true); }
  std::string text_or(std::string_view name, std::string_view fallback) const;
  std::int64_t integer_or(std::string_view name, std::int64_t fallback) const;

  // Those of the named fields that are set, in the order of `names`.
  Record only(const Names& names) const;

  const std::vector<Field>& fields() const { return fields_; }
  bool operator==(const Record&) const = default;
  bool operator<(const Record& other) const { return fields_ < other.fields_; }

 private:
  std::vector<Field> fields_;
};

using Records = std::vector<Record>;

// Records that agree in all the named fields form a group. Groups are in order of appearance.
std::vector<Records> group_by(const Records& records, const Names& names);

// Those of `names` in which the records differ.
Names varying(const Records& records, const Names& names);

// The records that have every field of `wanted`, with its value.
Records matching(const Records& records, const Record& wanted);

}  // namespace pilab
