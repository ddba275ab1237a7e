#include <uikit/io/file.hpp>

#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/io/durable_file.hpp>

#include <filesystem>
#include <string>

#ifndef _WIN32
#include <sys/stat.h>
#endif

using uikit::detail::read_file;

TEST_CASE("a file with a Chinese name is read whole, up to its limit") {
    const test::TempFolder folder;
    const std::string bytes = std::string(40'000, '\0') + "\r\n\x1a";
    const std::string path = folder.write("道具.bin", bytes);
    CHECK(test::ok(read_file(path, bytes.size())) == bytes);
    CHECK(test::refusal(read_file(path, 40'000)) ==
          path + ": the file is larger than the limit of 40000 bytes");
}

TEST_CASE("a path keeps every letter, and one that is not UTF-8 is refused like any other") {
    const std::string name = "道具 Größe 😀";
    CHECK(uikit::detail::to_path(name) == std::filesystem::path(u8"道具 Größe 😀"));
    CHECK(uikit::detail::to_utf8(uikit::detail::to_path(name)) == name);
    CHECK(test::refusal(read_file("\xB5\xC0\xFF.csv", 10)) == test::Containing{"cannot read"});
}

TEST_CASE("a missing file and a folder are refused by name") {
    const test::TempFolder folder;
    CHECK(test::refusal(read_file(folder.path("none.csv"), 10)) ==
          folder.path("none.csv") + ": cannot read the file: No such file or directory");
    CHECK(test::refusal(read_file(folder.path(), 1'000'000)) ==
          test::Containing{folder.path() + ": cannot read the file"});
}

#ifndef _WIN32
TEST_CASE("a pipe is never replaced by a file") {
    const test::TempFolder folder;
    const std::string pipe = folder.path("pipe");
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    CHECK(test::refusal(uikit::detail::replace_files({{pipe, "save"}})) ==
          test::Containing{"a device or a pipe"});
    CHECK(std::filesystem::is_fifo(pipe));
}
#endif
