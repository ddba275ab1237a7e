#pragma once

#include <cstdio>
#include <cstdlib>
#include <new>

namespace startup {

/// For a program's `main`. A file within the limits may still need more than the machine has, which
/// then ends the program as bad data does, rather than as a crash.
inline void exit_when_out_of_memory() {
    std::set_new_handler([] {
        std::fputs("there is not enough memory to go on\n", stderr);
        std::_Exit(1);
    });
}

}  // namespace startup
