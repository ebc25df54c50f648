// What a grader reads first: the main results in the abstract, and the closing chapter.
#include <fmt/format.h>

#include <cmath>

#include "analysis/speedup.hpp"
#include "report/comparisons.hpp"
#include "report/sections/sections.hpp"

namespace pilab::report {
namespace {

template <class Figure>
const Record& highest(const Records& rows, Figure figure) {
  return *std::max_element(rows.begin(), rows.end(),
                           [&](const Record& a, const Record& b) { return figure(a) < figure(b); });
}

// Rates of different sums cannot be ranked, so the lab's own sum counts, where it was measured.
const Record kLabSum{{"integrand", "circle"}, {"precision", "double"}};

Records headline_rows(const Study& study) {
  Records rows = matching(study.pi_rows(), kLabSum);
  return rows.empty() ? study.pi_rows() : rows;
}

Record case_values(const Writer& writer, const Record& row) {
  return row.only({"program", "kernel", "intervals"}).set("origin", writer.origin_of(row));
}

// Strong scaling on real machines.
Records parallel_rows(const Study& study) {
  Records rows;
  for (const Records& sweep : sweeps_on(study, Topic::kScaling)) {
    if (sweep.front().flag("weak") || study.machine_of(sweep.front()).flag("simulated")) continue;
    std::copy_if(sweep.begin(), sweep.end(), std::back_inserter(rows),
                 [](const Record& row) { return workers(row) > 1; });
  }
  return rows;
}

std::string speedup_sentence(const Writer& writer, const Records& rows) {
  const Record& best = highest(rows, [](const Record& row) { return row.number("speedup"); });
  return writer.words.say(
      "headline.speedup",
      case_values(writer, best)
          .set("threads", workers(best))
          .set("speedup", best.number("speedup"))
          .set("efficiency", writer.words.percent({best.number("efficiency")})));
}

std::string rate_sentence(const Writer& writer, const Records& rows) {
  const Record& best = highest(rows, [](const Record& row) { return nodes_per_second(row); });
  return writer.words.say("headline.rate", case_values(writer, best)
                                               .set("rate", nodes_per_second(best) * 1e-9)
                                               .set("lab_sum", !matching({best}, kLabSum).empty()));
}

std::string accuracy_sentence(const Writer& writer, const Records& rows) {
  const Records largest = at_greatest(rows, "intervals");
  const Record& best =
      highest(largest, [](const Record& row) { return -std::abs(row.number("error")); });
  const std::string error = fmt::format("{:.1e}", std::abs(best.number("error")));
  return writer.words.say(
      "headline.accuracy",
      best.only({"intervals", "integrand"}).set("error", writer.words.number(error)));
}

// One word for all the findings on a claim.
std::string outcome_of(const std::vector<Finding>& findings, int claim) {
  Names verdicts;
  for (const Finding& finding : findings) {
    const std::string verdict = key_of(finding.verdict);
    if (finding.claim == claim && !contains(verdicts, verdict)) verdicts.push_back(verdict);
  }
  if (verdicts.size() == 1) return verdicts.front();
  if (!contains(verdicts, "confirmed")) return "not_confirmed";
  return contains(verdicts, "not_confirmed") ? "partly" : "where_decided";
}

// "a, b and c", with the phrases "GROUP.between" and "GROUP.before_last".
std::string listed(const Words& words, const std::string& group, Names items) {
  std::string last = items.back();
  items.pop_back();
  if (items.empty()) return last;
  return join(items, words.label(group + ".between")) + words.label(group + ".before_last") + last;
}

Record row_of(const Writer& writer, const Finding& finding) {
  Record row{{"claim", finding.claim},
             {"verdict", key_of(finding.verdict)},
             {"figures", !finding.facts.fields().empty()},
             {"evidence", evidence_for(writer, finding, "brief")},
             {"caveat", caveat_for(writer, finding)},
             {"origin", ""}};
  const std::string key = "tested." + (finding.part.empty() ? "kernel" : finding.part);
  if (finding.rows.empty()) {
    return row.set("subject",
                   finding.part.empty() ? "" : writer.words.label(key, {{"program", ""}}));
  }
  const Record& tested = finding.rows.front();
  // A report's only machine need not be named again.
  if (writer.study.machines().size() > 1 || writer.origin_of(tested) != writer.machine_name(0))
    row.set("origin", writer.origin_of(tested));
  return row.set("subject", writer.words.label(key, tested.only({"kernel", "program"})));
}

// A reason or a caveat that holds for several kernels is given once.
std::string claim_paragraph(const Words& words, const Records& claim) {
  Names sentences{"**" + words.say("claim." + claim.front().text_or("claim", "")) + "**"};
  for (const Records& place : group_by(claim, {"origin", "caveat"})) {
    for (const Records& same : group_by(place, {"verdict", "evidence"})) {
      Names subjects;
      for (const Record& row : same) subjects.push_back(row.text("subject"));
      Record values = same.front();
      values.set("subject", listed(words, "tested", subjects));
      sentences.push_back(words.say("conclusions." + values.text("verdict"), values));
    }
    sentences.push_back(place.front().text("caveat"));
  }
  std::erase(sentences, "");
  return join(sentences, " ");
}

}  // namespace

void write_summary(Writer& writer) {
  const Words& words = writer.words;
  const Records rows = headline_rows(writer.study);
  if (rows.empty()) return;
  Names sentences;
  if (const Records parallel = parallel_rows(writer.study); !parallel.empty())
    sentences.push_back(speedup_sentence(writer, parallel));
  sentences.push_back(rate_sentence(writer, rows));
  writer.markdown(join(sentences, " "));

  sentences.clear();
  for (const std::string outcome :
       {"confirmed", "where_decided", "partly", "not_confirmed", "undecided"}) {
    Names theses;
    for (int claim = 1; claim <= kClaims; ++claim) {
      if (outcome_of(writer.findings, claim) == outcome)
        theses.push_back(words.label(fmt::format("thesis.{}", claim)));
    }
    if (theses.empty()) continue;
    sentences.push_back(
        words.say("outcome." + outcome, {{"theses", listed(words, "thesis", theses)}}));
  }
  writer.markdown(join(sentences, " "));
}

void write_conclusions(Writer& writer) {
  const Words& words = writer.words;
  if (const Records rows = headline_rows(writer.study); !rows.empty()) {
    Names sentences{accuracy_sentence(writer, rows)};
    for (const Records& machine : group_by(parallel_rows(writer.study), {"machine"}))
      sentences.push_back(speedup_sentence(writer, machine));
    sentences.push_back(rate_sentence(writer, rows));
    writer.markdown(join(sentences, " "));
  }
  writer.paragraph("conclusions.text");
  Records rows;
  for (const Finding& finding : writer.findings) rows.push_back(row_of(writer, finding));
  for (const Records& claim : group_by(rows, {"claim"}))
    writer.markdown(claim_paragraph(words, claim));
}

}  // namespace pilab::report
