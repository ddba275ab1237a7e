#include <uikit/events/tracked.hpp>

#include <algorithm>
#include <functional>

namespace uikit {

using detail::SourceChange;

Tracked::Tracked(Tracked&& other) noexcept {
    other.changed();
    name_ = std::move(other.name_);
}

Tracked& Tracked::operator=(const Tracked& other) {
    changed();
    if (this != &other) name_ = other.name_;
    return *this;
}

Tracked& Tracked::operator=(Tracked&& other) noexcept {
    changed();
    other.changed();
    if (this != &other) name_ = std::move(other.name_);
    return *this;
}

Tracked::~Tracked() {
    tell_readers(SourceChange::destroyed);
    for (const detail::ReaderEntry& entry : readers_) entry.link->source_ = nullptr;
}

// The computed sources wait in a queue that runs through them, so a long chain needs no memory.
void Tracked::tell_readers(SourceChange change) const noexcept {
    const Tracked* last = this;
    for (const Tracked* source = this; source != nullptr;
         source = std::exchange(source->next_to_tell_, nullptr)) {
        const auto& entries = source->readers_;
        for (auto first = entries.begin(), end = first; first != entries.end(); first = end) {
            detail::Reader* reader = first->reader;
            end = std::find_if(first, entries.end(),
                               [reader](const auto& entry) { return entry.reader != reader; });
            if (const Tracked* computed = reader->notice({first, end}, change, *this)) {
                last = last->next_to_tell_ = computed;
            }
        }
        change = SourceChange::suspected;
    }
}

namespace detail {

ReadLink::ReadLink(ReadLink&& other) noexcept
    : source_(std::exchange(other.source_, nullptr)), place_(other.place_) {
    if (source_ != nullptr) source_->readers_[place_].link = this;
}

ReadLink& ReadLink::operator=(ReadLink&& other) noexcept {
    std::swap(source_, other.source_);
    std::swap(place_, other.place_);
    for (ReadLink* link : {this, &other}) {
        if (link->source_ != nullptr) link->source_->readers_[link->place_].link = link;
    }
    return *this;
}

ReadLink::~ReadLink() {
    if (source_ == nullptr) return;
    become_last_reader();
    source_->readers_.pop_back();
}

void ReadLink::refresh() const {
    if (source_ != nullptr) source_->refresh();
}

void ReadLink::become_last_reader() noexcept {
    auto& readers = source_->readers_;
    ReadLink& last = *readers.back().link;
    std::swap(readers[place_], readers.back());
    std::swap(place_, last.place_);
}

void Reading::add(const Tracked& source) {
    const auto [reader, function, sources] = running();
    if (sources.empty()) moved_last_ = 0;
    const std::size_t read = sources.size() - static_cast<std::size_t>(end_ - next_);
    if (has_read({sources.data(), read}, source)) return;

    drop_unread(sources);
    if (sources.capacity() == 0) sources.reserve(2);
    ReadLink& link = sources.emplace_back();
    source.readers_.push_back({&link, &reader, function});
    link.source_ = &source;
    link.place_ = source.readers_.size() - 1;
}

bool Reading::has_read(std::span<ReadLink> read, const Tracked& source) noexcept {
    constexpr std::size_t longest_search = 8;
    if (read.size() <= longest_search) {
        return std::ranges::find(read, &source, &ReadLink::source_) != read.end();
    }
    // With each link of this run last among its source's readers, only one needs a look.
    for (; moved_last_ < read.size(); ++moved_last_) {
        if (read[moved_last_].source_ != nullptr) read[moved_last_].become_last_reader();
    }
    if (source.readers_.empty()) return false;
    const ReadLink* last = source.readers_.back().link;
    return std::less_equal()(read.data(), last) && std::less_equal()(last, &read.back());
}

void Reading::drop_unread(ReadLinks& sources) noexcept {
    for (; end_ != next_; --end_) sources.pop_back();
    next_ = end_ = nullptr;
}

}  // namespace detail
}  // namespace uikit
