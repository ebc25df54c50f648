// A tuned kernel rounds only within a block of nodes, and adds the blocks in fixed point. Blocks
// depend on N alone and work is split only between them, so the bits do not depend on the split.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "quadrature/problem.hpp"

namespace pilab {

// Three times a power of two, because vectors are taken in threes and in fours. Every block
// length, on the CPU and on the GPU, divides this one.
constexpr std::int64_t kLongestBlock = 3072;

// About 3 sqrt(N): short enough for every thread to get some, long enough to pay for itself.
inline std::int64_t block_length(std::int64_t intervals) {
  const auto half_the_bits = std::bit_width(static_cast<std::uint64_t>(intervals)) / 2;
  return std::min(std::int64_t{3} << half_the_bits, kLongestBlock);
}

// Cuts nodes into pieces of whole blocks, which differ in length by at most one block.
class EvenSplit {
 public:
  EvenSplit(const Nodes& nodes, std::int64_t block, std::int64_t pieces)
      : nodes_(nodes),
        block_(block),
        blocks_each_((nodes.count() + block - 1) / block / pieces),
        longer_pieces_((nodes.count() + block - 1) / block % pieces) {}

  Nodes operator[](std::int64_t piece) const { return nodes_.part(start(piece), start(piece + 1)); }

 private:
  std::int64_t start(std::int64_t piece) const {
    const std::int64_t blocks = piece * blocks_each_ + std::min(piece, longer_pieces_);
    return std::min(nodes_.first + blocks * block_, nodes_.last);
  }

  Nodes nodes_;
  std::int64_t block_;
  std::int64_t blocks_each_;
  std::int64_t longer_pieces_;
};

}  // namespace pilab
