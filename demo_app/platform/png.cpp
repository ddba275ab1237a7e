#include <demo_app/platform/png.hpp>

#include <uikit/io/file.hpp>

#include <stb_image_write.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace demo {

uikit::Result<> write_png(const std::string& path, int width, int height,
                          std::span<const unsigned char> pixels) {
    const auto failure = [&] {
        const std::string cause = std::generic_category().message(errno);
        return uikit::Error({.file = path}, "cannot write the screenshot: " + cause);
    };
    std::FILE* file = uikit::detail::open_file(path, "wb");
    if (file == nullptr) return failure();

    // stb's own file output ignores a full disk.
    const auto write = [](void* to, void* bytes, int size) {
        std::fwrite(bytes, 1, static_cast<std::size_t>(size), static_cast<std::FILE*>(to));
    };
    stbi_flip_vertically_on_write(1);
    const bool written =
        stbi_write_png_to_func(write, file, width, height, 3, pixels.data(), 3 * width) != 0 &&
        std::ferror(file) == 0;
    if (std::fclose(file) != 0 || !written) return failure();
    return {};
}

}  // namespace demo
