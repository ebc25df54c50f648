#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "analysis/laws.hpp"
#include "analysis/warnings.hpp"
#include "lab/pi_tables.hpp"
#include "tables/print.hpp"

namespace pilab {
namespace {

using testing::HasSubstr;

// Ten samples within 1% of `seconds`.
Record timed(std::int64_t threads, std::int64_t cores, double seconds,
             std::int64_t intervals = 1'000'000) {
  Record result{{"kernel", "tuned"},      {"integrand", "circle"},
                {"rule", "trapezoid"},    {"precision", "double"},
                {"intervals", intervals}, {"threads", threads},
                {"cores", cores},         {"pi", 3.14}};
  for (int run = 0; run < 10; ++run)
    result.append("seconds",
                  seconds * (1 + ((run * 3 + static_cast<int>(threads)) % 10 - 4.5) / 500));
  return result;
}

Results on_four_cores(Records results, std::string experiment = "sweep") {
  Results file;
  file.experiment = std::move(experiment);
  file.machine = {{"cpu", "i7-950"}, {"cores", 4}, {"logical_cpus", 8}};
  file.results = std::move(results);
  return file;
}

std::string printed(const Results& file) {
  return to_terminal(pi_tables(file, derive_pi_rows(file)));
}

TEST(Analysis, FindsTheSerialFractionFromPhysicalCoresAlone) {
  const auto amdahl = [](double p) { return 0.1 + 0.9 / p; };
  const Results file = on_four_cores({timed(1, 1, 1).set("baseline", true), timed(2, 2, amdahl(2)),
                                      timed(4, 4, amdahl(4)), timed(8, 4, amdahl(4))});
  EXPECT_NEAR(amdahl_fraction(compared_results(file), Baselines(file)).value(), 0.1, 1e-9);
  EXPECT_NEAR(karp_flatt(1 / amdahl(4), 4).value(), 0.1, 1e-12);
  EXPECT_FALSE(karp_flatt(1, 1));
}

TEST(Analysis, WeakScalingGoesByRate) {
  const Results file = on_four_cores(
      {timed(1, 1, 1).set("baseline", true), timed(4, 4, 1.25, 4'000'000).set("weak", true)});
  EXPECT_NEAR(Baselines(file).speedup_of(file.results[1]).value().value, 3.2, 1e-9);
}

TEST(Analysis, BreakEvenNeedsEveryLargerSizeToPayForSure) {
  const Estimate pays{2, Interval{1.5, 2.5}};
  const Estimate unclear{1.1, Interval{0.9, 1.3}};
  EXPECT_EQ(break_even({{10, pays}, {100, unclear}, {1000, pays}, {10'000, pays}}), 1000);
  EXPECT_FALSE(break_even({{10, pays}, {100, unclear}}));
}

TEST(Analysis, TheOrderOfConvergenceIgnoresErrorsThatAreRounding) {
  Records sweep;
  for (const auto& [intervals, pi] : {std::pair<std::int64_t, double>{1000, 3.1415554669110277},
                                      {10'000, 3.1415914776113222},
                                      {1'000'000, 3.1415926524138112},
                                      {1'000'000'000'000, std::numbers::pi + 1e-9}}) {
    sweep.push_back(timed(1, 1, 1, intervals).set("pi", pi));
  }
  EXPECT_NEAR(convergence_order(sweep).value(), 1.5, 1e-3);
  EXPECT_FALSE(convergence_order({sweep[0]}));
}

TEST(Analysis, HyperThreadingHelpsOnlyWhereTheIntervalSaysSo) {
  const Results file = on_four_cores(
      {timed(4, 4, 1, 1000), timed(8, 4, 1, 1000), timed(4, 4, 1.2), timed(8, 4, 1)}, "smt");
  const auto gains = sibling_gains(file);
  ASSERT_EQ(gains.size(), 2);
  EXPECT_FALSE(gains[0].gain.surely_above(0));
  EXPECT_NEAR(gains[1].gain.value, 0.2, 1e-9);
  EXPECT_THAT(printed(file),
              testing::ContainsRegex("1000 [^\n]*unclear\n[^\n]*1e6 [^\n]*\\+20.0%[^\n]*helps"));
}

TEST(Analysis, TheMatricesMarkTheBestCellAndTheBoundaries) {
  Records results;
  for (const std::int64_t n : {1000, 1'000'000}) {
    results.push_back(timed(1, 1, 1, n).set("baseline", true));
    results.insert(results.end(), {timed(1, 1, 1, n), timed(4, 4, n == 1000 ? 2 : 0.25, n),
                                   timed(8, 4, n == 1000 ? 4 : 0.2, n)});
  }
  EXPECT_THAT(printed(on_four_cores(results)), HasSubstr("   N     1  4 cores  8 CPUs\n"
                                                         "----  ----  -------  ------\n"
                                                         "1000  1.00*   0.500   0.250\n"
                                                         " 1e6  1.00     4.00    5.00*\n"));
  EXPECT_THAT(printed(on_four_cores(results)), HasSubstr("4 threads pay from N = 1e6"));
}

TEST(Analysis, ARungIsSetAgainstTheTextbookWithItsOwnSchedule) {
  const auto rung = [](const char* kernel, const char* schedule, double seconds) {
    return timed(4, 4, seconds).set("kernel", kernel).set("schedule", schedule);
  };
  const Records rows =
      derive_pi_rows(on_four_cores({rung("textbook", "static", 8), rung("textbook", "dynamic", 4),
                                    rung("padded", "dynamic", 5), rung("tuned", "guided", 1)}));
  EXPECT_NEAR(rows.at(2).number("vs_textbook"), 0.8, 1e-9);
  EXPECT_NEAR(rows.at(3).number("vs_textbook"), 8, 1e-9);
}

TEST(Analysis, ThreadsThatLoseHaveNoSerialFraction) {
  const Results file = on_four_cores({timed(1, 1, 1).set("baseline", true), timed(2, 2, 3)});
  EXPECT_THAT(printed(file), testing::Not(testing::ContainsRegex("Amdahl|Karp")));
}

TEST(Analysis, EachWarningNamesItsRemedy) {
  Results file = on_four_cores({timed(1, 1, 1)});
  file.machine.set("other_load", 0.1).set("cpu_quota", 8.0);
  EXPECT_TRUE(warnings_for(file).empty());
  file.machine.set("other_load", 2.0).set("cpu_quota", 1.0);
  file.build.set("debug", true);
  file.results[0].set("seconds", Numbers{1, 2, 3});
  Names texts;
  for (const Warning& warning : warnings_for(file)) texts.push_back(explain(warning));
  EXPECT_THAT(texts, testing::UnorderedElementsAre(HasSubstr("Release"), HasSubstr("--cpuset-cpus"),
                                                   HasSubstr("close them"), HasSubstr("--runs")));
}

}  // namespace
}  // namespace pilab
