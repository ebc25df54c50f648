pilab_library(timing USES pilab_results)
