#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace uikit::detail {

/// Memory for coroutine frames and for what they wait on.
///
/// A frame is allocated before its task meets a scheduler, so the pool belongs to the thread. It
/// keeps blocks only while that thread has a scheduler. Any thread may free any block.
class FramePool {
public:
    /// Keeps this thread's pool open.
    FramePool() noexcept;
    FramePool(const FramePool&) = delete;
    FramePool& operator=(const FramePool&) = delete;
    ~FramePool();

    [[nodiscard]] static void* allocate(std::size_t bytes);
    static void release(void* block, std::size_t bytes) noexcept;

private:
    const void* thread_;
};

template <class T>
struct FrameAllocator {
    using value_type = T;

    FrameAllocator() noexcept = default;
    template <class U>
    // NOLINTNEXTLINE(google-explicit-constructor): containers rebind their allocator implicitly
    FrameAllocator(const FrameAllocator<U>& /*other*/) noexcept {}

    // NOLINTBEGIN(bugprone-sizeof-expression): a container's T may be a pointer
    [[nodiscard]] T* allocate(std::size_t count) {
        if constexpr (alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
            return std::allocator<T>().allocate(count);
        }
        return static_cast<T*>(FramePool::allocate(count * sizeof(T)));
    }
    void deallocate(T* block, std::size_t count) noexcept {
        if constexpr (alignof(T) > __STDCPP_DEFAULT_NEW_ALIGNMENT__) {
            std::allocator<T>().deallocate(block, count);
        } else {
            FramePool::release(static_cast<void*>(block), count * sizeof(T));
        }
    }
    // NOLINTEND(bugprone-sizeof-expression)

    friend bool operator==(FrameAllocator, FrameAllocator) noexcept { return true; }
};

using PooledString = std::basic_string<char, std::char_traits<char>, FrameAllocator<char>>;

}  // namespace uikit::detail
