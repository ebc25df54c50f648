pilab_library(contract USES pilab_support pilab_lab)
pilab_embed(contract exact_sums.csv)
# The direct sums are the suite's one heavy loop.
set_source_files_properties(exact.cpp PROPERTIES COMPILE_OPTIONS -O2)
# Apart, so that a test of the exact values alone does not link the suite.
set_source_files_properties(exact.cpp contract.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
