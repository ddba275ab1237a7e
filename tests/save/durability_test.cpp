#include <tests/save/hero.hpp>
#include <tests/support/checks.hpp>
#include <tests/support/files.hpp>
#include <uikit/core/random.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <filesystem>

namespace {

enum class Fault { none, fail, die };

/// What happens at one of the system calls that a save makes, counted from 0.
struct Sabotage {
    Fault fault = Fault::none;
    int at_call = 0;
    int calls = 0;
    std::string hit{};

    bool strikes(const char* call) {
        if (fault == Fault::none || calls++ != at_call) return false;
        if (fault == Fault::die) ::raise(SIGKILL);
        hit = call;
        errno = ENOSPC;
        return true;
    }
};

Sabotage sabotage;

}  // namespace

ssize_t real_write(int, const void*, size_t) asm("__real_write");
int real_close(int) asm("__real_close");
ssize_t wrapped_write(int file, const void* bytes, size_t size) asm("__wrap_write");
int wrapped_fsync(int file) asm("__wrap_fsync");
int wrapped_close(int file) asm("__wrap_close");

ssize_t wrapped_write(int file, const void* bytes, size_t size) {
    if (sabotage.strikes("write")) return -1;
    // Short writes put a moment to strike at in the middle of every file.
    return real_write(file, bytes,
                      sabotage.fault == Fault::none ? size : std::min<size_t>(size, 16));
}

// No test can tell whether the disk was reached, and waiting for it takes most of their time.
int wrapped_fsync(int /*file*/) {
    return sabotage.strikes("fsync") ? -1 : 0;
}

int wrapped_close(int file) {
    const int result = real_close(file);
    return sabotage.strikes("close") ? -1 : result;
}

TEST_CASE("a write that stops halfway or fails on close is reported, and the earlier save loads") {
    const test::TempFolder folder;
    const std::string path = folder.path("save.json");
    test::HeroGame game;
    std::string kept_through;
    for (int call = 0;; ++call) {
        test::ok(game.write_at_level(1, path));
        sabotage = {.fault = Fault::fail, .at_call = call};
        const auto written = game.write_at_level(2, path);
        const std::string hit = std::exchange(sabotage, {}).hit;
        if (hit.empty()) break;

        test::ok(game.save.load(path));
        if (written) {
            CHECK(hit == "close");  // of a folder, which was only read
            CHECK(game.level == 2);
        } else if (game.level == 1) {
            CHECK(written.error().message() == test::Containing{"No space left"});
            kept_through += hit + ' ';
        } else {
            CHECK(hit == "fsync");  // of the folder, after the whole new file was in place
        }
        CHECK_FALSE(std::filesystem::exists(path + ".tmp"));
    }
    CHECK(kept_through == test::Containing{"write fsync close write"});
    CHECK(kept_through == test::Containing{"write fsync close fsync"});
}

TEST_CASE("a process killed at 200 random moments while saving always leaves a whole save") {
    const test::TempFolder folder;
    const std::string path = folder.path("save.json");
    test::HeroGame game;
    test::ok(game.write_at_level(0, path));
    test::ok(game.write_at_level(1, path));

    uikit::Random random(5);
    int left_a_draft = 0;
    for (int kill = 0; kill < 200; ++kill) {
        const int before = game.level;
        const auto moment = static_cast<int>(random.below(100));
        const pid_t child = ::fork();
        REQUIRE(child >= 0);
        if (child == 0) {
            sabotage = {.fault = Fault::die, .at_call = moment};
            while (game.write_at_level(game.level + 1, path)) {
            }
            ::_exit(1);
        }
        int status = 0;
        REQUIRE(::waitpid(child, &status, 0) == child);
        REQUIRE((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
        left_a_draft += std::filesystem::exists(path + ".tmp") ? 1 : 0;

        test::ok(game.save.load_previous(path));
        const int previous = game.level;
        REQUIRE(test::ok(game.save.load(path)).found);
        REQUIRE(game.level >= before);
        REQUIRE((previous == game.level || previous == game.level - 1));
    }
    CHECK(left_a_draft > 20);
    CHECK(game.level > 100);
}

TEST_CASE("two processes that save to one file, one through a link, take turns") {
    const test::TempFolder folder;
    test::HeroGame game;
    test::ok(game.write_at_level(0, folder.path("cloud/save.json")));
    std::filesystem::create_symlink("cloud/save.json", folder.path("link.json"));
    const pid_t child = ::fork();
    REQUIRE(child >= 0);
    const std::string path = folder.path(child == 0 ? "link.json" : "cloud/save.json");
    game.name.assign(child == 0 ? 3000 : 10, 'x');
    bool whole = true;
    for (int level = 1; level <= 100; ++level) {
        whole = whole && game.write_at_level(level, path) && test::HeroGame().save.load(path);
    }
    if (child == 0) ::_exit(whole ? 0 : 1);
    int status = -1;
    REQUIRE(::waitpid(child, &status, 0) == child);
    CHECK(status == 0);
    CHECK(whole);
    CHECK(test::some_file_has(folder, R"("level":100,"name":"xxxxxxxxxx")"));
    CHECK(test::some_file_has(folder, R"("level":100,"name":"xxxxxxxxxxx)"));
    CHECK(test::files_in(folder).size() < 10);
}
