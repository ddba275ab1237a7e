#include <uikit/log/detail/terminal.hpp>

#include <uikit/io/windows.hpp>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cstdlib>
#include <string_view>

namespace uikit::detail {

bool wants_color(std::FILE* stream) {
    const auto variable = [](const char* name) -> std::string_view {
        const char* value = std::getenv(name);
        return value != nullptr ? value : "";
    };
    if (!variable("NO_COLOR").empty() || variable("TERM") == "dumb") return false;
#ifdef _WIN32
    const int descriptor = _fileno(stream);  // negative in a program with no console
    DWORD mode = 0;
    return descriptor >= 0 &&
           GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)), &mode) != 0 &&
           (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
#else
    return isatty(fileno(stream)) != 0;
#endif
}

}  // namespace uikit::detail
