#pragma once

#include <string>
#include <string_view>

namespace test {

/// A new empty folder, removed with its contents at the end of the scope. Its name has Chinese and
/// accented letters, so every test of files is a test of UTF-8 paths.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::string path(std::string_view name) const;
    /// Writes a file in the folder, making its parents, and returns its path.
    std::string write(std::string_view name, std::string_view bytes) const;

private:
    std::string path_;
};

/// The whole file. Fails the test if it cannot be read.
std::string read(std::string_view path);
/// A file of this repository, by its path from the root.
std::string source_file(std::string_view name);
/// A file in the UIKIT_REAL_DATA folder. Only for tests in TEST_SUITE("real data").
std::string real_file(std::string_view name);

}  // namespace test
