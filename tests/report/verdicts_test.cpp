#include "report/verdicts.hpp"

#include <gmock/gmock.h>

#include "constructed.hpp"

namespace pilab::report {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;

// Each finding on a claim as "yes", "no" or "? REASON".
Names outcomes(const std::vector<Results>& files, int claim) {
  Names found;
  for (const Finding& finding : judge(study_of(files))) {
    if (finding.claim != claim) continue;
    const char* decided = finding.verdict == Verdict::kConfirmed ? "yes" : "no";
    found.push_back(finding.verdict == Verdict::kUndecided ? "? " + finding.reason : decided);
  }
  return found;
}

TEST(Verdicts, AMachineLikeTheOriginalConfirmsTheFourOnThreads) {
  const std::vector<Results> files{Bench().scaling(), Bench().smt()};
  for (const int claim : {1, 2, 4})
    EXPECT_THAT(outcomes(files, claim), ElementsAre("yes")) << claim;
  EXPECT_THAT(outcomes(files, 3), ElementsAre("yes", "yes"));
}

TEST(Verdicts, TheGainIsTheRiseInRateWithItsInterval) {
  const Finding large = judge(study_of({Bench().smt()})).at(3);
  EXPECT_EQ(large.part, "large");
  EXPECT_NEAR(large.facts.number("gain"), 0.2, 0.005);
  EXPECT_LT(large.facts.number("gain_low"), large.facts.number("gain_high"));
}

TEST(Verdicts, SiblingsThatGainNothingConfirmNeitherThreeNorFour) {
  const Bench bench{.sibling_gain = 0};
  EXPECT_THAT(outcomes({bench.smt()}, 3), ElementsAre("yes", "no"));
  EXPECT_THAT(outcomes({bench.scaling()}, 4), ElementsAre("no"));
}

TEST(Verdicts, AGainFarFromTwentyPercentIsNotConfirmed) {
  for (const double gain : {0.07, 0.4, -0.1}) {
    EXPECT_EQ(outcomes({Bench{.sibling_gain = gain}.smt()}, 3).at(1), "no") << gain;
  }
}

TEST(Verdicts, HyperThreadingIsJudgedKernelByKernel) {
  EXPECT_THAT(outcomes({Bench().smt("compensated"), Bench{.sibling_gain = 0}.smt("tuned")}, 3),
              ElementsAre("yes", "yes", "yes", "no"));
}

TEST(Verdicts, AGainOnSmallProblemsRefutesNothingOnSmallOnes) {
  const Bench bench{.time = [](double intervals, std::int64_t threads) {
    return intervals * (threads == 8 ? 1e-9 : 1.2e-9);
  }};
  EXPECT_THAT(outcomes({bench.smt()}, 3), ElementsAre("no", "yes"));
}

TEST(Verdicts, WithoutSiblingsThreeIsUndecided) {
  const Bench bench{.logical_cpus = 4};
  EXPECT_THAT(outcomes({bench.scaling(), bench.smt()}, 3), ElementsAre("? no_smt"));
  EXPECT_THAT(outcomes({Bench().scaling()}, 3), ElementsAre("? no_smt_study"));
}

TEST(Verdicts, OneCoreDecidesNothingAboutThreads) {
  const Results file = Bench{.cores = 1, .logical_cpus = 1}.scaling({1, 2});
  for (const int claim : {1, 2, 4}) EXPECT_THAT(outcomes({file}, claim), ElementsAre("? one_core"));
}

TEST(Verdicts, NoiseDecidesNothing) {
  const Bench bench{.noise = 0.6, .sizes = {10'000'000, 100'000'000}};
  EXPECT_THAT(outcomes({bench.scaling()}, 1), ElementsAre("? growth"));
  EXPECT_THAT(outcomes({bench.scaling()}, 2), ElementsAre("? efficiency"));
  EXPECT_THAT(outcomes({bench.scaling()}, 4), ElementsAre("? speedup"));
  EXPECT_THAT(outcomes({bench.smt()}, 3), ElementsAre("? no_small", "? large"));
}

TEST(Verdicts, FiveSamplesHaveNoIntervalAndSoNoVerdict) {
  const Bench bench{.runs = 5};
  for (const Finding& finding :
       judge(study_of({bench.scaling(), bench.smt(), bench.gpu("textbook", 1e-12)}))) {
    EXPECT_EQ(finding.verdict, Verdict::kUndecided) << finding.claim;
  }
}

TEST(Verdicts, SimulatedCoresAndQuotasDecideNothing) {
  for (const auto& [field, reason] : {std::pair(Field{"simulated", true}, "simulated"),
                                      std::pair(Field{"cpu_quota", 2.0}, "quota")}) {
    std::vector<Results> files{Bench().scaling(), Bench().smt()};
    for (Results& file : files) file.machine.set(field.first, field.second);
    for (const int claim : {1, 2, 3, 4})
      EXPECT_THAT(outcomes(files, claim), ElementsAre(EndsWith(reason)));
  }
}

TEST(Verdicts, EfficiencyThatIsFlatOrFallsBackRefutesOne) {
  const Bench flat{.time = [](double intervals, std::int64_t threads) {
    return intervals * 1e-9 / static_cast<double>(threads);
  }};
  const Bench sagging{.time = [](double intervals, std::int64_t threads) {
    return (2e-6 + intervals * 1e-9 / static_cast<double>(threads)) * (intervals > 1e6 ? 1.5 : 1);
  }};
  EXPECT_THAT(outcomes({flat.scaling()}, 1), ElementsAre("no"));
  EXPECT_THAT(outcomes({sagging.scaling()}, 1), ElementsAre("no"));
}

TEST(Verdicts, TwoIsAboutEfficiencyAndFourAboutSpeedup) {
  // A fifth is serial: speedup keeps rising to 8 threads, while efficiency is best at 2.
  const Bench bench{.time = [](double intervals, std::int64_t threads) {
    return intervals * 1e-9 * (0.2 + 0.8 / static_cast<double>(std::min<std::int64_t>(threads, 8)));
  }};
  EXPECT_THAT(outcomes({bench.scaling()}, 2), ElementsAre("no"));
  EXPECT_THAT(outcomes({bench.scaling()}, 4), ElementsAre("yes"));
}

TEST(Verdicts, ASweepThatMissesTheClaimedCountOrSizeIsUndecided) {
  EXPECT_THAT(outcomes({Bench().scaling({1, 2, 4})}, 2), ElementsAre("? few_counts"));
  EXPECT_THAT(outcomes({Bench().scaling({1, 2, 4})}, 4), ElementsAre("? few_counts"));
  EXPECT_THAT(outcomes({Bench{.sizes = {1000}}.scaling()}, 4), ElementsAre("? no_large"));
  EXPECT_THAT(outcomes({Bench{.sizes = {1000}}.scaling()}, 1), ElementsAre("? one_size"));
}

TEST(Verdicts, TheTwoGpuDesignsAreJudgedApart) {
  const Bench bench;
  EXPECT_THAT(outcomes({bench.scaling(), bench.scaling({4, 8}, "tuned"),
                        bench.gpu("textbook", 3e-9), bench.gpu("tuned", 1e-12)},
                       5),
              ElementsAre("no", "yes"));
}

TEST(Verdicts, BeatingOneThreadIsNotBeatingTheCpu) {
  const Results gpu = Bench().gpu("textbook", 0.5e-9);
  EXPECT_THAT(outcomes({Bench().scaling({1, 2}), gpu}, 5),
              ElementsAre("? device_serial", "? no_design"));
  EXPECT_THAT(outcomes({Bench().scaling(), gpu}, 5), ElementsAre("no", "? no_design"));
}

TEST(Verdicts, WithoutAGpuOrARivalFiveIsUndecided) {
  Results on_cpu_device = Bench().gpu("tuned", 1e-12);
  on_cpu_device.devices[0].set("type", "cpu");
  EXPECT_THAT(outcomes({Bench().scaling()}, 5), ElementsAre("? no_gpu"));
  EXPECT_THAT(outcomes({Bench().scaling(), on_cpu_device}, 5), ElementsAre("? no_gpu"));
  EXPECT_THAT(outcomes({Bench().gpu("tuned", 1e-12)}, 5), ElementsAre("? no_design", "? no_rival"));
}

TEST(Verdicts, TheGpuIsJudgedOnASumThatTheCpuComputedToo) {
  Results in_float = Bench().gpu("textbook", 1e-12);
  for (Record& result : in_float.results) result.set("precision", "float");
  EXPECT_EQ(outcomes({in_float, Bench().gpu("textbook", 3e-9), Bench().scaling()}, 5).at(0), "no");
}

TEST(Verdicts, AServersGpuIsSetAgainstALaptopsCpu) {
  EXPECT_EQ(
      outcomes({Bench{.cpu = "Laptop"}.scaling(), Bench{.cpu = "Server"}.gpu("textbook", 1e-11)}, 5)
          .at(0),
      "yes");
}

TEST(Verdicts, NoThreadSpeedupSpansMachines) {
  Results baselines = Bench{.cpu = "Laptop"}.scaling({});
  Results teams = Bench{.cpu = "Server"}.scaling();
  std::erase_if(teams.results, [](const Record& result) { return result.flag("baseline"); });
  for (Record& result : teams.results) result.set("speedup", 99.0);
  const Study study = study_of({baselines, teams});
  for (const Record& row : study.pi_rows()) EXPECT_FALSE(row.has("speedup"));
  EXPECT_THAT(outcomes({baselines, teams}, 1), Each("? no_sweep"));
}

}  // namespace
}  // namespace pilab::report
