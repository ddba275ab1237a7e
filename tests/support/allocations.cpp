#include <tests/support/allocations.hpp>

#include <cstdlib>
#include <new>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define UIKIT_SANITIZER_OWNS_NEW
#include <sanitizer/allocator_interface.h>
#endif
#endif

namespace {

thread_local std::size_t total_count = 0;
thread_local std::size_t total_bytes = 0;

void record(std::size_t size) {
    ++total_count;
    total_bytes += size;
}

}  // namespace

#ifdef UIKIT_SANITIZER_OWNS_NEW

// Replacing `new` would hide mismatched deletes from the sanitizer, so it reports to us instead.
[[maybe_unused]] const int hooks_installed = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void*, std::size_t size) { record(size); }, [](const volatile void*) {});

#else

// The array and nothrow forms call these. Once it has inlined one side, GCC takes them for a
// mismatched pair.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmismatched-new-delete"
#endif

void* operator new(std::size_t size, std::align_val_t alignment) {
    record(size);
    const auto align = static_cast<std::size_t>(alignment);
    void* memory = std::aligned_alloc(align, (size / align + 1) * align);
    if (memory == nullptr) std::abort();
    return memory;
}
void* operator new(std::size_t size) {
    record(size);
    void* memory = std::malloc(size == 0 ? 1 : size);
    if (memory == nullptr) std::abort();
    return memory;
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

#endif

namespace test {

Allocations::Allocations() noexcept : first_count_(total_count), first_bytes_(total_bytes) {}

std::size_t Allocations::count() const noexcept {
    return total_count - first_count_;
}

std::size_t Allocations::bytes() const noexcept {
    return total_bytes - first_bytes_;
}

}  // namespace test
