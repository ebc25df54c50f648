#include "analysis/peaks.hpp"
#include "backends.hpp"
#include "device_info/job.hpp"
#include "device_info/tables.hpp"
#include "tables/print.hpp"

namespace pilab {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

using DeviceInfoOn = OnBackend;
INSTANTIATE_TEST_SUITE_P(Each, DeviceInfoOn, testing::Values("cpu", "cuda", "opencl"),
                         backend_name);

TEST_P(DeviceInfoOn, DescribesEveryDeviceAndMeasuresNoMoreThanItsPeak) {
  MEASURE_OR_SKIP(file, "device_info", "--backend", GetParam(), "-r", "1");
  ASSERT_FALSE(file.devices.empty());
  for (const Record& device : file.devices) {
    EXPECT_EQ(device.text("backend"), GetParam());
    EXPECT_GT(device.integer("memory_bytes"), 0);
    const double gflops = measured_gflops(file, device, "float").value();
    EXPECT_GT(gflops, 0);
    // Cards boost past the clock that they report, but not by half.
    EXPECT_LT(gflops, 1.5 * theoretical_gflops(device, "float").value_or(gflops));
    if (GetParam() == "cuda") {
      EXPECT_EQ(device.integer("warp"), 32);
      EXPECT_THAT(device.numbers("block_limits"), testing::ElementsAre(1024, 1024, 64));
    }
  }
}

TEST(DeviceInfo, ShowsTheOriginalProcessorWithItsPeak) {
  const Results file = measure_with(
      {"device_info", "--backend", "cpu", "--cpu-mhz", "3330", "--cpu-operations", "4", "-r", "1"},
      {"HWLOC_SYNTHETIC=pack:1 l3:1(size=8388608) l2:4(size=262144) core:1 pu:2"});
  EXPECT_THAT(file.output, ContainsRegex("hardware threads +8\n"));
  EXPECT_THAT(file.output, ContainsRegex("level 2 cache +256 KiB"));
  EXPECT_THAT(file.output, ContainsRegex("level 3 cache +8.00 MiB"));
  EXPECT_THAT(file.output, ContainsRegex("cpu +double +53.3 "));
  EXPECT_THAT(file.output, HasSubstr("933.12"));
}

TEST(DeviceInfo, ShowsThePeakOfAnUnknownCardAsUnknown) {
  Results file;
  const Record card{{"backend", "cuda"}, {"device", 0}};
  file.devices = {Record(card)
                      .set("name", "next")
                      .set("compute_capability", "99.0")
                      .set("multiprocessors", 100)
                      .set("clock_mhz", 2000)};
  file.results = {
      Record(card).set("precision", "float").set("operations", 5e12).set("seconds", Numbers{1})};
  EXPECT_THAT(to_terminal(device_info::tables_of(file, device_info::derive_rows(file))),
              ContainsRegex("cuda 0 +float +unknown +5000"));
}

TEST(DeviceInfo, FailsAKernelThatSkipsSteps) {
  double grown = 0;
  Case lazy = device_info::peak_case(
      {}, {10, [&](int steps) { grown = 10.0 * (steps - 1); }, [&] { return grown; }});
  lazy.prepare();
  lazy.run({});
  lazy.inspect(lazy.record);
  EXPECT_TRUE(lazy.record.has("failure"));
}

TEST(DeviceInfo, RunsOnTheCpuAloneAndSaysWhatItLeftOut) {
  const TemporaryFolder empty;
  const Results file = measure_with({"device_info", "-r", "1"}, without_devices(empty));
  EXPECT_EQ(file.results.size(), 2);
  EXPECT_THAT(file.output,
              HasSubstr("Left out cuda: " + file.machine.text("left_out_cuda").substr(0, 20)));
  EXPECT_THAT(file.output, HasSubstr("Left out opencl: "));
}

}  // namespace
}  // namespace pilab
