#include <uikit/core/detail/file.hpp>

#include <uikit/core/detail/text.hpp>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace uikit::detail {
namespace {

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

std::unique_ptr<std::FILE, CloseFile> open_to_read(const std::filesystem::path& path) {
#ifdef _WIN32
    return std::unique_ptr<std::FILE, CloseFile>(_wfopen(path.c_str(), L"rb"));
#else
    return std::unique_ptr<std::FILE, CloseFile>(std::fopen(path.c_str(), "rb"));
#endif
}

}  // namespace

std::filesystem::path to_path(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string to_utf8(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Result<std::string> read_file(std::string_view path, std::uint64_t max_bytes) {
    const Place place{.file = std::string(path)};
    const auto system_error = [&] {
        const int code = errno;
        return Error(place, "cannot read the file: " + std::generic_category().message(code));
    };
    const auto too_large = [&] {
        return Error(place, concat("the file is larger than the limit of ", max_bytes, " bytes"));
    };

    const std::filesystem::path native = to_path(path);
    const auto file = open_to_read(native);
    if (!file) return system_error();

    std::string bytes;
    std::error_code no_size;  // a pipe has none
    if (const std::uintmax_t size = std::filesystem::file_size(native, no_size); !no_size) {
        if (size > max_bytes) return too_large();
        bytes.reserve(static_cast<std::size_t>(size));
    }
    std::array<char, 16384> block;
    for (std::size_t size = block.size(); size == block.size();) {
        size = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) return system_error();
        if (bytes.size() + size > max_bytes) return too_large();
        bytes.append(block.data(), size);
    }
    return bytes;
}

}  // namespace uikit::detail
