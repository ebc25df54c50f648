pilab_library(support USES pilab_results GTest::gmock)
# Timing nothing, the tests need no optimiser, and build in half the time without it.
target_compile_options(pilab_support PUBLIC -O0)
