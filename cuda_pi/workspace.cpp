#include "cuda_pi/workspace.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

namespace pilab::cuda_pi {

Workspace::Workspace() {
  PILAB_CUDA_CHECK(cudaMemset(counters_.get(), 0, Mailbox::kSize * sizeof(Word)));
  std::fill_n(slots_.get(), Mailbox::kSize, 0);
}

double* Workspace::doubles(std::int64_t count) {
  if (count > std::ssize(copies_)) {
    doubles_ = cuda::device_array<double>(count);
    copies_.resize(count);
  }
  return doubles_.get();
}

double Workspace::add_on_host(std::int64_t count) {
  PILAB_CUDA_CHECK(
      cudaMemcpy(copies_.data(), doubles_.get(), count * sizeof(double), cudaMemcpyDeviceToHost));
  return std::accumulate(copies_.begin(), copies_.begin() + count, 0.0);
}

std::array<Word, Mailbox::kSize> Workspace::wait_for_mail() {
  constexpr unsigned kLooksBetweenQueries = 1 << 18;
  std::array<Word, Mailbox::kSize> mail{};
  for (int i = 0; i < Mailbox::kSize; ++i) {
    volatile Word& slot = slots_[i];
    for (unsigned looks = 1; slot == 0; ++looks) {
      if (looks % kLooksBetweenQueries != 0) continue;
      // A kernel that has failed will never write.
      const cudaError_t state = cudaStreamQuery(nullptr);
      if (state == cudaErrorNotReady) continue;
      cuda::check(state, "the kernel");
      if (slot == 0) throw std::runtime_error("the kernel ended without an answer");
    }
    mail[i] = slot;
    slot = 0;
  }
  return mail;
}

}  // namespace pilab::cuda_pi
