pilab_library(double_buffer USES pilab_harness pilab_opencl)
pilab_embed(double_buffer "${PROJECT_SOURCE_DIR}/common/opencl/pinned.hpp" pipeline.cpp sum_samples.cl)
pilab_program(double_buffer pilab_double_buffer)
