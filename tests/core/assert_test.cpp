#include <uikit/core/assert.hpp>

#include <tests/support/checks.hpp>
#include <tests/support/mistakes.hpp>
#include <uikit/core/callback.hpp>

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <string>

namespace {

/// What `action` prints to stderr under the default hook.
std::string printed_by(uikit::CallbackRef<void()> action) {
    std::FILE* capture = std::tmpfile();
    REQUIRE(capture != nullptr);
    const int console = dup(STDERR_FILENO);
    REQUIRE(console >= 0);
    dup2(fileno(capture), STDERR_FILENO);
    const uikit::AssertHook outer = uikit::set_assert_hook(nullptr);
    action();
    uikit::set_assert_hook(outer);
    std::fflush(stderr);
    dup2(console, STDERR_FILENO);
    close(console);

    std::string text(1000, '\0');
    std::fseek(capture, 0, SEEK_SET);
    text.resize(std::fread(text.data(), 1, text.size(), capture));
    std::fclose(capture);
    return text;
}

}  // namespace

TEST_CASE("the default hook prints once for each place, and carries on") {
    int refused = 0;
    const std::string printed = printed_by([&] {
        for (int frame = 0; frame < 3; ++frame) {
            if (!UIKIT_EXPECT(frame < 0, "no row in frame " + std::to_string(frame))) ++refused;
            UIKIT_MISTAKE("100%s of\ntwo lines");
        }
    });
    CHECK(refused == 3);
    CHECK(std::ranges::count(printed, '\n') == 2);
    CHECK(printed == test::Containing{"uikit: no row in frame 0 ("});
    CHECK(printed == test::Containing{"uikit: 100%s of\\ntwo lines ("});
}

TEST_CASE("a hook of the game's own hears every report") {
    const std::string heard = test::mistakes_in([] {
        for (const char* message : {"first", "second"}) UIKIT_MISTAKE(message);
    });
    CHECK(heard == "first\nsecond");
}
