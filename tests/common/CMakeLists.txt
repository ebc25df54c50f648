pilab_tests(common USES pilab_lab pilab_contract)
