// Errors are thrown as types and caught once, in cli/program.cpp, which maps each to its exit
// status. Any other exception is a plain failure. A message names the cause and the remedy.
#pragma once

#include <stdexcept>

namespace pilab {

enum ExitStatus { kDone = 0, kFailed = 1, kBadUsage = 2, kNoDevice = 3, kInterrupted = 130 };

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// No such device or driver.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Interrupted : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace pilab
