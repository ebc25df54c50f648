#include "base/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace pilab {
namespace {

std::atomic<bool> interrupt_seen = false;

}  // namespace

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action {};
    sigaction(number, nullptr, &action);
    if (number == SIGHUP && action.sa_handler == SIG_IGN) continue;  // Started under nohup.
    action = {};
    action.sa_handler = [](int) { interrupt_seen = true; };
    sigaction(number, &action, nullptr);
  }
}

bool interrupted() { return interrupt_seen.load(std::memory_order_relaxed); }

}  // namespace pilab
