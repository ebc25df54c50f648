pilab_tests(programs USES pilab_study RUNS ${programs})
target_compile_definitions(test_programs PRIVATE PILAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                 PILAB_SANITIZED=$<BOOL:${PILAB_SANITIZE}>)
