pilab_library(cuda USES pilab_cli CUDA::cudart_static)
