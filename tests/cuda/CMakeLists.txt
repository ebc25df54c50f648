if(TARGET cuda_pi)
  pilab_tests(cuda USES pilab_contract pilab_cuda_pi RUNS cuda_pi)
endif()
