#include <demo_app/platform/quit_signals.hpp>

#include <atomic>
#include <csignal>

namespace demo {
namespace {

std::atomic<bool> signalled = false;

void note_signal(int /*signal*/) {
    signalled = true;
}

}  // namespace

void catch_quit_signals() {
    std::signal(SIGINT, note_signal);
    std::signal(SIGTERM, note_signal);
#ifdef SIGHUP
    if (std::signal(SIGHUP, note_signal) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
#endif
}

bool got_quit_signal() {
    return signalled;
}

}  // namespace demo
