#pragma once

#include <demo_app/platform/window.hpp>

#include <chrono>

namespace demo {

/// Calls `program.frame(seconds, input)` until it returns false, or `frames` times if that is not
/// 0. While there is no input and `program.animating()` is false, it draws twice a second.
template <class Program>
void run_in_real_time(Program& program, int frames = 0) {
    using Clock = std::chrono::steady_clock;
    const auto since = [](Clock::time_point then) {
        return std::chrono::duration<double>(Clock::now() - then).count();
    };
    Window& window = program.window();
    Clock::time_point last_frame = Clock::now();
    Clock::time_point last_input = last_frame;
    for (int frame = 0; frames == 0 || frame < frames; ++frame) {
        const bool idle = frames == 0 && since(last_input) > 1 && !program.animating();
        const double period = idle || window.minimised() ? 0.5 : 1.0 / 120;
        const Input input = window.poll(period - since(last_frame));
        const double seconds = since(last_frame);
        last_frame = Clock::now();
        if (input.any) last_input = last_frame;
        if (!program.frame(seconds, input)) return;
    }
}

}  // namespace demo
