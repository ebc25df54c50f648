#pragma once

// Marks a function that both the host and a CUDA device run.
#ifdef __CUDACC__
#define PILAB_PORTABLE __host__ __device__
#else
#define PILAB_PORTABLE
#endif
