#include <sim_bridge/state/snapshot.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/schema.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace sim_bridge {

std::uint64_t detail::hash_bytes(std::string_view bytes) noexcept {
    return XXH3_64bits(bytes.data(), bytes.size());
}

void Snapshot::capture(const detail::StateWriter& type, const void* value) {
    if (schema_ != type.schema) schema_ = type.schema;
    type.write(value, bytes_);
}

uikit::Result<> Snapshot::restore(const detail::StateType& type, void* value) const {
    if (!*this) return make_error(ErrorCode::wrong_state, "the snapshot is empty");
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
    return *this ? schema_->view(bytes_) : Value();
}

uikit::Result<Snapshot> Snapshot::with(std::string_view path, std::string_view text) const {
    const uikit::Place place{.within = uikit::detail::printable(path)};
    const Value old = find(path);
    if (!old) return uikit::Error(ErrorCode::not_found, place, "there is no such field");
    const auto parsed = detail::parse_value(old, text);
    if (!parsed) return uikit::Error(parsed.error().code(), place, parsed.error().message());
    Snapshot edited = *this;
    edited.bytes_.replace(static_cast<std::size_t>(old.bytes().data() - bytes_.data()),
                          old.bytes().size(), *parsed);
    return edited;
}

std::string hash_text(std::uint64_t hash) {
    return uikit::detail::hex(hash, 16);
}

}  // namespace sim_bridge
