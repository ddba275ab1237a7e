#include <uikit/events/detail/queued_event.hpp>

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

QueuedEvent* EventStore::allocate(std::uint8_t size_class) {
    return ::new (memory_->allocate(std::size_t{1} << size_class, alignof(QueuedEvent)))
        QueuedEvent{.size_class = size_class};
}

}  // namespace uikit::detail
