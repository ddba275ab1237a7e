#pragma once

#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace uikit::detail {

/// Public functions take paths as UTF-8 text, which keeps <filesystem> out of users' builds.
std::filesystem::path to_path(std::string_view utf8);
std::string to_utf8(const std::filesystem::path& path);

/// `std::fopen` for a UTF-8 path.
std::FILE* open_file(std::string_view path, const char* mode);

/// Every byte of a file or pipe, or of a file from the offset `start` on, which is below 2 GiB. The
/// error names the file and says what stopped the read.
Result<std::string> read_file(std::string_view path, std::uint64_t max_bytes,
                              std::size_t start = 0);

}  // namespace uikit::detail
