#include <demo_app/platform/files.hpp>

#include <demo_app/startup/data_folder.hpp>
#include <uikit/io/file.hpp>

#include <algorithm>
#include <fstream>
#include <system_error>

namespace demo {

using uikit::detail::to_path;
using uikit::detail::to_utf8;

std::string data_folder() {
    return startup::data_folder();
}

std::string path_in(std::string_view folder, std::string_view name) {
    std::error_code failure;  // if the folder cannot be made, writing the file says why
    const auto made = std::filesystem::absolute(to_path(folder.empty() ? "." : folder), failure);
    std::filesystem::create_directories(made, failure);
    return to_utf8((made / to_path(name)).lexically_normal());
}

bool file_starts_with(std::string_view path, std::string_view signature) {
    std::string start(signature.size(), '\0');
    std::ifstream(to_path(path), std::ios::binary).read(start.data(), std::ssize(start));
    return start == signature;
}

std::vector<ListedFile> newest_files(std::string_view folder, std::string_view extension) {
    namespace chrono = std::chrono;
    std::vector<ListedFile> files;
    std::error_code failure;
    for (std::filesystem::directory_iterator at(to_path(folder.empty() ? "." : folder), failure),
         end;
         at != end; at.increment(failure)) {
        if (to_utf8(at->path().extension()) != extension || !at->is_regular_file(failure)) continue;
        const auto written = chrono::file_clock::to_sys(at->last_write_time(failure));
        if (failure) continue;
        files.push_back({to_utf8(at->path()), to_utf8(at->path().stem()),
                         chrono::time_point_cast<chrono::system_clock::duration>(written)});
    }
    std::ranges::sort(files, std::greater(), &ListedFile::written);
    return files;
}

}  // namespace demo
