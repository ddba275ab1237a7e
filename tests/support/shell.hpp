#pragma once

#include <tests/support/files.hpp>

#include <sys/wait.h>

#include <cstdlib>
#include <string>

namespace test {

struct Finished {
    int status;  ///< -1 if a signal ended it.
    std::string out;
    std::string err;
};

/// Runs a shell command in `folder`, as a user would.
inline Finished run_in(const TempFolder& folder, const std::string& command) {
    const std::string line = "cd '" + folder.path() + "' && { " + command + "; } >stdout 2>stderr";
    const int status = std::system(line.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(folder.path("stdout")),
            read(folder.path("stderr"))};
}

}  // namespace test
