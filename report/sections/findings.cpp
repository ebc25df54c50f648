// The verdicts in words, with the figures behind them.
#include <fmt/format.h>

#include "analysis/speedup.hpp"
#include "report/columns.hpp"
#include "report/comparisons.hpp"
#include "report/sections/sections.hpp"
#include "report/verdicts.hpp"

namespace pilab::report {
namespace {

// The facts, with each estimate written out: with its interval, and as FIELD_alone without.
Record values_for(const Writer& writer, const Finding& finding) {
  const Words& words = writer.words;
  const Record& facts = finding.facts;
  Record values = Record(facts).set("loop_ratio", "");
  for (const std::string field :
       {"before", "after", "gain", "own", "rival", "ratio", "loop_ratio"}) {
    if (!facts.has(field)) continue;
    const bool is_ratio = field.ends_with("ratio") || finding.reason == "speedup";
    const Estimate estimate = estimate_in(facts, field);
    const auto written = [&](const Estimate& figure) {
      return is_ratio ? words.estimate(figure) : words.percent(figure, field == "gain");
    };
    values.set(field, written(estimate)).set(field + "_alone", written({estimate.value}));
  }
  if (finding.claim == 5 && facts.has("ratio")) {
    values.set("device_time", words.time(median_seconds(finding.rows[0])))
        .set("cpu_time", words.time(median_seconds(finding.rows[1])))
        .set("cpu", writer.hardware_of(finding.rows[1]))
        .set("elsewhere", finding.rows[0].integer("machine") != finding.rows[1].integer("machine"))
        .set("kernel", finding.rows[1].text("kernel"));
  }
  return values;
}

// The two figures, read without the rule, would suggest the opposite verdict.
bool decided_by_tie(const Finding& finding) {
  return finding.facts.has("rival") && finding.verdict != Verdict::kUndecided &&
         (finding.verdict == Verdict::kConfirmed) != (finding.facts.number("ratio") > 1);
}

// What a finding is about; empty when it is about the study as a whole.
std::string subject_of(const Writer& writer, const Finding& finding) {
  Names parts;
  if (!finding.part.empty()) parts.push_back(writer.words.label("part." + finding.part));
  if (finding.rows.empty()) return join(parts, ", ");
  const Record& row = finding.rows.front();
  parts.insert(parts.begin(), row.text(finding.claim == 5 ? "program" : "kernel"));
  return fmt::format("{} ({})", join(parts, ", "), writer.origin_of(row));
}

}  // namespace

std::string key_of(Verdict verdict) {
  if (verdict == Verdict::kUndecided) return "undecided";
  return verdict == Verdict::kConfirmed ? "confirmed" : "not_confirmed";
}

std::string evidence_for(const Writer& writer, const Finding& finding, const std::string& group) {
  const Words& words = writer.words;
  if (finding.facts.fields().empty()) return words.say("finding." + finding.reason);
  std::string text = words.say(group + "." + finding.reason, values_for(writer, finding));
  const bool has_intervals =
      std::all_of(finding.rows.begin(), finding.rows.end(), [](const Record& row) {
        return median_estimate(row.numbers("seconds")).interval.has_value();
      });
  if (!has_intervals) return text + " " + words.say("finding.few_runs");
  if (finding.verdict == Verdict::kUndecided && finding.reason != "device_serial") {
    text += " " + words.say("finding.noise");
  }
  if (decided_by_tie(finding)) text += " " + words.say("finding.tie");
  return text;
}

std::string caveat_for(const Writer& writer, const Finding& finding) {
  if (finding.claim != 4 || finding.facts.fields().empty()) return "";
  const Record& machine = writer.study.machine_of(finding.rows.front());
  if (machine.integer("cores") != machine.integer("logical_cpus")) return "";
  return writer.words.say("finding.same_counts");
}

void write_verdicts(Writer& writer) {
  const Words& words = writer.words;
  const std::vector<Finding>& findings = writer.findings;
  Records rows;
  for (const Finding& finding : findings) {
    rows.push_back({{"claim", finding.claim},
                    {"subject", subject_of(writer, finding)},
                    {"verdict", words.label("verdict." + key_of(finding.verdict))},
                    {"evidence", evidence_for(writer, finding, "finding")},
                    {"caveat", caveat_for(writer, finding)}});
  }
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

}  // namespace pilab::report
