#include <uikit/core/assert.hpp>

#include <uikit/core/message.hpp>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <set>
#include <utility>

namespace uikit {
namespace {

bool is_first_from_its_place(const Mistake& mistake) {
    struct Places {
        std::mutex mutex;
        std::set<std::pair<int, std::string_view>> seen;
    };
    // Never destroyed, since a game's own statics may make a mistake while the process ends.
    static Places& places = *new Places;
    const std::scoped_lock lock(places.mutex);
    return places.seen.insert({mistake.line, mistake.file}).second;
}

void print_once(const Mistake& mistake) {
    if (!is_first_from_its_place(mistake)) return;
    std::fprintf(stderr, "uikit: %s (%s:%d)\n", detail::printable(mistake.message).c_str(),
                 mistake.file, mistake.line);
}

std::atomic<AssertHook> current_hook{print_once};

}  // namespace

AssertHook set_assert_hook(AssertHook hook) noexcept {
    return current_hook.exchange(hook != nullptr ? hook : print_once);
}

void detail::report(const Mistake& mistake) {
    current_hook.load()(mistake);
}

void detail::report_and_abort(const Mistake& mistake) {
    report(mistake);
    std::abort();
}

}  // namespace uikit
