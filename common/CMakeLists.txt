# Lowest first: a folder may use only those before it.
foreach(folder base results timing quadrature analysis tables machine cli lab)
  add_subdirectory(${folder})
endforeach()
if(CMAKE_CUDA_COMPILER)
  add_subdirectory(cuda)
endif()
