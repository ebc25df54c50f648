pilab_library(tables USES pilab_timing)
