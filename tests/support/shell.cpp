#include <tests/support/shell.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/wide_text.hpp>
#include <uikit/io/windows.hpp>

#include <doctest/doctest.h>

#ifndef _WIN32
#include <sys/wait.h>
#endif

#include <algorithm>
#include <cstdlib>

namespace test {
namespace {

#ifdef _WIN32

constexpr std::string_view program_suffix = ".exe";

int status_of(const TempFolder& folder, const std::string& command) {
    using uikit::detail::widen;
    const auto output = [&](std::string_view name) {
        SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
        return CreateFileW(widen(folder.path(name)).c_str(), GENERIC_WRITE, FILE_SHARE_READ,
                           &inherited, CREATE_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    };
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdOutput = output("stdout");
    start.hStdError = output("stderr");

    std::wstring line = widen(command);
    std::replace(line.begin(), line.end(), L'\'', L'"');
    PROCESS_INFORMATION child{};
    REQUIRE_MESSAGE(CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                                   widen(folder.path()).c_str(), &start, &child) != 0,
                    command);
    WaitForSingleObject(child.hProcess, INFINITE);
    DWORD status = 0;
    GetExitCodeProcess(child.hProcess, &status);
    for (HANDLE handle : {child.hProcess, child.hThread, start.hStdOutput, start.hStdError}) {
        CloseHandle(handle);
    }
    return static_cast<int>(status);
}

#else

constexpr std::string_view program_suffix;

int status_of(const TempFolder& folder, const std::string& command) {
    const std::string line = "cd '" + folder.path() + "' && { " + command + "; } >stdout 2>stderr";
    const int status = std::system(line.c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

#endif

}  // namespace

Finished run_in(const TempFolder& folder, const std::string& command) {
    const int status = status_of(folder, command);
    return {status, read(folder.path("stdout")), read(folder.path("stderr"))};
}

std::string program(std::string_view name) {
    return uikit::detail::concat("'" UIKIT_BINARY_DIR "/bin/", name, program_suffix, "' ");
}

}  // namespace test
