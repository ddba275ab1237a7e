#include <demo_app/platform/allocation_count.hpp>

#include <algorithm>
#include <cstdlib>
#include <new>

#ifdef _WIN32
#include <malloc.h>
#endif

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define UIKIT_SANITIZER_OWNS_NEW
#include <sanitizer/allocator_interface.h>
#endif
#endif

namespace {

thread_local std::size_t allocation_count = 0;
thread_local std::size_t allocated_bytes = 0;

void count_allocation(std::size_t size) {
    ++allocation_count;
    allocated_bytes += size;
}

}  // namespace

std::size_t demo::allocations_so_far() noexcept {
    return allocation_count;
}

std::size_t demo::bytes_allocated_so_far() noexcept {
    return allocated_bytes;
}

#ifdef UIKIT_SANITIZER_OWNS_NEW

// Replacing `new` would hide mismatched deletes from the sanitizer, so it reports to us instead.
[[maybe_unused]] const int hooks_installed = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, std::size_t size) { count_allocation(size); },
    [](const volatile void*) {});

#else

// Once it has inlined one side, GCC takes these for a mismatched pair.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmismatched-new-delete"
#endif

namespace {

/// What the standard asks of a `new` that gets no memory.
void* insist(auto allocate) {
    for (;;) {
        if (void* memory = allocate()) return memory;
        const std::new_handler handler = std::get_new_handler();
        if (handler == nullptr) throw std::bad_alloc();
        handler();
    }
}

}  // namespace

// The other forms of `new` and `delete` call these.

void* operator new(std::size_t size) {
    return insist([&] { return ::operator new(size, std::nothrow); });
}
// Under GCC's sanitizers this one would not, and its memory would reach our `delete`.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    count_allocation(size);
    return std::malloc(std::max<std::size_t>(size, 1));
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    count_allocation(size);
    const auto step = static_cast<std::size_t>(alignment);
    const std::size_t whole_steps = std::max(size, (size / step + 1) * step);
#ifdef _WIN32
    return insist([&] { return _aligned_malloc(whole_steps, step); });
#else
    return insist([&] { return std::aligned_alloc(step, whole_steps); });
#endif
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
#ifdef _WIN32
    _aligned_free(memory);
#else
    std::free(memory);
#endif
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t alignment) noexcept {
    ::operator delete(memory, alignment);
}

#endif
