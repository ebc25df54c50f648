// Linked into the OpenCL and MPI programs of a sanitizer build. Those libraries keep memory until
// the process ends, and the leak checker is to report ours alone.

extern "C" const char* __lsan_default_suppressions() {
  return "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\nleak:libOpenCL\n"
         "leak:libmpi\nleak:libopen-pal\nleak:libopen-rte\nleak:libpmix\nleak:libevent\n";
}

// The libraries have no frame pointers, and unload their plugins, so only a full unwind finds them.
extern "C" const char* __lsan_default_options() {
  return "fast_unwind_on_malloc=0:print_suppressions=0";
}
