pilab_library(lab USES pilab_cli pilab_quadrature)
