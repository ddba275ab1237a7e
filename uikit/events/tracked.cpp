#include <uikit/events/tracked.hpp>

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
    while (has_readers()) {
        static_cast<detail::Reader::Link*>(readers_.next)->source = nullptr;
        readers_.next->leave();
    }
}

// The computed sources wait in a queue that runs through them, so a long chain needs no memory.
void Tracked::tell_readers(SourceChange change) const noexcept {
    const Tracked* last = this;
    for (const Tracked* source = this; source != nullptr;
         source = std::exchange(source->next_to_tell_, nullptr)) {
        const detail::Ring& head = source->readers_;
        for (detail::Ring* link = head.next; link != &head; link = link->next) {
            detail::Reader& reader = *static_cast<detail::Reader::Link*>(link)->reader;
            if (const Tracked* computed = reader.notice(change, *this)) {
                last = last->next_to_tell_ = computed;
            }
        }
        change = SourceChange::suspected;
    }
}

namespace detail {

void Reader::refresh_sources(bool& outdated) const {
    for (const Link& link : links_) {
        if (link.source == nullptr) outdated = true;
        if (outdated) return;
        link.source->refresh();
    }
}

std::vector<std::string_view> Reader::source_names() const {
    std::vector<std::string_view> names;
    for (const Link& link : links_) {
        if (link.source != nullptr) names.push_back(link.source->name());
    }
    return names;
}

void Reading::add(const Tracked& source) {
    Reader& running = reader();
    auto& links = running.links_;
    const std::size_t read = links.size() - static_cast<std::size_t>(end_ - next_);

    // With each link of this run last in its ring, a source that is read twice is known at once.
    for (std::size_t& moved = running.newest_in_ring_; moved < read; ++moved) {
        if (links[moved].source == nullptr) continue;
        links[moved].leave();
        links[moved].join_before(links[moved].source->readers_);
    }
    if (source.has_readers()) {
        const auto* newest = static_cast<const Reader::Link*>(source.readers_.previous);
        if (newest->reader == &running && newest < links.data() + read) return;
    }

    drop_unread();
    if (links.capacity() == 0) links.reserve(4);
    Reader::Link& link = links.emplace_back();
    link.source = &source;
    link.reader = &running;
    link.join_before(source.readers_);
    next_ = end_ = nullptr;
}

void Reading::drop_unread() noexcept {
    for (; end_ != next_; --end_) next_->reader->links_.pop_back();
}

}  // namespace detail
}  // namespace uikit
