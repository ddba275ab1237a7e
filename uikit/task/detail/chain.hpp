#pragma once

namespace uikit::detail {

/// A place in at most one `Chain`, which it leaves when it is destroyed or joins another.
class ChainLink {
public:
    ChainLink() noexcept = default;
    ChainLink(const ChainLink&) = delete;
    ChainLink& operator=(const ChainLink&) = delete;
    ~ChainLink() { unlink(); }

    void unlink() noexcept {
        previous_->next_ = next_;
        next_->previous_ = previous_;
        previous_ = next_ = this;
    }

private:
    template <class T>
    friend class Chain;

    void link_after(ChainLink& place) noexcept {
        previous_ = &place;
        next_ = place.next_;
        place.next_ = next_->previous_ = this;
    }

    ChainLink* previous_ = this;
    ChainLink* next_ = this;
};

/// A queue of objects that derive from `ChainLink`. It owns nothing and never allocates.
template <class T>
class Chain {
public:
    [[nodiscard]] bool empty() const noexcept { return ends_.next_ == &ends_; }

    void push_front(ChainLink& link) noexcept {
        link.unlink();
        link.link_after(ends_);
    }
    void push_back(ChainLink& link) noexcept {
        link.unlink();
        link.link_after(*ends_.previous_);
    }
    /// Null when it is empty.
    T* pop_front() noexcept {
        if (empty()) return nullptr;
        ChainLink* first = ends_.next_;
        first->unlink();
        return static_cast<T*>(first);
    }
    void take_all(Chain& other) noexcept {
        while (T* item = other.pop_front()) push_back(*item);
    }

private:
    ChainLink ends_;
};

}  // namespace uikit::detail
