// A kernel is compiled for one precision and one integrand, which the host gives as -D options.
#if IN_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double Real;
#else
typedef float Real;
#endif

#define kCircle CIRCLE

// As on the CPU, a * b + c is fused only where the source says so.
#pragma OPENCL FP_CONTRACT OFF
