#include <demo_app/platform/files.hpp>

#include <demo_app/startup/data_folder.hpp>
#include <uikit/io/file.hpp>

#include <fstream>
#include <system_error>

namespace demo {

using uikit::detail::to_path;

std::string data_folder() {
    return startup::data_folder();
}

std::string path_in(std::string_view folder, std::string_view name) {
    std::error_code failure;  // if the folder cannot be made, writing the file says why
    const auto made = std::filesystem::absolute(to_path(folder.empty() ? "." : folder), failure);
    std::filesystem::create_directories(made, failure);
    return uikit::detail::to_utf8((made / to_path(name)).lexically_normal());
}

bool file_starts_with(std::string_view path, std::string_view signature) {
    std::string start(signature.size(), '\0');
    std::ifstream(to_path(path), std::ios::binary).read(start.data(), std::ssize(start));
    return start == signature;
}

}  // namespace demo
