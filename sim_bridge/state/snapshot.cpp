#include <sim_bridge/state/snapshot.hpp>

#include <sim_bridge/state/detail/value_access.hpp>
#include <uikit/core/message.hpp>

namespace sim_bridge {

void Snapshot::capture(const detail::StateType& type, const void* value) {
    type.write(value, detail::SnapshotAccess::refill(*this, type.schema));
}

uikit::Result<> Snapshot::restore(const detail::StateType& type, void* value) const {
    if (!*this) return uikit::Error("the snapshot is empty");
    if (auto same = detail::check_same_layout(*schema_, *type.schema); !same) return same;
    std::string before;
    type.write(value, before);
    auto restored = type.read(value, bytes_);
    if (!restored) static_cast<void>(type.read(value, before));
    return restored;
}

std::uint64_t Snapshot::hash() const noexcept {
    return detail::hash_bytes(bytes_);
}

Value Snapshot::root() const noexcept {
    return *this ? detail::ValueAccess::root(*schema_, bytes_) : Value();
}

uikit::Result<Snapshot> Snapshot::with(std::string_view path, std::string_view text) const {
    const uikit::Place place{.within = uikit::detail::printable(path)};
    const Value old = find(path);
    if (!old) return uikit::Error(place, "there is no such field");
    const auto parsed = detail::parse_value(old, text);
    if (!parsed) return uikit::Error(place, parsed.error().message());
    Snapshot edited = *this;
    edited.bytes_.replace(static_cast<std::size_t>(old.bytes().data() - bytes_.data()),
                          old.bytes().size(), *parsed);
    return edited;
}

std::string hash_text(std::uint64_t hash) {
    std::string text(16, '0');
    for (std::size_t i = text.size(); i-- > 0; hash >>= 4U)
        text[i] = "0123456789abcdef"[hash & 15U];
    return text;
}

}  // namespace sim_bridge
