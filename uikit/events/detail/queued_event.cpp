#include <uikit/events/detail/queued_event.hpp>

#include <bit>
#include <new>
#include <utility>

namespace uikit::detail {

EventStore::~EventStore() {
    for (QueuedEvent* chain : spare_) {
        while (chain != nullptr) {
            QueuedEvent* event = std::exchange(chain, chain->next);
            memory_->deallocate(event, std::size_t{1} << event->size_class, alignof(QueuedEvent));
        }
    }
}

QueuedEvent& EventStore::make(const EventAddress& address, const PayloadKind& kind, void* payload) {
    const std::size_t bytes = sizeof(QueuedEvent) + kind.size + address.text.size();
    const auto size_class = static_cast<std::uint8_t>(std::bit_width(bytes - 1));
    QueuedEvent*& spare = spare_[size_class];
    if (spare == nullptr) {
        spare = ::new (memory_->allocate(std::size_t{1} << size_class, alignof(QueuedEvent)))
            QueuedEvent{.size_class = size_class};
    }

    // The event stays among the spares until the move, which may throw, is done.
    kind.move(payload, spare->payload());
    QueuedEvent& event = *std::exchange(spare, spare->next);
    event.address = address;
    event.destroy = kind.destroy;
    if (!address.text.empty()) {
        auto* text = reinterpret_cast<char*>(event.payload() + kind.size);
        event.address.text = {text, address.text.copy(text, address.text.size())};
    }
    return event;
}

}  // namespace uikit::detail
