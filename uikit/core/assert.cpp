#include <uikit/core/assert.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace uikit {
namespace {

void print_and_abort(const Mistake& mistake) {
    std::fprintf(stderr, "uikit: %.*s (%s:%d)\n", static_cast<int>(mistake.message.size()),
                 mistake.message.data(), mistake.file, mistake.line);
    std::abort();
}

std::atomic<AssertHook> current_hook{print_and_abort};

}  // namespace

AssertHook set_assert_hook(AssertHook hook) noexcept {
    return current_hook.exchange(hook != nullptr ? hook : print_and_abort);
}

void detail::report(const Mistake& mistake) {
    current_hook.load()(mistake);
}

void detail::report_and_abort(const Mistake& mistake) {
    report(mistake);
    std::abort();
}

}  // namespace uikit
