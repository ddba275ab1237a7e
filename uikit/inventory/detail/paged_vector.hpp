#pragma once

#include <bit>
#include <cstddef>
#include <memory_resource>
#include <utility>
#include <vector>

namespace uikit::detail {

/// A vector that grows a page at a time, so that no `push_back` pays for moving a million elements.
/// Its first page starts small, and moves as it grows. It keeps its pages when it shrinks.
template <class T>
class PagedVector {
public:
    explicit PagedVector(std::pmr::memory_resource* memory) : first_(memory), later_(memory) {}
    /// The copy uses the same memory resource.
    PagedVector(const PagedVector& other)
        : first_(other.first_, other.first_.get_allocator()),
          later_(other.later_, other.later_.get_allocator()),
          size_(other.size_) {}
    PagedVector(PagedVector&& other) noexcept
        : first_(std::move(other.first_)),
          later_(std::move(other.later_)),
          size_(std::exchange(other.size_, 0)) {}

    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    [[nodiscard]] std::size_t capacity() const noexcept {
        return first_.capacity() + later_.size() * page_size;
    }
    T& operator[](std::size_t index) noexcept { return page_of(index)[index % page_size]; }
    const T& operator[](std::size_t index) const noexcept {
        return index < page_size ? first_[index] : later_[index / page_size - 1][index % page_size];
    }
    [[nodiscard]] const T& back() const noexcept { return (*this)[size_ - 1]; }

    template <class Value>
    void push_back(Value&& value) {
        if (size_ % page_size == 0 && size_ / page_size > later_.size()) [[unlikely]] {
            later_.emplace_back().reserve(page_size);
        }
        page_of(size_).push_back(std::forward<Value>(value));
        ++size_;
    }
    void pop_back() noexcept { page_of(--size_).pop_back(); }
    /// Drops the elements from `size` on.
    void truncate(std::size_t size) noexcept {
        while (size_ > size) pop_back();
    }

    /// Visits the elements, more quickly than a loop does. `visit` must add and drop none.
    void each(auto visit) const {
        for (const T& element : first_) visit(element);
        for (const auto& page : later_) {
            for (const T& element : page) visit(element);
        }
    }

    class Iterator {
    public:
        Iterator(const PagedVector& all, std::size_t index) noexcept : all_(&all), index_(index) {}
        const T& operator*() const noexcept { return (*all_)[index_]; }
        void operator++() noexcept { ++index_; }
        bool operator==(const Iterator& other) const noexcept { return index_ == other.index_; }

    private:
        const PagedVector* all_;
        std::size_t index_;
    };
    [[nodiscard]] Iterator begin() const noexcept { return {*this, 0}; }
    [[nodiscard]] Iterator end() const noexcept { return {*this, size_}; }

private:
    static constexpr std::size_t page_size = std::bit_floor(65'536 / sizeof(T));

    std::pmr::vector<T>& page_of(std::size_t index) noexcept {
        return index < page_size ? first_ : later_[index / page_size - 1];
    }

    std::pmr::vector<T> first_;
    std::pmr::vector<std::pmr::vector<T>> later_;
    std::size_t size_ = 0;
};

}  // namespace uikit::detail
