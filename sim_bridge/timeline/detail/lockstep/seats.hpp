#pragma once

#include <sim_bridge/timeline/detail/history.hpp>
#include <sim_bridge/timeline/detail/lockstep/packets.hpp>

#include <map>
#include <optional>
#include <vector>

namespace sim_bridge::detail {

/// One player's share of the agreement on each tick's input: who holds the seats, and their frames.
///
/// Dropping a player needs no leader. Whoever hears of the drop stops listening to that player, and
/// passes on the frames that the others lack. Once everyone who remains has stopped listening to
/// the same players and holds the same frames, nobody can ever get another. So the last of them is
/// the player's last tick for all, even if more players fail meanwhile.
class Seats {
public:
    /// `seats` are as of `released`.
    Seats(int me, const std::vector<Seat>& seats, Tick released);

    [[nodiscard]] const Seat& operator[](int seat) const { return holder(seat).seat; }
    /// Whether the seat is taken by a player who is not being dropped.
    [[nodiscard]] bool is_playing(int seat) const;
    /// The last of a player's frames that is here.
    [[nodiscard]] Tick last_frame(int seat) const { return holder(seat).frames.last(); }
    /// The last tick whose input `release_next` has given.
    [[nodiscard]] Tick released() const noexcept { return released_; }
    /// The welcome for a seat's new holder, until that player is heard playing.
    [[nodiscard]] const std::optional<Welcome>& welcome(int seat) const {
        return holder(seat).welcome;
    }

    /// Gives every seat empty frames, which need not be sent: how a match begins.
    void add_free_ticks(int count);
    void identify(int seat, PeerId peer) { holder(seat).seat.peer = peer; }
    void add_own(InputFrame frame) { holder(me_).frames.list.push_back(std::move(frame)); }
    /// Begins to drop a player, who may be this one.
    void drop(int seat);

    [[nodiscard]] Play play_for(int seat) const;
    /// Takes what a player sent, who has all input up to `released`.
    void take(int seat, const Play& play, Tick released);
    /// The input of the tick after `released()`, if it is whole.
    std::optional<TickInput> release_next();

private:
    /// What a peer has said of a player whom it is dropping. A greater one is the later.
    struct Report {
        Tick since = -1;
        Tick have = -1;
        friend auto operator<=>(const Report&, const Report&) = default;
    };
    struct Holder {
        Seat seat{};
        InputFrames frames{};
        std::optional<Welcome> welcome{};
        Tick released = 0;
        Tick has_mine = 0;
        std::map<int, Report> reports{};  ///< By the seat that they are about.
    };
    /// The last holder of a seat whom we dropped.
    struct Dropped {
        Tick since = -1;
        std::optional<Tick> last_tick{};  ///< Once that is agreed.
    };

    [[nodiscard]] int count() const noexcept { return static_cast<int>(holders_.size()); }
    Holder& holder(int seat) { return holders_[static_cast<std::size_t>(seat)]; }
    [[nodiscard]] const Holder& holder(int seat) const {
        return holders_[static_cast<std::size_t>(seat)];
    }
    [[nodiscard]] bool is_leaving(int seat) const {
        return (*this)[seat].taken && !is_playing(seat);
    }
    [[nodiscard]] Report report(int by, int about) const;
    [[nodiscard]] bool all_agree_on_end_of(int seat) const;
    void reset(int number, const Seat& seat);
    void admit(const std::vector<Admission>& admissions, TickInput& input);
    void forget_old_frames();

    int me_;
    Tick released_;
    std::vector<Holder> holders_;
    std::map<int, Dropped> dropped_;
};

}  // namespace sim_bridge::detail
