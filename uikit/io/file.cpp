#include <uikit/io/file.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/wide_text.hpp>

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

}  // namespace

#ifdef _WIN32

std::filesystem::path to_path(std::string_view utf8) {
    return widen(utf8);
}

std::string to_utf8(const std::filesystem::path& path) {
    return narrow(path.native());
}

std::FILE* open_file(std::string_view path, const char* mode) {
    return _wfopen(widen(path).c_str(), widen(mode).c_str());
}

#else

std::filesystem::path to_path(std::string_view utf8) {
    return utf8;
}

std::string to_utf8(const std::filesystem::path& path) {
    return path.native();
}

std::FILE* open_file(std::string_view path, const char* mode) {
    return std::fopen(std::string(path).c_str(), mode);
}

#endif

Result<std::string> read_file(std::string_view path, std::uint64_t max_bytes, std::size_t start) {
    const Place place{.file = std::string(path)};
    const auto system_error = [&] {
        const int code = errno;
        return Error(code == ENOENT ? ErrorCode::not_found : ErrorCode::file_access, place,
                     "cannot read the file: " + std::generic_category().message(code));
    };
    const auto too_large = [&] {
        return Error(ErrorCode::too_large, place,
                     concat("the file is larger than the limit of ", max_bytes, " bytes"));
    };

    const std::unique_ptr<std::FILE, CloseFile> file(open_file(path, "rb"));
    if (!file) return system_error();
    if (start != 0 && std::fseek(file.get(), static_cast<long>(start), SEEK_SET) != 0)
        return system_error();

    std::string bytes;
    std::error_code no_size;  // a pipe has none
    if (const std::uintmax_t size = std::filesystem::file_size(to_path(path), no_size); !no_size) {
        if (size > max_bytes) return too_large();
        if (size > start) bytes.reserve(static_cast<std::size_t>(size - start));
    }
    std::array<char, 16384> block;
    for (std::size_t size = block.size(); size == block.size();) {
        size = std::fread(block.data(), 1, block.size(), file.get());
        if (std::ferror(file.get()) != 0) return system_error();
        if (start + bytes.size() + size > max_bytes) return too_large();
        bytes.append(block.data(), size);
    }
    return bytes;
}

}  // namespace uikit::detail
