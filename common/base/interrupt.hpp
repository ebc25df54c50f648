// Ctrl-C only raises a flag. Long work polls it, and so stops where nothing is lost.
#pragma once

namespace pilab {

// From now on SIGINT, SIGTERM and SIGHUP raise the flag in place of ending the process.
void catch_interrupts();

bool interrupted();

}  // namespace pilab
