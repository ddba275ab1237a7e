#include <tests/support/files.hpp>

#include <uikit/core/message.hpp>
#include <uikit/io/file.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>

namespace test {

namespace fs = std::filesystem;
using uikit::detail::concat;
using uikit::detail::to_path;

TempFolder::TempFolder() {
    std::random_device unique;
    fs::path folder;
    do {
        folder = fs::temp_directory_path() / to_path(concat("uikit-测试-é-", unique()));
    } while (!fs::create_directory(folder));
    path_ = uikit::detail::to_utf8(folder);
}

TempFolder::~TempFolder() {
    std::error_code ignored;
    fs::remove_all(to_path(path_), ignored);
}

std::string TempFolder::path(std::string_view name) const {
    return concat(path_, '/', name);
}

std::string TempFolder::write(std::string_view name, std::string_view bytes) const {
    const fs::path target = to_path(path(name));
    fs::create_directories(target.parent_path());
    std::ofstream file(target, std::ios::binary);
    file << bytes << std::flush;
    REQUIRE(file.good());
    return path(name);
}

std::string read(std::string_view path) {
    auto bytes = uikit::detail::read_file(path, UINT64_MAX);
    if (!bytes) FAIL(bytes.error().message());
    return *std::move(bytes);
}

std::string source_file(std::string_view name) {
    return concat(UIKIT_SOURCE_DIR, '/', name);
}

std::string real_file(std::string_view name) {
    const char* folder = std::getenv("UIKIT_REAL_DATA");
    REQUIRE_MESSAGE(folder != nullptr, "this test belongs in TEST_SUITE(\"real data\")");
    return concat(folder, '/', name);
}

}  // namespace test
