// Host memory that never moves, so that the device can copy from it while the host goes on. OpenCL
// has no call for that, but drivers pin a buffer made with CL_MEM_ALLOC_HOST_PTR, and mapping the
// buffer gives its address. From ordinary memory, an "asynchronous" copy is staged by the driver.
#pragma once

#include "opencl/device.hpp"

namespace pilab::opencl {

template <class T>
class Pinned {
 public:
  Pinned(const OpenDevice& device, std::size_t count)
      : queue_(device.new_queue()),
        buffer_(device.context, CL_MEM_ALLOC_HOST_PTR, count * sizeof(T)),
        memory_(queue_.enqueueMapBuffer(buffer_, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                        count * sizeof(T))) {}
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
  // The C calls, because these must not throw.
  ~Pinned() {
    clEnqueueUnmapMemObject(queue_(), buffer_(), memory_, 0, nullptr, nullptr);
    clFinish(queue_());
  }

  T* data() const { return static_cast<T*>(memory_); }

 private:
  cl::CommandQueue queue_;
  cl::Buffer buffer_;
  void* memory_;
};

}  // namespace pilab::opencl
