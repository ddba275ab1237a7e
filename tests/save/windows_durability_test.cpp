#include <tests/save/hero.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/io/file.hpp>
#include <uikit/io/windows.hpp>

#include <algorithm>
#include <filesystem>

// The linker reroutes these entries of the import table.
extern decltype(&WriteFile) real_write asm("__real___imp_WriteFile");
extern decltype(&FlushFileBuffers) real_flush asm("__real___imp_FlushFileBuffers");
extern decltype(&MoveFileExW) real_move asm("__real___imp_MoveFileExW");

namespace {

/// Asked before each system call that a save makes. An answer other than 0 is that call's error.
uikit::Callback<DWORD(std::string_view)> before_call;

bool fails(std::string_view call) {
    const DWORD error = before_call ? before_call(call) : 0;
    SetLastError(error);
    return error != 0;
}

/// Saves at `level` with `hook` as `before_call`.
uikit::WriteResult write_with(uikit::Callback<DWORD(std::string_view)> hook, int level,
                              const std::string& path) {
    test::HeroGame game;
    test::ok(game.save.load(path));
    before_call = std::move(hook);
    auto written = game.write_at_level(level, path);
    before_call = {};
    return written;
}

int level_in(const std::string& path) {
    test::HeroGame game;
    REQUIRE(test::ok(game.save.load(path)).found);
    return game.level;
}

}  // namespace

decltype(&WriteFile) wrapped_write asm("__wrap___imp_WriteFile") =
    [](HANDLE file, LPCVOID bytes, DWORD size, LPDWORD written, LPOVERLAPPED at) -> BOOL {
    // Short writes put a moment to strike at in the middle of every file.
    if (before_call) size = std::min<DWORD>(size, 64);
    return !fails("write") && real_write(file, bytes, size, written, at);
};
decltype(&FlushFileBuffers) wrapped_flush asm("__wrap___imp_FlushFileBuffers") =
    [](HANDLE file) -> BOOL { return !fails("flush") && real_flush(file); };
decltype(&MoveFileExW) wrapped_move asm("__wrap___imp_MoveFileExW") = [](LPCWSTR from, LPCWSTR to,
                                                                         DWORD how) -> BOOL {
    return !fails("move") && real_move(from, to, how);
};

TEST_CASE("a full disk at any step of a save is reported, and the earlier save loads") {
    const test::TempFolder folder;
    const std::string path = folder.path("存档.json");
    test::ok(write_with({}, 1, path));
    std::string hits;
    for (int strike = 0;; ++strike) {
        int calls = 0;
        const auto fill_the_disk = [&](std::string_view call) -> DWORD {
            if (calls++ != strike) return 0;
            hits.append(call) += ' ';
            return ERROR_DISK_FULL;
        };
        const auto written = write_with(fill_the_disk, 2, path);
        CHECK_FALSE(std::filesystem::exists(uikit::detail::to_path(path + ".tmp")));
        if (calls <= strike) break;
        CHECK(test::refusal(written) == test::Containing{"cannot write the file: Disk full"});
        CHECK(level_in(path) == 1);
    }
    CHECK(hits == test::Containing{"write write flush write write"});
    CHECK(hits.ends_with("write flush move move "));
    CHECK(level_in(path) == 2);
}

TEST_CASE("a process that stopped at any step of a save would leave a whole one") {
    const test::TempFolder folder;
    const std::string path = folder.path("存档.json");
    test::ok(write_with({}, 1, path));
    int steps = 0;
    const auto look = [&](std::string_view) -> DWORD {
        CHECK(level_in(path) == 1);
        ++steps;
        return 0;
    };
    test::ok(write_with(look, 2, path));
    CHECK(steps > 6);
}

TEST_CASE("a save waits for a program that has the file open, but not for ever") {
    const test::TempFolder folder;
    const std::string path = folder.path("存档.json");
    test::ok(write_with({}, 1, path));
    std::FILE* scanner = uikit::detail::open_file(path, "rb");
    REQUIRE(scanner != nullptr);
    CHECK(test::refusal(write_with({}, 2, path)) == test::Containing{"cannot write the file"});
    CHECK(level_in(path) == 1);

    int moves = 0;
    const auto let_go = [&](std::string_view call) -> DWORD {
        if (call == "move" && ++moves == 4) std::fclose(scanner);
        return 0;
    };
    test::ok(write_with(let_go, 3, path));
    CHECK(level_in(path) == 3);
}
