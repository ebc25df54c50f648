#include "report/writer.hpp"

#include <fmt/format.h>

#include "tables/print.hpp"

namespace pilab::report {
namespace {

// A spreadsheet reads a CSV file as UTF-8 only when it starts with this.
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";
// Where a long word of a heading may break.
constexpr std::string_view kSoftHyphen = "\u00ad";

// pdfLaTeX knows none of these characters of the typeset numbers.
std::string with_latex_symbols(std::string text) {
  const std::pair<std::string_view, std::string_view> symbols[] = {
      {"⁰", "$^0$"}, {"¹", "$^1$"}, {"²", "$^2$"},  {"³", "$^3$"}, {"⁴", "$^4$"},
      {"⁵", "$^5$"}, {"⁶", "$^6$"}, {"⁷", "$^7$"},  {"⁸", "$^8$"}, {"⁹", "$^9$"},
      {"⁻", "$^-$"}, {"−", "$-$"},  {"π", "$\\pi$"}};
  for (const auto& [symbol, command] : symbols) text = replace_all(text, symbol, command);
  return text;
}

// Writes the numbers as the language does, and a doubtful one with a star and a note.
Table typeset(Table table, const Words& words) {
  bool doubtful = false;
  for (auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      Cell& cell = row[i];
      cell.text = printable(table.headings[i].numeric ? words.number(cell.text) : cell.text);
      if (!cell.doubtful) continue;
      cell = cell.text + "*";
      doubtful = true;
    }
  }
  if (doubtful) table.notes.push_back(words.label("note.noisy"));
  return table;
}

}  // namespace

void Writer::paragraph(const std::string& key, const Record& values) {
  markdown(words.say(key, values));
}

Writer::Exhibit Writer::introduce(const std::string& kind, const std::string& key,
                                  const Records& rows, Record values) {
  const int use = ++uses_[key];
  // "speedup_chart" is saved as speedup-1.png.
  const std::string name =
      fmt::format("{}-{}", replace_all(key.substr(0, key.rfind('_')), "_", "-"), use);
  const std::string number = fmt::format("@[{}:{}]", kind, name);
  paragraph(key + ".text", values.set("number", number).set("first", use == 1));
  std::string caption = words.label(key + ".caption", values);
  if (!rows.empty()) caption += " (" + conditions(rows) + ")";
  return {name, {{"number", number}, {"caption", caption}}};
}

void Writer::table(const std::string& key, Table table, const Records& rows, const Record& values) {
  Exhibit exhibit = introduce("table", key, rows, values);
  tables_["tables/" + exhibit.name + ".csv"] =
      std::string(kUtf8Mark) + replace_all(to_csv(table), kSoftHyphen, "");
  table = typeset(std::move(table), words);
  table.title = exhibit.values.text("caption");
  tables_["tables/" + exhibit.name + ".tex"] = with_latex_symbols(to_latex({table}));
  exhibit.values.set("grid", to_markdown({{.headings = table.headings, .rows = table.rows}}))
      .set("note", join(table.notes, " "));
  text_ += words.say("table.md", exhibit.values) + "\n";
}

template <class Chart>
void Writer::figure(const std::string& key, const Chart& chart, const Records& rows,
                    const Record& values) {
  Exhibit exhibit = introduce("figure", key, rows, values);
  const std::string image = "charts/" + exhibit.name + ".png";
  charts_[image] = gnuplot_commands(chart, image);
  text_ += words.say("figure.md", exhibit.values.set("image", image)) + "\n";
}

void Writer::chart(const std::string& key, const LineChart& chart, const Records& rows,
                   const Record& values) {
  figure(key, chart, rows, values);
}

void Writer::chart(const std::string& key, const BarChart& chart, const Records& rows,
                   const Record& values) {
  figure(key, chart, rows, values);
}

void Writer::listing(const std::string& caption, const std::string& language,
                     const std::string& code) {
  std::string text = printable(code);
  text.erase(text.find_last_not_of('\n') + 1);
  // A fence longer than any run of backticks in the code cannot be closed from within.
  std::size_t fence = 3;
  std::size_t run = 0;
  for (const char letter : text) {
    run = letter == '`' ? run + 1 : 0;
    fence = std::max(fence, run + 1);
  }
  text_ +=
      words.say(
          "listing.md",
          {{"number", fmt::format("@[listing:{}]", ++uses_["listing"])},
           {"caption", caption},
           {"code", fmt::format("{0}{1}\n{2}\n{0}", std::string(fence, '`'), language, text)}}) +
      "\n";
}

std::string Writer::machine_name(std::int64_t machine) const {
  const Record& described = study.machines().at(machine);
  return words.label("machine.name", {{"cpu", described.text("cpu")},
                                      {"several", study.machines().size() > 1},
                                      {"index", machine + 1},
                                      {"simulated", described.flag("simulated")}});
}

std::string Writer::hardware_of(const Record& row) const {
  if (!row.has("device_name")) return machine_name(row.integer("machine"));
  return words.label("machine.name", {{"cpu", row.text_or("device_name", "")},
                                      {"several", study.machines().size() > 1},
                                      {"index", row.integer("machine") + 1},
                                      {"simulated", study.machine_of(row).flag("simulated")}});
}

std::string Writer::conditions(const Records& rows) const {
  // The method section names these defaults once, and a caption only what differs.
  const Record usual{{"integrand", "circle"},
                     {"rule", "trapezoid"},
                     {"precision", "double"},
                     {"placement", "cores"}};
  Names shared;
  for (const std::string field : {"kernel", "integrand", "rule", "precision", "intervals", "ranks",
                                  "threads", "schedule", "placement"}) {
    const Value* value = rows.front().find(field);
    if (value == nullptr || !varying(rows, {field}).empty()) continue;
    if (usual.has(field) && *usual.find(field) == *value) continue;
    shared.push_back(words.label("condition." + field, {{"value", *value}}));
  }
  Names parts;
  if (!shared.empty()) parts.push_back(join(shared, ", "));
  bool partial = false;
  for (const Records& origin : group_by(rows, {"run", "device_name"})) {
    const Record& row = origin.front();
    if (const std::string hardware = hardware_of(row); !contains(parts, hardware))
      parts.push_back(hardware);
    partial = partial || !study.run_of(row).file.complete;
  }
  if (partial) parts.push_back(words.label("condition.partial"));
  return join(parts, "; ");
}

std::string Writer::origin_of(const Record& row) const {
  return conditions(
      {row.only({"run", "machine", "device_name", "integrand", "rule", "precision"})});
}

}  // namespace pilab::report
