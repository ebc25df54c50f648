// Linked into the OpenCL and MPI programs of a sanitizer build. Those libraries keep memory until
// the process ends, and the leak checker is to report ours alone.

extern "C" const char* __lsan_default_suppressions() {
  return "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\nleak:libOpenCL\n"
         "leak:libmpi\nleak:libopen-pal\nleak:libopen-rte\nleak:libpmix\nleak:libevent\n";
}

extern "C" const char* __lsan_default_options() { return "print_suppressions=0 " PILAB_OPTIONS; }
