#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit {

class Tracked;

namespace detail {

/// A place in a ring. A `Tracked` heads the ring of the `Link`s that lead to its readers.
struct Ring {
    Ring() noexcept = default;
    /// Takes the place of `other`.
    Ring(Ring&& other) noexcept {
        join_before(other);
        other.leave();
    }
    Ring& operator=(Ring&&) = delete;
    ~Ring() { leave(); }

    void join_before(Ring& other) noexcept {
        previous = std::exchange(other.previous, this);
        previous->next = this;
        next = &other;
    }
    void leave() noexcept {
        previous->next = next;
        next->previous = previous;
        previous = next = this;
    }

    Ring* next = this;
    Ring* previous = this;
};

/// What a reader is told of something that it read.
enum class SourceChange : std::uint8_t {
    changed,
    destroyed,
    suspected,  ///< It is computed from something that changed, and `refresh` will tell.
    confirmed,  ///< It was suspected, and has turned out to differ.
};

/// A function that depends on what it last read: a `Derived`, or a red dot's.
class Reader {
public:
    explicit Reader(std::pmr::memory_resource* memory) noexcept : links_(memory) {}
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;

    /// Stops depending on anything, and keeps the memory for the next run.
    void forget_sources() noexcept { links_.clear(); }
    /// Brings the sources up to date, in the order of reading, until `outdated` becomes true. A
    /// source that was destroyed sets it.
    void refresh_sources(bool& outdated) const;
    /// The names of the sources, in the order of reading.
    [[nodiscard]] std::vector<std::string_view> source_names() const;

protected:
    ~Reader() = default;

private:
    friend class uikit::Tracked;
    friend class Reading;

    struct Link : Ring {
        const Tracked* source = nullptr;  // null once it is destroyed
        Reader* reader = nullptr;
    };

    /// `origin` is where the change began. Returns the source that this reader computes, if that
    /// source's readers must be told in turn. It must not run the game's code.
    virtual const Tracked* notice(SourceChange change, const Tracked& origin) noexcept = 0;

    std::pmr::vector<Link> links_;
    std::size_t newest_in_ring_ = 0;  // how many links `Reading::add` has moved up in this run
};

/// Notes what the function that is running reads. A function mostly reads what it read last time,
/// in the same order, and then each read costs one comparison.
class Reading {
public:
    /// Starts a run of `reader`'s function. A reader that has no sources may skip this.
    void begin_run(Reader& reader) noexcept {
        next_ = reader.links_.data();
        end_ = next_ + reader.links_.size();
        reader.newest_in_ring_ = 0;
    }
    /// Ends a run, and drops the sources that it did not read again.
    void end_run() noexcept {
        if (next_ != end_) drop_unread();
    }
    void note(const Tracked& source);

protected:
    ~Reading() = default;

private:
    /// The reader whose function is running.
    virtual Reader& reader() = 0;
    void add(const Tracked& source);
    void drop_unread() noexcept;

    Reader::Link* next_ = nullptr;  // the links from here on were not read in this run
    Reader::Link* end_ = nullptr;
};

/// The innermost reading on this thread, or null.
inline constinit thread_local Reading* current_reading = nullptr;

}  // namespace detail

/// Makes the game's own data something that red dots and `Derived` values depend on by reading it,
/// as they do on an `Observable` or a bag. Keep a `Tracked` beside the data:
///
///     int unread() const { tracked_.read(); return unread_; }
///     void receive() { ++unread_; tracked_.changed(); }
///
/// Assigning to a `Tracked`, moving from it and destroying it all count as changes, so its owner
/// can live in a vector. A copy starts with no readers. Use it on one thread only.
class Tracked {
public:
    Tracked() noexcept = default;
    /// `name` is what the red-dot panel gives as the cause of a change.
    explicit Tracked(std::string name) noexcept : name_(std::move(name)) {}
    Tracked(const Tracked& other) : name_(other.name_) {}
    Tracked(Tracked&& other) noexcept;
    Tracked& operator=(const Tracked& other);
    Tracked& operator=(Tracked&& other) noexcept;
    virtual ~Tracked();

    /// Makes the counting function, condition or `Derived` that is running depend on this data,
    /// until it runs again. At any other time it does nothing. O(1).
    void read() const {
        if (detail::Reading* reading = detail::current_reading) reading->note(*this);
    }
    /// Has everything that depends on this data run again when it is next needed. It calls none of
    /// the game's code, so it may come before or after the change. O(readers), and then O(1)
    /// until one of them has run.
    void changed() const noexcept {
        if (told_) return;
        told_ = !is_reading();  // a function that is running takes no notice
        tell_readers(detail::SourceChange::changed);
    }

    [[nodiscard]] bool has_readers() const noexcept { return readers_.next != &readers_; }
    [[nodiscard]] std::string_view name() const noexcept { return name_; }
    /// Whether a `read` would be noted now, for data that makes its `Tracked`s on demand.
    [[nodiscard]] static bool is_reading() noexcept { return detail::current_reading != nullptr; }

protected:
    void tell_readers(detail::SourceChange change) const noexcept;

private:
    friend class detail::Reader;
    friend class detail::Reading;

    /// A source that is computed from others brings itself up to date.
    virtual void refresh() const {}

    mutable detail::Ring readers_;
    mutable const Tracked* next_to_tell_ = nullptr;
    mutable bool told_ = true;  // no reader has read it since it last changed
    std::string name_;
};

inline void detail::Reading::note(const Tracked& source) {
    source.told_ = false;
    if (next_ != end_ && next_->source == &source) [[likely]] {
        ++next_;
    } else {
        add(source);
    }
}

}  // namespace uikit
