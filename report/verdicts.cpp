#include "report/verdicts.hpp"

#include <map>
#include <tuple>

#include "analysis/speedup.hpp"
#include "report/comparisons.hpp"

namespace pilab::report {
namespace {

using Findings = std::vector<Finding>;

// Differences within this count as none, however sure they are.
constexpr double kTie = 0.05;
// "About 20%".
constexpr Interval kClaimedGain{0.10, 0.30};
constexpr std::int64_t kLargestSmallProblem = 10'000;
constexpr std::int64_t kSmallestLargeProblem = 10'000'000;

Verdict verdict_from(bool holds, bool fails) {
  if (fails) return Verdict::kNotConfirmed;
  return holds ? Verdict::kConfirmed : Verdict::kUndecided;
}

Finding undecided(std::string reason, const Records& rows = {}) {
  return {.reason = std::move(reason), .rows = rows};
}

// Why this machine's thread timings say nothing of its cores; empty if they do.
std::string thread_obstacle(const Record& machine) {
  if (machine.flag("simulated")) return "simulated";
  if (machine.has("cpu_quota") && machine.number("cpu_quota") < machine.number("logical_cpus")) {
    return "quota";
  }
  return machine.integer("logical_cpus") == 1 ? "one_core" : "";
}

// Claim 1: efficiency rises from the least N to the greatest, and nowhere falls back.
Finding judge_growth(const Study& study, const Records& sweep) {
  if (study.machine_of(sweep.front()).integer("cores") == 1) return undecided("one_core", sweep);
  const Records rows = on_most_cores(study, sweep);
  if (rows.size() < 2) return undecided("one_size", sweep);
  const auto between = [](const Record& smaller, const Record& larger, Verdict verdict,
                          const char* reason) {
    Finding finding{.verdict = verdict, .reason = reason, .rows = {larger, smaller}};
    finding.facts = {{"threads", workers(larger)},
                     {"smaller", smaller.integer("intervals")},
                     {"larger", larger.integer("intervals")}};
    set_estimate_in(finding.facts, "before", efficiency_of(smaller));
    set_estimate_in(finding.facts, "after", efficiency_of(larger));
    return finding;
  };
  const Record* peak = &rows.front();
  const auto floor_of = [](const Record& row) {
    return efficiency_of(row).interval.value_or(Interval{}).low;
  };
  for (const Record& row : rows) {
    if (efficiency_of(row).surely_below(floor_of(*peak) * (1 - kTie))) {
      return between(*peak, row, Verdict::kNotConfirmed, "growth");
    }
    if (floor_of(row) > floor_of(*peak)) peak = &row;
  }
  const auto first = efficiency_of(rows.front()).interval;
  const Estimate last = efficiency_of(rows.back());
  const bool rises = first && last.surely_above(first->high);
  const bool flat = first && !rises && last.surely_below(first->low * (1 + kTie));
  return between(rows.front(), rows.back(), verdict_from(rises, flat), "growth");
}

// Claims 2 and 4 say that a figure peaks at one thread count. On one side of it the figure is
// expected to level off (the efficiency of fewer threads, the speedup of more), so a tie will do
// there. The other side it has to beat.
Finding judge_peak(const Records& rows, std::int64_t claimed, bool by_efficiency) {
  const Records own = matching(rows, {{"workers", claimed}});
  const auto must_beat = [&](const Record& rival) {
    return (workers(rival) > claimed) == by_efficiency;
  };
  Records rivals = rows;
  // One thread is as efficient as the serial kernel by definition, and so is no contestant.
  std::erase_if(rivals, [&](const Record& row) {
    return workers(row) == claimed || (by_efficiency && workers(row) == 1);
  });
  if (own.empty() || std::none_of(rivals.begin(), rivals.end(), must_beat)) {
    return undecided("few_counts", rows);
  }
  const auto figure = [&](const Record& row) {
    return by_efficiency ? efficiency_of(row) : estimate_in(row, "speedup");
  };
  Findings duels;
  for (const Record& rival : rivals) {
    const Estimate ratio =
        speedup(rival, own.front())
            .scaled(by_efficiency ? rival.number("workers") / static_cast<double>(claimed) : 1);
    const bool holds = ratio.surely_above(must_beat(rival) ? 1 : 1 - kTie);
    const bool fails = !holds && ratio.surely_below(must_beat(rival) ? 1 + kTie : 1 - kTie);
    Finding& duel = duels.emplace_back(Finding{.verdict = verdict_from(holds, fails),
                                               .reason = by_efficiency ? "efficiency" : "speedup",
                                               .rows = {own.front(), rival}});
    duel.facts = {{"intervals", rival.integer("intervals")},
                  {"threads", claimed},
                  {"rival_threads", workers(rival)}};
    set_estimate_in(duel.facts, "own", figure(own.front()));
    set_estimate_in(duel.facts, "rival", figure(rival));
    set_estimate_in(duel.facts, "ratio", ratio);
  }
  // The worst outcome decides, and the strongest rival with that outcome is the one to quote.
  const auto rank = [](const Finding& duel) {
    return std::tuple(duel.verdict != Verdict::kNotConfirmed, duel.verdict == Verdict::kConfirmed,
                      duel.facts.number("ratio"));
  };
  return *std::min_element(duels.begin(), duels.end(),
                           [&](const Finding& a, const Finding& b) { return rank(a) < rank(b); });
}

Finding judge_efficiency(const Study& study, const Records& sweep) {
  const std::int64_t cores = study.machine_of(sweep.front()).integer("cores");
  if (cores == 1) return undecided("one_core", sweep);
  return judge_peak(at_greatest(sweep, "intervals"), cores, true);
}

Finding judge_speedup(const Study& study, const Records& sweep) {
  const Records rows = at_greatest(sweep, "intervals");
  if (rows.front().integer("intervals") < kSmallestLargeProblem)
    return undecided("no_large", sweep);
  return judge_peak(rows, study.machine_of(sweep.front()).integer("logical_cpus"), false);
}

// One finding for each machine and kernel. Among several sweeps the widest is judged, so that
// the choice never depends on the outcome.
Findings judge_sweeps(const Study& study, const std::string& wide_in,
                      Finding (*judge_sweep)(const Study&, const Records&)) {
  const auto width = [&](const Records& sweep) {
    return std::tuple(values_of(sweep, wide_in).size() > 1, sweep.back().integer("intervals"),
                      sweep.size());
  };
  std::map<Record, Records> widest;
  for (const Records& sweep : sweeps_on(study, Topic::kScaling)) {
    if (sweep.front().flag("weak") || sweep.front().text_or("placement", "") == "siblings")
      continue;
    Records& kept = widest[sweep.front().only({"machine", "kernel"})];
    if (kept.empty() || width(sweep) > width(kept)) kept = sweep;
  }
  Findings findings;
  for (const auto& [key, sweep] : widest) {
    const std::string obstacle = thread_obstacle(study.machine_of(sweep.front()));
    findings.push_back(obstacle.empty() ? judge_sweep(study, sweep) : undecided(obstacle, sweep));
  }
  if (findings.empty()) findings.push_back(undecided("no_sweep"));
  return findings;
}

// Claim 3, for one kernel: nothing at the least N, about 20% at the greatest.
Finding judge_gain(const Records& gains, bool large) {
  const Record& row = large ? gains.back() : gains.front();
  const std::int64_t intervals = row.integer("intervals");
  Finding finding = undecided(large ? "no_large" : "no_small", {row});
  finding.part = large ? "large" : "small";
  if (large ? intervals < kSmallestLargeProblem : intervals > kLargestSmallProblem) return finding;
  const Estimate gain = estimate_in(row, "gain");
  const bool elsewhere =
      gain.surely_below(kClaimedGain.low) || gain.surely_above(kClaimedGain.high);
  finding.verdict = large ? verdict_from(gain.surely_above(0), elsewhere)
                          : verdict_from(gain.surely_below(kTie), gain.surely_above(kTie));
  finding.reason = finding.part;
  finding.facts = row.only({"intervals", "cores", "threads", "gain", "gain_low", "gain_high"});
  return finding;
}

Findings judge_smt(const Study& study) {
  Findings findings;
  for (const Records& kernel : group_by(sibling_rows(study), {"machine", "kernel"})) {
    if (const std::string obstacle = thread_obstacle(study.machine_of(kernel.front()));
        !obstacle.empty()) {
      findings.push_back(undecided(obstacle, kernel));
      continue;
    }
    const Records rows = at_greatest(kernel, "cores");
    const Records gains = sorted_by(matching(rows, rows.front().only(kProblemFields)), "intervals");
    for (const bool large : {false, true}) findings.push_back(judge_gain(gains, large));
  }
  if (!findings.empty()) return findings;
  const bool has_smt = std::any_of(
      study.machines().begin(), study.machines().end(),
      [](const Record& one) { return one.integer("logical_cpus") > one.integer("cores"); });
  return {undecided(has_smt ? "no_smt_study" : "no_smt")};
}

// Claim 5, like for like: the GPU's total time against the CPU's kernel of the same name.
std::optional<Finding> judge_against(const CpuRivals& rivals, const Records& rows, bool all_cores) {
  const std::string& kernel = rows.front().text("kernel");
  Records cpu = all_cores ? rivals.on_all_cores(kernel) : rivals.serial(kernel);
  std::reverse(cpu.begin(), cpu.end());  // The greatest N first.
  for (const Record& rival : cpu) {
    const std::int64_t intervals = rival.integer("intervals");
    const auto row = at_size(rows, intervals);
    if (!row) continue;
    const Estimate ratio = speedup_across_runs(rival, *row);
    // To beat one thread is not yet to beat the processor.
    Finding finding{
        .verdict = verdict_from(all_cores && ratio.surely_above(1), ratio.surely_below(1)),
        .reason = all_cores ? "device" : "device_serial",
        .facts = {{"intervals", intervals}, {"threads", workers(rival)}},
        .rows = {*row, rival}};
    set_estimate_in(finding.facts, "ratio", ratio);
    if (const auto loop = at_size(rivals.serial("textbook"), intervals)) {
      set_estimate_in(finding.facts, "loop_ratio", speedup_across_runs(*loop, *row));
    }
    return finding;
  }
  return std::nullopt;
}

Finding judge_device(const Study& study, const Records& rows) {
  for (const bool all_cores : {true, false}) {
    for (const Records& problem : group_by(rows, kProblemFields)) {
      if (auto finding = judge_against(CpuRivals(study, problem.front()), problem, all_cores))
        return *finding;
    }
  }
  return undecided("no_rival", rows);
}

Findings judge_gpus(const Study& study) {
  // A sweep over launch shapes holds bad shapes on purpose.
  Records on_gpu = matching(study.pi_rows(), {{"on_gpu", true}});
  std::erase_if(on_gpu,
                [&](const Record& row) { return study.run_of(row).topic == Topic::kDeviceShapes; });
  if (on_gpu.empty()) return {undecided("no_gpu")};
  // OpenCL's textbook kernel adds up on the device, which the original's did not.
  const std::pair<const char*, Record> designs[] = {
      {"original", {{"kernel", "textbook"}, {"program", "cuda_pi"}}},
      {"tuned", {{"kernel", "tuned"}}}};
  Findings findings;
  for (const auto& [part, wanted] : designs) {
    const auto devices = group_by(matching(on_gpu, wanted), {"machine", "device_name", "program"});
    for (const Records& rows : devices)
      findings.emplace_back(judge_device(study, rows)).part = part;
    if (devices.empty()) findings.emplace_back(undecided("no_design")).part = part;
  }
  return findings;
}

}  // namespace

Findings judge(const Study& study) {
  const Findings by_claim[kClaims] = {
      judge_sweeps(study, "intervals", judge_growth),
      judge_sweeps(study, "workers", judge_efficiency), judge_smt(study),
      judge_sweeps(study, "workers", judge_speedup), judge_gpus(study)};
  Findings all;
  int claim = 0;
  for (const Findings& findings : by_claim) {
    ++claim;
    for (const Finding& finding : findings) all.emplace_back(finding).claim = claim;
  }
  return all;
}

}  // namespace pilab::report
