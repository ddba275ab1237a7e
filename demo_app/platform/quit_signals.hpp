#pragma once

namespace demo {

/// Makes SIGINT, SIGTERM and SIGHUP ask the client to quit, so that it saves first. Under `nohup`,
/// SIGHUP stays ignored.
void catch_quit_signals();
/// Whether one of those signals has arrived.
bool got_quit_signal();

}  // namespace demo
