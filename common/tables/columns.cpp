#include "tables/columns.hpp"

#include "tables/numbers.hpp"
#include "timing/statistics.hpp"

namespace pilab {

std::string format_value(const Value& value) {
  const auto* count = std::get_if<std::int64_t>(&value);
  return count != nullptr ? format_count(*count) : to_text(value);
}

Column count_column(const std::string& field, const std::string& heading) {
  return {{heading.empty() ? field : heading}, [field](const Record& record) -> Cell {
            return record.has(field) ? format_value(*record.find(field)) : "";
          }};
}

Column word_column(const std::string& field, const std::string& heading) {
  Column column = count_column(field, heading);
  column.heading.numeric = false;
  return column;
}

Column time_column(const std::string& field, const std::string& heading) {
  return {{heading}, [field](const Record& result) -> Cell {
            if (!result.has(field)) return {};
            if (result.has("failure")) return {"wrong", true};
            return format_seconds(median(result.numbers(field)));
          }};
}

Column spread_column() {
  return {{"spread"}, [](const Record& result) -> Cell {
            const Numbers seconds = result.numbers("seconds");
            if (seconds.size() < 2 || result.has("failure")) return {};
            const double width = spread(seconds);
            return {format_percent(width), width > kWideSpread};
          }};
}

}  // namespace pilab
