#include <demo_app/startup/utf8_console.hpp>

#include <uikit/io/wide_text.hpp>
#include <uikit/io/windows.hpp>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#endif

#include <cstdio>

namespace startup {

#ifdef _WIN32

Utf8Console::Utf8Console(int& argc, char**& argv) : outer_code_page_(GetConsoleOutputCP()) {
    SetConsoleOutputCP(CP_UTF8);
    // Text mode would turn the CR LF of a CSV file into CR CR LF.
    for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);

    // `argv` is in the system's code page, with a question mark for each letter that it lacks.
    int count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
    if (wide == nullptr) return;
    for (int i = 0; i < count; ++i) arguments_.push_back(uikit::detail::narrow(wide[i]));
    LocalFree(wide);
    for (std::string& argument : arguments_) pointers_.push_back(argument.data());
    pointers_.push_back(nullptr);
    argc = count;
    argv = pointers_.data();
}

Utf8Console::~Utf8Console() {
    std::fflush(nullptr);
    SetConsoleOutputCP(outer_code_page_);
}

#else

Utf8Console::Utf8Console(int& /*argc*/, char**& /*argv*/) {}
Utf8Console::~Utf8Console() = default;

#endif

}  // namespace startup
