#include <sim_bridge/timeline/timeline.hpp>
#include <sim_bridge/timeline/verify.hpp>
#include <tests/support/checks.hpp>

#include <map>
#include <unordered_map>

namespace {

/// Deals to its players in their container's order. `undeclared` is a slip of another kind.
template <class Hands>
struct Dealer {
    using Command = std::int32_t;

    void step(std::span<const Command> /*commands*/) {
        hands[card * 37 % 101] = 0;
        for (auto& [player, hand] : hands) hand += ++card;
        if (++undeclared == 20) ++card;
    }

    std::int32_t card = 0;
    Hands hands;
    int undeclared = 0;
    SIM_BRIDGE_FIELDS_EXCEPT(Dealer, (undeclared), card, hands)
};

template <class Hands>
std::string sync_test_message() {
    sim_bridge::Timeline<Dealer<Hands>> timeline(Dealer<Hands>{});
    while (timeline.tick() < 30) timeline.step();
    const auto verdict = test::ok(sim_bridge::sync_test<Dealer<Hands>>(timeline.replay()));
    REQUIRE(verdict.divergence);
    return verdict.divergence->message();
}

}  // namespace

TEST_CASE("a sim that diverges once a restore reorders its unordered container is told so") {
    using Unordered = std::unordered_map<std::int32_t, std::int32_t>;
    using Ordered = std::map<std::int32_t, std::int32_t>;
    CHECK(sync_test_message<Unordered>() ==
          test::Containing{"reorders an unordered container: if the step iterates over \"hands\""});
    CHECK(sync_test_message<Ordered>().find("unordered") == std::string::npos);
}
