#include <sim_bridge/timeline/detail/packets.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/state/snapshot.hpp>

#include <algorithm>

namespace sim_bridge::detail {
namespace {

constexpr char packet_v1 = 1;
constexpr char invitation_v1 = 2;

std::string seal_bytes(char kind, const std::string& fields) {
    std::string bytes = kind + fields;
    const std::uint64_t checksum = hash_bytes(bytes);
    return bytes.append(reinterpret_cast<const char*>(&checksum), sizeof checksum);
}

template <class Message>
uikit::Result<> unseal_bytes(char kind, std::string_view bytes, Message& message) {
    const std::size_t size = bytes.size() - std::min(bytes.size(), sizeof(std::uint64_t));
    if (size == 0 ||
        hash_bytes(bytes.substr(0, size)) != load<std::uint64_t>(bytes.data() + size)) {
        return bad_data("the message is damaged: its checksum does not match");
    }
    if (bytes[0] != kind) {
        return bad_data(std::string("the message is not ") +
                        (kind == packet_v1 ? "a packet" : "an invitation") +
                        " in this build's format");
    }
    return decode(bytes.substr(1, size - 1), message);
}

}  // namespace

Frames Frames::after(Tick tick) const {
    const Tick start = std::clamp(tick + 1, first, last() + 1);
    return {start, {lists.begin() + static_cast<std::ptrdiff_t>(start - first), lists.end()}};
}

void Frames::extend(const Frames& more) {
    while (last() + 1 >= more.first && last() < more.last()) lists.push_back(more.at(last() + 1));
}

std::string seal(const Packet& packet) {
    return seal_bytes(packet_v1, encode(packet));
}

std::string seal(const Invitation& invitation) {
    return seal_bytes(invitation_v1, encode(invitation));
}

uikit::Result<> unseal(std::string_view bytes, Packet& packet) {
    return unseal_bytes(packet_v1, bytes, packet);
}

uikit::Result<> unseal(std::string_view bytes, Invitation& invitation) {
    return unseal_bytes(invitation_v1, bytes, invitation);
}

}  // namespace sim_bridge::detail
