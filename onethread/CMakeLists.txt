pilab_library(onethread USES pilab_lab)
pilab_kernels(onethread mirror.hpp)
target_link_libraries(pilab_onethread PRIVATE hwy::hwy)
pilab_program(onethread pilab_onethread)
