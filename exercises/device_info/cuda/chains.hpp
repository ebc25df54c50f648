#pragma once

namespace pilab::device_info {

constexpr int kCudaBlock = 256;
constexpr int kCudaChainsEach = 8;

// Starts kCudaChainsEach chains in each thread, and has each chain's growth written to the device.
template <class Real>
void launch_chains(int blocks, int steps, Real* growth);

}  // namespace pilab::device_info
