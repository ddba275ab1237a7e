#include <sim_bridge/timeline/lockstep.hpp>

#include <sim_bridge/state/errors.hpp>
#include <sim_bridge/timeline/detail/lockstep/match.hpp>

namespace sim_bridge {
namespace {

std::string no_such_peer(std::string_view call, int player) {
    return concat("Lockstep::", call, ": player ", player, " is not a peer in this match");
}

}  // namespace

Lockstep::Lockstep(AnyTimeline& timeline, const LockstepOptions& options)
    : match_(std::make_unique<detail::Match>(timeline, options)) {}
Lockstep::Lockstep(Lockstep&&) noexcept = default;
Lockstep& Lockstep::operator=(Lockstep&&) noexcept = default;
Lockstep::~Lockstep() = default;

std::string Lockstep::packet_for(int player) {
    if (!UIKIT_EXPECT(match_->is_peer(player), no_such_peer("packet_for", player))) return {};
    return seal(match_->packet_for(player));
}

uikit::Result<> Lockstep::receive(std::string_view packet) {
    detail::Packet opened;
    if (auto sound = unseal(packet, opened); !sound) return sound;
    return match_->receive(opened);
}

bool Lockstep::waits_for(int player) const {
    return UIKIT_EXPECT(match_->is_number(player), no_such_peer("waits_for", player)) &&
           match_->waits_for(player);
}

PeerStatus Lockstep::status(int player) const {
    if (!UIKIT_EXPECT(match_->is_number(player), no_such_peer("status", player))) return {};
    return match_->status(player);
}

int Lockstep::input_delay() const {
    return match_->input_delay();
}

void Lockstep::drop(int player) {
    if (UIKIT_EXPECT(match_->is_number(player), no_such_peer("drop", player))) match_->drop(player);
}

std::optional<Desync> Lockstep::desync() const {
    return match_->desync();
}

Replay Lockstep::dump() const {
    return match_->dump();
}

std::string Lockstep::invitation_for(int player) {
    if (!UIKIT_EXPECT(match_->is_peer(player), no_such_peer("invitation_for", player))) return {};
    return seal(match_->invitation_for(player));
}

uikit::Result<> Lockstep::rejoin(std::string_view invitation) {
    detail::Invitation opened;
    if (auto sound = unseal(invitation, opened); !sound) return sound;
    return match_->rejoin(opened);
}

}  // namespace sim_bridge
