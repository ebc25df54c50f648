if(NOT PILAB_HAS_MPI)
  return()
endif()
pilab_library(mpi_pi USES pilab_multithread MPI::MPI_CXX)
pilab_kernels(mpi_pi)
# Open MPI unloads its plugins, so only the slow unwinder can trace their memory to it.
pilab_excuse_library_leaks(mpi_pi fast_unwind_on_malloc=0)
pilab_program(mpi_pi pilab_mpi_pi)
