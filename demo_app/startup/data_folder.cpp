#include <demo_app/startup/data_folder.hpp>

#include <uikit/io/file.hpp>
#include <uikit/io/windows.hpp>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace startup {
namespace {

std::filesystem::path program_path() {
#ifdef _WIN32
    std::wstring path(32768, L'\0');
    GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size() - 1));
    return path.c_str();
#elif defined(__APPLE__)
    std::uint32_t size = 4096;
    std::string path(size, '\0');
    _NSGetExecutablePath(path.data(), &size);
    return path.c_str();
#else
    return "/proc/self/exe";
#endif
}

}  // namespace

std::string data_folder() {
    std::error_code unknown;  // the path is then empty, which leaves `share/uikit`
    const std::filesystem::path program = std::filesystem::canonical(program_path(), unknown);
    return uikit::detail::to_utf8(program.parent_path().parent_path() / "share" / "uikit");
}

}  // namespace startup
