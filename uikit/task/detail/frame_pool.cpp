#include <uikit/task/detail/frame_pool.hpp>

#include <uikit/core/assert.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <utility>

#if defined(__SANITIZE_ADDRESS__)
#define UIKIT_ADDRESS_SANITIZER
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define UIKIT_ADDRESS_SANITIZER
#endif
#endif
#ifdef UIKIT_ADDRESS_SANITIZER
#include <sanitizer/asan_interface.h>
#endif

namespace uikit::detail {
namespace {

constexpr std::size_t smallest_block = 64;
constexpr std::size_t block_sizes = 13;  // each twice the one before, up to 256 KiB

struct IdleBlock {
    IdleBlock* next;
};

// With no destructor, it is still there for a scheduler that dies at exit.
struct ThreadBlocks {
    std::array<IdleBlock*, block_sizes> idle;
    std::size_t schedulers;
};
thread_local ThreadBlocks thread_blocks{};

std::size_t size_class(std::size_t bytes) {
    return static_cast<std::size_t>(
        std::bit_width((std::max<std::size_t>(bytes, 1) - 1) / smallest_block));
}

// So that AddressSanitizer still catches the use of a dead frame. The link stays readable, or the
// leak check could not follow it.
void set_usable([[maybe_unused]] IdleBlock* block, [[maybe_unused]] std::size_t size,
                [[maybe_unused]] bool usable) {
#ifdef UIKIT_ADDRESS_SANITIZER
    (usable ? __asan_unpoison_memory_region : __asan_poison_memory_region)(
        block + 1, (smallest_block << size) - sizeof(IdleBlock));
#endif
}

void* take_idle(std::size_t size) {
    IdleBlock*& idle = thread_blocks.idle[size];
    if (idle == nullptr) return nullptr;
    set_usable(idle, size, true);
    return std::exchange(idle, idle->next);
}

}  // namespace

FramePool::FramePool() noexcept : thread_(&thread_blocks) {
    ++thread_blocks.schedulers;
}

FramePool::~FramePool() {
    if (!UIKIT_EXPECT(thread_ == &thread_blocks,
                      "a Scheduler must be destroyed on the thread that constructed it") ||
        --thread_blocks.schedulers > 0) {
        return;
    }
    for (std::size_t size = 0; size < block_sizes; ++size) {
        while (void* block = take_idle(size)) ::operator delete(block);
    }
}

void* FramePool::allocate(std::size_t bytes) {
    const std::size_t size = size_class(bytes);
    if (size >= block_sizes) return ::operator new(bytes);
    void* block = take_idle(size);
    return block != nullptr ? block : ::operator new(smallest_block << size);
}

void FramePool::release(void* block, std::size_t bytes) noexcept {
    const std::size_t size = size_class(bytes);
    if (size >= block_sizes || thread_blocks.schedulers == 0) {
        ::operator delete(block);
        return;
    }
    IdleBlock*& idle = thread_blocks.idle[size];
    idle = ::new (block) IdleBlock{idle};
    set_usable(idle, size, false);
}

}  // namespace uikit::detail
