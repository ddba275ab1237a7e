#include <tests/support/mistakes.hpp>

#include <uikit/core/assert.hpp>
#include <uikit/core/scope_exit.hpp>

#include <utility>

namespace test {
namespace {

std::string reported;

void remember(const uikit::Mistake& mistake) {
    if (!reported.empty()) reported += '\n';
    reported += mistake.message;
}

}  // namespace

std::string mistakes_in(uikit::CallbackRef<void()> action) {
    reported.clear();
    const uikit::AssertHook outer = uikit::set_assert_hook(remember);
    const uikit::detail::ScopeExit restore([&] { uikit::set_assert_hook(outer); });
    action();
    return reported;
}

}  // namespace test
