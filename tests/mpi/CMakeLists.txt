if(TARGET mpi_pi AND MPIEXEC_EXECUTABLE)
  # The contract suite as a job of its own: rank 0 runs the tests, and the others serve it.
  add_executable(mpi_contract contract/main.cpp)
  target_link_libraries(mpi_contract PRIVATE pilab_contract pilab_mpi_pi)
  set_target_properties(mpi_contract PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  pilab_tests(mpi USES pilab_mpi_pi RUNS mpi_pi onethread mpi_contract)
  target_compile_definitions(test_mpi PRIVATE PILAB_MPIEXEC="${MPIEXEC_EXECUTABLE}")
endif()
