#pragma once

#include <demo_app/startup/out_of_memory.hpp>
#include <demo_app/startup/utf8_console.hpp>

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

// Paths are UTF-8.
namespace demo {

/// Makes the command line's paths so on Windows too.
using startup::Utf8Console;
/// For a file that is within its limits, but too large for this machine.
using startup::exit_when_out_of_memory;

/// Where the client's tables are installed.
std::string data_folder();

/// The absolute path of `name` in `folder`, which is made if it can be.
std::string path_in(std::string_view folder, std::string_view name);
/// False for a file that cannot be read.
bool file_starts_with(std::string_view path, std::string_view signature);

struct ListedFile {
    std::string path{};
    std::string name{};  ///< Without its folder or its extension.
    std::chrono::system_clock::time_point written{};
};

/// The files in `folder` that have this extension, newest first. None if it cannot be read.
std::vector<ListedFile> newest_files(std::string_view folder, std::string_view extension);

}  // namespace demo
