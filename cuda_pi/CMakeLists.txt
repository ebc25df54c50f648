pilab_library(cuda_pi USES pilab_lab pilab_cuda)
pilab_kernels(cuda_pi block_sum.cuh "${PROJECT_SOURCE_DIR}/common/quadrature/gpu_arithmetic.h")
# As on the CPU, a * b + c is fused only where the tuned kernel says so.
set_source_files_properties(kernels/tuned.cu PROPERTIES COMPILE_OPTIONS --fmad=false)
pilab_program(cuda_pi pilab_cuda_pi)
