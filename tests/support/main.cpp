#define DOCTEST_CONFIG_IMPLEMENT
#include <demo_app/startup/utf8_console.hpp>
#include <uikit/core/assert.hpp>

#include <doctest/doctest.h>

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace {

constexpr int skipped = 77;  // the SKIP_RETURN_CODE in tests/CMakeLists.txt

void fail_the_test(const uikit::Mistake& mistake) {
    ADD_FAIL_CHECK_AT(mistake.file, mistake.line, std::string(mistake.message));
}

}  // namespace

int main(int argc, char** argv) {
    const startup::Utf8Console console(argc, argv);
    doctest::Context context(argc, argv);
    if (std::getenv("UIKIT_REAL_DATA") == nullptr) {
        if (argc > 1 && std::string_view(argv[1]) == "--test-suite=real data") {
            std::puts("skipped: UIKIT_REAL_DATA does not name the folder of real files");
            return skipped;
        }
        context.addFilter("test-suite-exclude", "real data");
    }
    uikit::set_assert_hook(fail_the_test);
    return context.run();
}
