pilab_library(bench USES pilab_multithread ${CMAKE_DL_LIBS})
pilab_embed(bench peers/openmp.cpp peers/cub.cu)
add_executable(pi_bench main.cpp)
target_link_libraries(pi_bench PRIVATE pilab_bench)
