#include <gmock/gmock.h>

#include "analysis/offload.hpp"
#include "analysis/overlap.hpp"
#include "analysis/peaks.hpp"

namespace pilab {
namespace {

Record card(const std::string& compute_capability, int multiprocessors, int clock_mhz) {
  return {{"compute_capability", compute_capability},
          {"multiprocessors", multiprocessors},
          {"clock_mhz", clock_mhz}};
}

TEST(Peaks, ReproduceTheOriginalLab) {
  const Record gtx280 =
      card("1.3", 30, 1296).set("memory_clock_mhz", 1107).set("memory_bus_bits", 512);
  EXPECT_DOUBLE_EQ(theoretical_gflops(gtx280, "float").value(), 933.12);
  EXPECT_DOUBLE_EQ(theoretical_gflops(gtx280, "double").value(), 77.76);
  EXPECT_NEAR(theoretical_gigabytes_per_second(gtx280).value(), 141.7, 0.05);
  const Record i7{{"cores", 4}, {"clock_mhz", 3330}, {"double_operations_per_clock", 4}};
  EXPECT_DOUBLE_EQ(theoretical_gflops(i7, "double").value(), 53.28);
}

TEST(Peaks, AgreeWithTheDataSheets) {
  EXPECT_NEAR(theoretical_gflops(card("8.0", 108, 1410), "double").value(), 9700, 50);   // A100
  EXPECT_NEAR(theoretical_gflops(card("8.9", 128, 2520), "float").value(), 82'600, 50);  // RTX 4090
  EXPECT_NEAR(theoretical_gflops(card("9.0", 132, 1980), "float").value(), 66'900, 50);  // H100
}

TEST(Peaks, AreNeverGuessedForAnUnknownDesign) {
  EXPECT_FALSE(theoretical_gflops(card("99.0", 100, 2000), "float"));
  EXPECT_FALSE(theoretical_gflops(card("9.9", 100, 2000), "double"));
  EXPECT_FALSE(theoretical_gflops({{"cores", 4}, {"clock_mhz", 3000}}, "double"));
  EXPECT_FALSE(theoretical_gigabytes_per_second(card("9.0", 132, 1980)));
}

Record timed(const std::string& backend, const std::string& kernel, int length, bool transfer,
             double seconds) {
  return {{"backend", backend},
          {"kernel", kernel},
          {"length", length},
          {"transfer", transfer},
          {"seconds", Numbers{seconds}}};
}

TEST(Offload, PaysOnlyFromWhereItAlwaysBeatsTheFastestCpuKernel) {
  Results file;
  for (const auto& [length, gpu] : {std::pair{10, 1.0}, {20, 3.0}, {30, 1.0}, {40, 0.5}}) {
    file.results.insert(
        file.results.end(),
        {timed("cpu", "slow", length, false, 8), timed("cpu", "fast", length, false, 2),
         timed("cuda", "gpu", length, false, gpu), timed("cuda", "gpu", length, true, 4)});
  }
  const Offload offload(file);
  EXPECT_EQ(offload.pays_from("gpu", false), 30);
  EXPECT_EQ(offload.pays_from("gpu", true), std::nullopt);
  EXPECT_EQ(offload.gain_of(file.results.back()).value().value, 0.5);
  EXPECT_FALSE(offload.gain_of(file.results.back().set("failure", "wrong")));
}

TEST(Overlap, APerfectPipelineHidesAllButOneChunkOfItsQuickerStages) {
  EXPECT_DOUBLE_EQ(ideal_seconds({1, 2, 3}, 1), 6);
  EXPECT_DOUBLE_EQ(ideal_seconds({0, 4, 4}, 4), 5);
}

TEST(Overlap, GainsAreOverOnePinnedBuffer) {
  const auto way = [](const std::string& name, double transfer, double compute, double all) {
    return Record{{"kernel", name},
                  {"chunks", 4},
                  {"fill_seconds", Numbers{0}},
                  {"transfer_seconds", Numbers{transfer}},
                  {"compute_seconds", Numbers{compute}},
                  {"seconds", Numbers{all}}};
  };
  Results file;
  file.results = {way("plain", 20, 4, 24), way("pinned", 5, 4, 9), way("double-buffered", 4, 5, 6)};
  EXPECT_DOUBLE_EQ(overlap_gain(file).value().gain.value, 1.5);
  EXPECT_DOUBLE_EQ(overlap_gain(file).value().ideal, 1.8);
  file.results.back().set("failure", "wrong");
  EXPECT_FALSE(overlap_gain(file));
}

}  // namespace
}  // namespace pilab
