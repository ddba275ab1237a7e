#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace uikit {

class Tracked;

namespace detail {

/// What a reader is told of something that it read.
enum class SourceChange : std::uint8_t {
    changed,
    destroyed,
    suspected,  ///< It is computed from something that changed, and `refresh` will tell.
    confirmed,  ///< It was suspected, and has turned out to differ.
};

class Reader;
class ReadLink;

/// A function that has read a source.
struct ReaderEntry {
    ReadLink* link;
    Reader* reader;
    std::uint32_t function;  ///< The reader's own number for it.
};

/// The owner of functions that depend on what they last read: a `Derived`, or a graph of dots.
class Reader {
public:
    /// `functions` are all this reader's, and `origin` is where the change began. Returns the
    /// source that this reader computes, if that source's readers must be told in turn. It must not
    /// run the game's code.
    virtual const Tracked* notice(std::span<const ReaderEntry> functions, SourceChange change,
                                  const Tracked& origin) noexcept = 0;

protected:
    ~Reader() = default;
};

/// One source of one function. The link and its entry among the source's readers know each other's
/// places, so both lists are plain arrays, and a link leaves in O(1).
class ReadLink {
public:
    ReadLink() noexcept = default;
    ReadLink(ReadLink&& other) noexcept;
    ReadLink& operator=(ReadLink&& other) noexcept;
    ~ReadLink();

    /// Null once the source is destroyed.
    [[nodiscard]] const Tracked* source() const noexcept { return source_; }
    /// Brings the source up to date, which tells its readers if it has changed.
    void refresh() const;

private:
    friend class uikit::Tracked;
    friend class Reading;

    void become_last_reader() noexcept;

    const Tracked* source_ = nullptr;
    std::size_t place_ = 0;
};

/// What a function last read, in the order of reading.
using ReadLinks = std::pmr::vector<ReadLink>;

/// Notes what the function that is running reads. A function mostly reads what it read last time,
/// in the same order, and then each read costs one comparison.
class Reading {
public:
    /// Starts a run of a function. One that has no sources may skip this.
    void begin_run(ReadLinks& sources) noexcept {
        next_ = sources.data();
        end_ = next_ + sources.size();
        moved_last_ = 0;
    }
    /// Ends a run, and drops the sources that it did not read again.
    void end_run() noexcept {
        if (next_ != end_) drop_unread(running().sources);
    }
    void note(const Tracked& source);

protected:
    struct Function {
        Reader& reader;
        std::uint32_t number;
        ReadLinks& sources;
    };

    ~Reading() = default;

private:
    virtual Function running() = 0;
    void add(const Tracked& source);
    [[nodiscard]] bool has_read(std::span<ReadLink> read, const Tracked& source) noexcept;
    void drop_unread(ReadLinks& sources) noexcept;

    ReadLink* next_ = nullptr;  // the links from here on were not read in this run
    ReadLink* end_ = nullptr;
    std::size_t moved_last_ = 0;  // how many links `has_read` has moved in this run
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
/// Assigning to a `Tracked` and moving from it count as changes, so its owner can live in a vector.
/// Destroying it recounts dots too, but runs no `Derived`. A copy starts with no readers. Use it on
/// one thread only.
class Tracked {
public:
    Tracked() noexcept = default;
    /// `name` is what the red-dot panel gives as the cause of a change. `memory` holds the list of
    /// readers, and must outlive this object.
    explicit Tracked(std::string name,
                     std::pmr::memory_resource* memory = std::pmr::get_default_resource()) noexcept
        : readers_(memory), name_(std::move(name)) {}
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

    [[nodiscard]] bool has_readers() const noexcept { return !readers_.empty(); }
    [[nodiscard]] std::string_view name() const noexcept { return name_; }
    /// Whether a `read` would be noted now, for data that makes its `Tracked`s on demand.
    [[nodiscard]] static bool is_reading() noexcept { return detail::current_reading != nullptr; }

protected:
    void tell_readers(detail::SourceChange change) const noexcept;

private:
    friend class detail::ReadLink;
    friend class detail::Reading;

    /// A source that is computed from others brings itself up to date.
    virtual void refresh() const {}

    mutable std::pmr::vector<detail::ReaderEntry> readers_;
    mutable const Tracked* next_to_tell_ = nullptr;
    mutable bool told_ = true;  // no reader has read it since it last changed
    std::string name_;
};

inline void detail::Reading::note(const Tracked& source) {
    source.told_ = false;
    if (next_ != end_ && next_->source_ == &source) [[likely]] {
        ++next_;
    } else {
        add(source);
    }
}

}  // namespace uikit
