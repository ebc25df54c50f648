pilab_tests(cpu USES pilab_contract pilab_multithread)
