#pragma once

#include <algorithm>
#include <cstddef>
#include <memory_resource>
#include <utility>
#include <vector>

namespace uikit::detail {

/// A value for each of a view's items. It takes memory only as values are written, and in pages, so
/// that neither a million new items nor the one that would double a vector makes a long frame.
template <class T>
class Column {
public:
    static constexpr std::size_t page_size = 4096;

    explicit Column(std::pmr::memory_resource* memory) : pages_(memory) {}

    /// One past the last item that has a value.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// The value of an item that has one.
    T& operator[](std::size_t item) noexcept { return pages_[item / page_size][item % page_size]; }
    const T& operator[](std::size_t item) const noexcept {
        return pages_[item / page_size][item % page_size];
    }
    [[nodiscard]] const std::pmr::vector<std::pmr::vector<T>>& pages() const noexcept {
        return pages_;
    }
    /// The value of any item, which is `T()` at first.
    T& at(std::size_t item) {
        if (item >= size_) grow((item / 64 + 1) * 64);
        return (*this)[item];
    }

    /// Forgets the values from `first` on.
    void truncate(std::size_t first) noexcept {
        if (first >= size_) return;
        while (pages_.size() > first / page_size + 1) pages_.pop_back();
        Page& last = pages_.back();
        last.erase(last.begin() + static_cast<std::ptrdiff_t>(first % page_size), last.end());
        size_ = first;
    }

    // As the items' container changes. A new item's value is unspecified.
    void insert(std::size_t first, std::size_t count) {
        if (first >= size_) return;
        std::size_t end = size_;
        grow(size_ + count);
        while (end > first) {
            const std::size_t run = (std::min)(
                {end - first, (end - 1) % page_size + 1, (end + count - 1) % page_size + 1});
            end -= run;
            std::move_backward(&(*this)[end], &(*this)[end] + run, &(*this)[end + count] + run);
        }
    }
    void erase(std::size_t first, std::size_t count) {
        for (std::size_t from = first + count; from < size_;) {
            const std::size_t run = (std::min)(
                {size_ - from, page_size - from % page_size, page_size - first % page_size});
            std::move(&(*this)[from], &(*this)[from] + run, &(*this)[first]);
            first += run;
            from += run;
        }
        truncate(first);
    }
    void swap(std::size_t a, std::size_t b) {
        at((std::max)(a, b));
        std::ranges::swap((*this)[a], (*this)[b]);
    }

private:
    using Page = std::pmr::vector<T>;

    void grow(std::size_t size) {
        while (size_ < size) {
            const std::size_t page = size_ / page_size;
            if (page == pages_.size()) pages_.emplace_back().reserve(page > 0 ? page_size : 0);
            pages_[page].resize((std::min)(page_size, size - page * page_size));
            size_ = page * page_size + pages_[page].size();
        }
    }

    std::pmr::vector<Page> pages_;
    std::size_t size_ = 0;
};

}  // namespace uikit::detail
