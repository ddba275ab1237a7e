#pragma once

#include <tests/support/files.hpp>

#include <string>
#include <string_view>

namespace test {

struct Finished {
    int status;  ///< -1 if a signal ended it.
    std::string out;
    std::string err;
};

/// Runs a shell command in `folder`, as a user would. On Windows, the command must be one program
/// and its arguments, grouped by single quotes.
Finished run_in(const TempFolder& folder, const std::string& command);

/// The start of a command that runs one of this build's programs, such as "uikit-tables".
std::string program(std::string_view name);

}  // namespace test
