pilab_library(study USES pilab_lab)
pilab_program(pi_lab pilab_study)
