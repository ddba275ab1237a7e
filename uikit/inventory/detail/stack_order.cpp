#include <uikit/inventory/detail/stack_order.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

constexpr std::ptrdiff_t max_stack_run = 64;
constexpr StackOrder::Key after_every_stack{unlimited, -1};

}  // namespace

void StackOrder::insert(Key key) {
    auto run = runs_.lower_bound(key);
    if (run == runs_.end()) run = runs_.try_emplace(run, after_every_stack);
    auto& keys = run->second;
    keys.insert(std::lower_bound(keys.begin(), keys.end(), key), key);
    if (std::ssize(keys) < max_stack_run) return;

    const auto middle = keys.begin() + max_stack_run / 2;
    runs_.try_emplace(run, middle[-1], keys.begin(), middle);
    keys.erase(keys.begin(), middle);
}

void StackOrder::erase(Key key) {
    const auto run = runs_.lower_bound(key);
    auto& keys = run->second;
    keys.erase(std::lower_bound(keys.begin(), keys.end(), key));
    if (keys.empty()) runs_.erase(run);
}

bool StackOrder::visit_all(CallbackRef<bool(Key)> visit) const {
    return std::ranges::all_of(
        runs_, [&](const auto& run) { return std::ranges::all_of(run.second, visit); });
}

void StackOrder::visit_partial(Count stack_limit, CallbackRef<bool(Key)> visit) const {
    const Key first_full{stack_limit, std::numeric_limits<Slot>::max()};
    auto run = runs_.lower_bound(first_full);
    if (run != runs_.end()) ++run;
    while (run != runs_.begin()) {
        const auto& keys = (--run)->second;
        auto key = std::lower_bound(keys.begin(), keys.end(), first_full);
        while (key != keys.begin()) {
            if (!visit(*--key)) return;
        }
    }
}

}  // namespace uikit::detail
