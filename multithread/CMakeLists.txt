pilab_library(multithread USES pilab_onethread OpenMP::OpenMP_CXX)
pilab_kernels(multithread)
pilab_program(multithread pilab_multithread)
