// The verdicts in words, and the abstract's summary of them.
#include <fmt/core.h>

#include "analysis/speedup.hpp"
#include "report/columns.hpp"
#include "report/comparisons.hpp"
#include "report/sections/sections.hpp"
#include "report/verdicts.hpp"

namespace pilab::report {
namespace {

std::string key_of(Verdict verdict) {
  if (verdict == Verdict::kUndecided) return "undecided";
  return verdict == Verdict::kConfirmed ? "confirmed" : "not_confirmed";
}

// The facts, with each estimate written out.
Record values_for(const Writer& writer, const Finding& finding) {
  const Words& words = writer.words;
  const Record& facts = finding.facts;
  Record values = Record(facts).set("loop_ratio", "");
  for (const std::string field :
       {"before", "after", "gain", "own", "rival", "ratio", "loop_ratio"}) {
    if (!facts.has(field)) continue;
    const bool is_ratio = field.ends_with("ratio") || finding.reason == "speedup";
    const Estimate estimate = estimate_in(facts, field);
    values.set(field,
               is_ratio ? words.estimate(estimate) : words.percent(estimate, field == "gain"));
  }
  if (finding.claim == 5 && facts.has("ratio")) {
    values.set("device_time", words.time(median_seconds(finding.rows[0])))
        .set("cpu_time", words.time(median_seconds(finding.rows[1])))
        .set("cpu", writer.hardware_of(finding.rows[1]))
        .set("kernel", finding.rows[1].text("kernel"));
  }
  return values;
}

std::string evidence_for(const Writer& writer, const Finding& finding) {
  const Words& words = writer.words;
  std::string text = words.say("finding." + finding.reason, values_for(writer, finding));
  if (finding.facts.fields().empty()) return text;
  const bool has_intervals =
      std::all_of(finding.rows.begin(), finding.rows.end(), [](const Record& row) {
        return median_estimate(row.numbers("seconds")).interval.has_value();
      });
  if (!has_intervals) return text + " " + words.say("finding.few_runs");
  if (finding.verdict == Verdict::kUndecided && finding.reason != "device_serial") {
    text += " " + words.say("finding.noise");
  }
  const Record& machine = writer.study.machine_of(finding.rows.front());
  if (finding.claim == 4 && machine.integer("cores") == machine.integer("logical_cpus")) {
    text += " " + words.say("finding.same_counts");
  }
  return text;
}

// What a finding is about; empty when it is about the study as a whole.
std::string subject_of(const Writer& writer, const Finding& finding, bool brief) {
  Names parts;
  if (!finding.rows.empty() && finding.claim != 5)
    parts.push_back(finding.rows.front().text("kernel"));
  if (!finding.part.empty()) parts.push_back(writer.words.label("part." + finding.part));
  if (finding.rows.empty()) return join(parts, ", ");
  const Record& row = finding.rows.front();
  if (finding.claim == 5) parts.push_back(row.text("program"));
  if (brief && finding.claim != 5 && writer.study.machines().size() == 1) return join(parts, ", ");
  // The kernel is named already, and the sizes and threads follow with the figures.
  const Record origin =
      row.only({"run", "machine", "device_name", "integrand", "rule", "precision"});
  return fmt::format("{} ({})", join(parts, ", "), writer.conditions({origin}));
}

Records rows_of(const Writer& writer) {
  Records rows;
  for (const Finding& finding : writer.findings) {
    rows.push_back({{"claim", finding.claim},
                    {"subject", subject_of(writer, finding, false)},
                    {"brief", subject_of(writer, finding, true)},
                    {"verdict", writer.words.label("verdict." + key_of(finding.verdict))},
                    {"evidence", evidence_for(writer, finding)}});
  }
  return rows;
}

}  // namespace

void write_summary(Writer& writer) {
  const Records& rows = writer.study.pi_rows();
  if (rows.empty()) return;
  const Record& fastest = *std::max_element(
      rows.begin(), rows.end(),
      [](const Record& a, const Record& b) { return nodes_per_second(a) < nodes_per_second(b); });
  Record values = fastest.only({"program", "kernel"});
  values.set("count", std::ssize(rows))
      .set("rate", nodes_per_second(fastest) * 1e-9)
      .set("hardware", writer.conditions({fastest}));
  const std::vector<Finding>& findings = writer.findings;
  for (const Verdict verdict : {Verdict::kConfirmed, Verdict::kNotConfirmed, Verdict::kUndecided}) {
    values.set(key_of(verdict),
               std::count_if(findings.begin(), findings.end(),
                             [&](const Finding& one) { return one.verdict == verdict; }));
  }
  writer.paragraph("abstract.summary", values);
}

void write_verdicts(Writer& writer) {
  const Words& words = writer.words;
  const std::vector<Finding>& findings = writer.findings;
  const Records rows = rows_of(writer);
  const ColumnMaker make(words);
  writer.table("verdicts_table",
               tabulate("", {make.word("claim"), make.word("subject"), make.word("verdict")}, rows),
               {});
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const int claim = findings[i].claim;
    if (i == 0 || claim != findings[i - 1].claim) {
      writer.markdown("<!-- Claim -->\n\n**" + words.say(fmt::format("claim.{}", claim)) + "**");
      if (std::any_of(findings.begin(), findings.end(), [&](const Finding& one) {
            return one.claim == claim && !one.facts.fields().empty();
          })) {
        writer.paragraph(fmt::format("rule.{}", claim));
      }
    }
    writer.paragraph("finding.line", rows[i]);
  }
}

void write_conclusions(Writer& writer) {
  const Words& words = writer.words;
  writer.paragraph("conclusions.text");
  for (const Records& claim : group_by(rows_of(writer), {"claim"})) {
    Names sentences{words.say("claim." + claim.front().text_or("claim", ""))};
    for (const Records& same : group_by(claim, {"verdict"})) {
      Names subjects;
      for (const Record& row : same) subjects.push_back(row.text("brief"));
      Record values = same.front();
      values.set("subject", join(subjects, "; "));
      // With no data at all, the reason is the whole answer.
      if (!values.text("subject").empty()) values.set("evidence", "");
      sentences.push_back(words.say("finding.line", values));
    }
    writer.markdown(join(sentences, " "));
  }
}

}  // namespace pilab::report
