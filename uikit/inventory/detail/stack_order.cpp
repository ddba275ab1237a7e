#include <uikit/inventory/detail/stack_order.hpp>

#include <algorithm>
#include <array>
#include <numeric>

namespace uikit::detail {
namespace {

constexpr std::ptrdiff_t max_stack_run = 64;
constexpr std::size_t built_stack_run = 56;
// Up to here a trade allocates nothing, once the inventory is warm.
constexpr std::size_t max_unbatched_stacks = 4096;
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

/// A radix sort, over the bytes in which the words differ.
void sort_words(std::pmr::vector<std::uint64_t>& words, std::pmr::vector<std::uint64_t>& spare) {
    if (words.size() < 128) return std::sort(words.begin(), words.end());
    std::uint64_t differing = 0;
    for (const std::uint64_t word : words) differing |= word ^ words.front();
    // Stacks mostly come in slot order, and then only their counts are left to sort by.
    std::ranges::reverse(words);
    const auto slot_of = [](std::uint64_t word) { return static_cast<std::uint32_t>(word); };
    unsigned shift = std::ranges::is_sorted(words, {}, slot_of) ? 32 : 0;
    spare.resize(words.size());
    for (; shift < 64; shift += 8) {
        if ((differing >> shift & 0xFFU) == 0) continue;
        std::array<std::uint32_t, 256> places{};
        for (const std::uint64_t word : words) ++places[word >> shift & 0xFFU];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const std::uint64_t word : words) spare[places[word >> shift & 0xFFU]++] = word;
        words.swap(spare);
    }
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

void StackOrder::visit_below(Key end, CallbackRef<bool(Key)> visit) const {
    auto run = runs_.lower_bound(end);
    if (run != runs_.end()) ++run;
    while (run != runs_.begin()) {
        const auto& words = (--run)->second;
        auto word = std::ranges::partition_point(
            words, [&](std::uint64_t other) { return key_of(other, run->first) < end; });
        while (word != words.begin()) {
            if (!visit(key_of(*--word, run->first))) return;
        }
    }
}

void StackOrder::merge(std::span<const std::uint64_t> words) {
    std::array<std::uint64_t, built_stack_run + max_stack_run> merged{};
    while (!words.empty()) {
        const Key first = key_of(words.front(), {});
        const auto run = runs_.lower_bound(first);
        const bool is_run_of_its_half = run != runs_.end() && run->first.count <= lower_half;
        // A new run takes the lowest of these words and of the run that they belong in.
        if (!is_run_of_its_half || words.size() < built_stack_run ||
            run->first < key_of(words[built_stack_run - 1], {})) {
            insert(first);
            words = words.subspan(1);
            continue;
        }
        auto& old = run->second;
        const auto joining = words.first(built_stack_run);
        const auto end = std::ranges::merge(old, joining, merged.begin()).out;
        const auto middle = merged.begin() + built_stack_run;
        runs_.try_emplace(run, key_of(middle[-1], {}), merged.begin(), middle);
        std::copy(middle, end, old.begin());
        words = words.subspan(built_stack_run);
    }
}

void StackBatches::insert(StackOrder& order, StackOrder::Key key) {
    if (++in_a_row_ <= max_unbatched_stacks || order.empty() || key.count > lower_half) {
        return order.insert(key);
    }
    if (order.batch_ == StackOrder::no_batch) {
        batches_.push_back({&order, std::pmr::vector<std::uint64_t>(batches_.get_allocator())});
        order.batch_ = static_cast<std::uint32_t>(batches_.size() - 1);
    }
    batches_[order.batch_].words.push_back(word_of(key));
}

void StackBatches::merge_all() {
    std::pmr::vector<std::uint64_t> spare(batches_.get_allocator());
    for (; !batches_.empty(); batches_.pop_back()) {
        auto& [order, words] = batches_.back();
        sort_words(words, spare);
        order->merge(words);
        order->batch_ = StackOrder::no_batch;
    }
    batches_.shrink_to_fit();
}

}  // namespace uikit::detail
