#include <uikit/red_dot/row_dots.hpp>

#include <climits>
#include <string>
#include <utility>

namespace uikit {

RowDots::RowDots(RedDots& dots, std::string_view name, ModuleOptions options,
                 std::pmr::memory_resource* memory)
    // Only small blocks: libc++ would pool large bucket arrays too, sixteen at a time.
    : pool_({.max_blocks_per_chunk = 0, .largest_required_pool_block = 512}, memory),
      blocks_(&pool_),
      tracked_(std::string(name) + ": rows", memory),
      module_(dots, dots.add_module(name, std::move(options), [this] { return count(); })),
      reset_(dots.subscribe<DotsReset>([this] { clear_all(); }, {.priority = INT_MAX})) {
    if (dot()) seen_ = dots.subscribe<Seen>(dot(), [this] { clear_all(); });
}

bool RowDots::light(std::int64_t key) {
    std::uint64_t& block = blocks_[key >> block_shift];
    if ((block & bit_of(key)) != 0) return false;
    block |= bit_of(key);
    ++count_;
    tracked_.changed();
    return true;
}

bool RowDots::clear(std::int64_t key) {
    const auto block = blocks_.find(key >> block_shift);
    if (block == blocks_.end() || (block->second & bit_of(key)) == 0) return false;
    block->second &= ~bit_of(key);
    if (block->second == 0) blocks_.erase(block);
    --count_;
    tracked_.changed();
    return true;
}

void RowDots::clear_all() {
    if (count_ == 0) return;
    blocks_.erase(blocks_.begin(), blocks_.end());  // `clear` costs every bucket there ever was
    count_ = 0;
    tracked_.changed();
}

std::int64_t RowDots::value(std::int64_t key) const {
    tracked_.read();
    const auto block = blocks_.find(key >> block_shift);
    if (block == blocks_.end() || (block->second & bit_of(key)) == 0) return 0;
    const RedDots* dots = module_.graph();
    return dots == nullptr || dots->info(module_).open ? 1 : 0;
}

}  // namespace uikit
