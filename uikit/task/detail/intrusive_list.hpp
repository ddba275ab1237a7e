#pragma once

namespace uikit::detail {

/// A place in at most one `IntrusiveList`, which it leaves when it is destroyed or joins another.
class IntrusiveLink {
public:
    IntrusiveLink() noexcept = default;
    IntrusiveLink(const IntrusiveLink&) = delete;
    IntrusiveLink& operator=(const IntrusiveLink&) = delete;
    ~IntrusiveLink() { unlink(); }

    void unlink() noexcept {
        previous_->next_ = next_;
        next_->previous_ = previous_;
        previous_ = next_ = this;
    }

private:
    template <class T>
    friend class IntrusiveList;

    void link_after(IntrusiveLink& place) noexcept {
        previous_ = &place;
        next_ = place.next_;
        place.next_ = next_->previous_ = this;
    }

    IntrusiveLink* previous_ = this;
    IntrusiveLink* next_ = this;
};

/// A queue of objects that derive from `IntrusiveLink`. It owns nothing and never allocates.
template <class T>
class IntrusiveList {
public:
    [[nodiscard]] bool empty() const noexcept { return ends_.next_ == &ends_; }

    void push_front(IntrusiveLink& link) noexcept {
        link.unlink();
        link.link_after(ends_);
    }
    void push_back(IntrusiveLink& link) noexcept {
        link.unlink();
        link.link_after(*ends_.previous_);
    }
    /// Null when it is empty.
    T* pop_front() noexcept {
        if (empty()) return nullptr;
        IntrusiveLink* first = ends_.next_;
        first->unlink();
        return static_cast<T*>(first);
    }
    void take_all(IntrusiveList& other) noexcept {
        while (T* item = other.pop_front()) push_back(*item);
    }

private:
    IntrusiveLink ends_;
};

}  // namespace uikit::detail
