pilab_tests(programs USES pilab_study RUNS ${programs})
string(REPLACE "," "+" sanitizers "${PILAB_SANITIZE}") # A comma would end the expression below.
target_compile_definitions(test_programs PRIVATE PILAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                 PILAB_SANITIZED=$<BOOL:${sanitizers}>)
