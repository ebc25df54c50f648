# Each file tests the program of its name, and is left out with it.
set(libraries "")
set(programs "")
foreach(program device_info vector_reduce double_buffer fft_compare)
  if(TARGET ${program})
    list(APPEND libraries pilab_${program})
    list(APPEND programs ${program})
  else()
    set_source_files_properties(${program}_test.cpp PROPERTIES HEADER_FILE_ONLY ON)
  endif()
endforeach()
pilab_tests(exercises USES ${libraries} RUNS ${programs})
string(REPLACE "," "+" sanitizers "${PILAB_SANITIZE}") # A comma would end the expression below.
target_compile_definitions(test_exercises PRIVATE PILAB_SANITIZED=$<BOOL:${sanitizers}>)
