# The libraries, and the optional toolkits. A missing toolkit leaves its programs out.
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(Boost 1.74 CONFIG REQUIRED COMPONENTS program_options)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hwloc REQUIRED IMPORTED_TARGET hwloc>=2.4)

find_package(hwy 1.0.3 CONFIG REQUIRED)

if(PILAB_CUDA)
  # Installers leave the toolkit off PATH, where check_language() would miss it.
  find_program(PILAB_NVCC NAMES $ENV{CUDACXX} nvcc PATHS /usr/local/cuda/bin /opt/cuda/bin)
endif()
if(PILAB_CUDA AND PILAB_NVCC)
  set(CMAKE_CUDA_COMPILER "${PILAB_NVCC}")
  include("${CMAKE_CURRENT_LIST_DIR}/cuda.cmake")
else()
  unset(CMAKE_CUDA_COMPILER)
  unset(CMAKE_CUDA_COMPILER CACHE)
  message(STATUS "No CUDA toolkit: cuda_pi and the CUDA exercises are left out")
endif()

if(PILAB_OPENCL)
  find_package(OpenCL QUIET)
  find_path(PILAB_OPENCL_BINDINGS CL/opencl.hpp HINTS ${OpenCL_INCLUDE_DIRS})
endif()
if(PILAB_OPENCL AND OpenCL_FOUND AND PILAB_OPENCL_BINDINGS)
  set(PILAB_HAS_OPENCL ON)
else()
  message(STATUS "No OpenCL (ocl-icd-opencl-dev, opencl-clhpp-headers): "
                 "opencl_pi and the OpenCL exercises are left out")
endif()

if(PILAB_MPI)
  set(MPI_CXX_SKIP_MPICXX ON) # The C++ bindings left the standard with MPI 3.
  find_package(MPI 3 QUIET COMPONENTS CXX)
endif()
if(PILAB_MPI AND MPI_FOUND)
  set(PILAB_HAS_MPI ON)
else()
  message(STATUS "No MPI (libopenmpi-dev, openmpi-bin): mpi_pi is left out")
endif()
