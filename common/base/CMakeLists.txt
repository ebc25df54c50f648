pilab_library(base USES fmt::fmt)
