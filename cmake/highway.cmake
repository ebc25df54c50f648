# Ubuntu 22.04's Highway is too old, so a pinned release is downloaded. All that we need besides
# its headers is the code that asks the processor what it supports.
set(PILAB_HIGHWAY_URL "https://github.com/google/highway/archive/refs/tags/1.0.3.tar.gz"
    CACHE STRING "Where Highway 1.0.3 comes from: a URL, or a file for a machine that is offline")
message(STATUS "No Highway 1.0.3 or later is installed: using ${PILAB_HIGHWAY_URL}")
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()
include(FetchContent)
FetchContent_Declare(
  highway URL "${PILAB_HIGHWAY_URL}" SOURCE_SUBDIR hwy # It has no CMakeLists.txt, so none is run.
  URL_HASH SHA256=566fc77315878473d9a6bd815f7de78c73734acdcb745c3dde8579560ac5440e)
FetchContent_MakeAvailable(highway)

add_library(highway STATIC "${highway_SOURCE_DIR}/hwy/targets.cc" "${highway_SOURCE_DIR}/hwy/per_target.cc")
set_target_properties(highway PROPERTIES UNITY_BUILD OFF COMPILE_OPTIONS -w)
target_include_directories(highway SYSTEM PUBLIC "${highway_SOURCE_DIR}")
target_compile_definitions(highway PUBLIC HWY_STATIC_DEFINE)
add_library(hwy::hwy ALIAS highway)
install(FILES "${highway_SOURCE_DIR}/LICENSE" TYPE DOC RENAME LICENSE.highway)
