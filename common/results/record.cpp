#include "results/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <stdexcept>

namespace pilab {
namespace {

template <class Type>
const Type& field_as(const Record& record, std::string_view name, std::string_view expected) {
  const Value* value = record.find(name);
  if (value == nullptr) throw std::runtime_error(fmt::format("\"{}\" is missing", name));
  if (const Type* typed = std::get_if<Type>(value)) return *typed;
  throw std::runtime_error(fmt::format("\"{}\" should be {}", name, expected));
}

}  // namespace

std::string to_text(const Value& value) {
  return std::visit(
      []<class Type>(const Type& content) {
        if constexpr (std::is_same_v<Type, Integers> || std::is_same_v<Type, Numbers>) {
          return fmt::format("{}", fmt::join(content, " "));
        } else {
          return fmt::format("{}", content);
        }
      },
      value);
}

Record& Record::set(std::string_view name, Value value) {
  if (const Value* existing = find(name)) {
    *const_cast<Value*>(existing) = std::move(value);
  } else {
    fields_.emplace_back(name, std::move(value));
  }
  return *this;
}

void Record::append(std::string_view name, double sample) {
  if (!has(name)) set(name, Numbers{});
  const_cast<Numbers&>(field_as<Numbers>(*this, name, "a list of numbers")).push_back(sample);
}

void Record::erase(std::string_view name) {
  std::erase_if(fields_, [&](const Field& field) { return field.first == name; });
}

const Value* Record::find(std::string_view name) const {
  for (const auto& [own_name, value] : fields_) {
    if (own_name == name) return &value;
  }
  return nullptr;
}

const std::string& Record::text(std::string_view name) const {
  return field_as<std::string>(*this, name, "text");
}

std::int64_t Record::integer(std::string_view name) const {
  return field_as<std::int64_t>(*this, name, "a whole number");
}

double Record::number(std::string_view name) const {
  if (const auto* whole = std::get_if<std::int64_t>(find(name))) return static_cast<double>(*whole);
  return field_as<double>(*this, name, "a number");
}

Numbers Record::numbers(std::string_view name) const {
  if (const auto* whole = std::get_if<Integers>(find(name))) return {whole->begin(), whole->end()};
  return field_as<Numbers>(*this, name, "a list of numbers");
}

std::string Record::text_or(std::string_view name, std::string_view fallback) const {
  return has(name) ? to_text(*find(name)) : std::string(fallback);
}

std::int64_t Record::integer_or(std::string_view name, std::int64_t fallback) const {
  return has(name) ? integer(name) : fallback;
}

Record Record::only(const Names& names) const {
  Record part;
  for (const std::string& name : names) {
    if (const Value* value = find(name)) part.set(name, *value);
  }
  return part;
}

std::vector<Records> group_by(const Records& records, const Names& names) {
  std::vector<Records> groups;
  std::map<Record, std::size_t> places;
  for (const Record& record : records) {
    const auto [place, is_new] = places.emplace(record.only(names), groups.size());
    if (is_new) groups.emplace_back();
    groups[place->second].push_back(record);
  }
  return groups;
}

Names varying(const Records& records, const Names& names) {
  Names found;
  for (const std::string& name : names) {
    const auto differs = [&](const Record& record) {
      return record.text_or(name, "") != records.front().text_or(name, "");
    };
    if (std::any_of(records.begin(), records.end(), differs)) found.push_back(name);
  }
  return found;
}

Records matching(const Records& records, const Record& wanted) {
  Records found;
  for (const Record& record : records) {
    const auto agrees = [&](const Field& field) {
      const Value* value = record.find(field.first);
      return value != nullptr && *value == field.second;
    };
    if (std::all_of(wanted.fields().begin(), wanted.fields().end(), agrees))
      found.push_back(record);
  }
  return found;
}

}  // namespace pilab
