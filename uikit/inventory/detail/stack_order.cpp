#include <uikit/inventory/detail/stack_order.hpp>

#include <algorithm>

namespace uikit::detail {
namespace {

constexpr std::ptrdiff_t max_stack_run = 64;
constexpr std::size_t stack_run_growth = 8;
constexpr Count lower_half = 0xFFFF'FFFF;

/// Words of one run are in the order of their keys.
constexpr std::uint64_t word_of(StackOrder::Key key) {
    return static_cast<std::uint64_t>(key.count) << 32U | ~static_cast<std::uint32_t>(key.slot);
}

constexpr StackOrder::Key key_of(std::uint64_t word, StackOrder::Key run) {
    return {(run.count & ~lower_half) | static_cast<Count>(word >> 32U),
            static_cast<Slot>(~static_cast<std::uint32_t>(word))};
}

}  // namespace

void StackOrder::insert(Key key) {
    const Key last_of_its_half{key.count | lower_half, -1};
    auto run = runs_.lower_bound(key);
    if (run == runs_.end() || last_of_its_half < run->first) {
        run = runs_.try_emplace(run, last_of_its_half);
    }
    auto& words = run->second;
    // Doubling would leave a third of a large bag's runs unused.
    if (words.size() == words.capacity()) {
        words.reserve(words.size() + std::clamp<std::size_t>(words.size(), 1, stack_run_growth));
    }
    words.insert(std::ranges::lower_bound(words, word_of(key)), word_of(key));
    if (std::ssize(words) < max_stack_run) return;

    const auto middle = words.begin() + max_stack_run / 2;
    runs_.try_emplace(run, key_of(middle[-1], run->first), words.begin(), middle);
    words = std::pmr::vector<std::uint64_t>(middle, words.end(), words.get_allocator());
}

void StackOrder::erase(Key key) {
    const auto run = runs_.lower_bound(key);
    auto& words = run->second;
    words.erase(std::ranges::lower_bound(words, word_of(key)));
    if (words.empty()) runs_.erase(run);
}

bool StackOrder::visit_all(CallbackRef<bool(Key)> visit) const {
    for (const auto& [run, words] : runs_) {
        for (const std::uint64_t word : words) {
            if (!visit(key_of(word, run))) return false;
        }
    }
    return true;
}

void StackOrder::visit_partial(Count stack_limit, CallbackRef<bool(Key)> visit) const {
    auto run = runs_.lower_bound({stack_limit, std::numeric_limits<Slot>::max()});
    if (run != runs_.end()) ++run;
    while (run != runs_.begin()) {
        const auto& words = (--run)->second;
        auto word = std::ranges::lower_bound(words, stack_limit, {}, [&](std::uint64_t other) {
            return key_of(other, run->first).count;
        });
        while (word != words.begin()) {
            if (!visit(key_of(*--word, run->first))) return;
        }
    }
}

}  // namespace uikit::detail
