pilab_exercise(vector_reduce cpu cuda=pilab_cuda opencl=pilab_opencl)
pilab_embed(vector_reduce cpu/loops.cpp cuda/shared_tree.cu cuda/tuned.cu cuda/cub_sum.cu
            opencl/local_tree.cl)
