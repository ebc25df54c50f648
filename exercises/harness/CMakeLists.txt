pilab_library(harness USES pilab_cli pilab_multithread)
