pilab_exercise(device_info cpu cuda=pilab_cuda opencl=pilab_opencl)
pilab_embed(device_info cpu/chains.cpp cuda/chains.cu opencl/chains.cl)
target_link_libraries(device_info PRIVATE hwy::hwy)
# Highway includes this file in itself, once for each instruction set.
set_source_files_properties(cpu/chains.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
