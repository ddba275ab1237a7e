#include <sim_bridge/inspector/detail/condition.hpp>

#include <sim_bridge/sim/math/fixed.hpp>
#include <sim_bridge/state/snapshot.hpp>
#include <tests/support/checks.hpp>
#include <uikit/core/id.hpp>
#include <uikit/core/message.hpp>

#include <array>
#include <map>

using test::Containing;

namespace kennel {

enum class Mood : std::uint8_t { calm, hungry };
SIM_BRIDGE_ENUM(Mood, calm, hungry)

struct Dog {
    Mood mood = Mood::calm;
    bool asleep = false;
    std::uint8_t age = 0;
    std::optional<Mood> wish;
    std::string name;
    std::array<std::int32_t, 2> at{};
    SIM_BRIDGE_FIELDS(Dog, mood, asleep, age, wish, name, at)
};

struct State {
    sim_bridge::Fixed high = sim_bridge::Fixed::from_raw(183'501);  // 2.800003
    sim_bridge::Fixed low = sim_bridge::Fixed::from_raw(176'947);   // 2.699997
    float single = 0.1F;
    std::map<uikit::Id<Dog>, Dog> dogs;
    std::map<std::string, std::int32_t> stock;
    std::map<Mood, std::int32_t> tally;
    SIM_BRIDGE_FIELDS(State, high, low, single, dogs, stock, tally)
};

}  // namespace kennel

TEST_CASE("a number is equal to what it is shown as, and neither above nor below it") {
    const auto state = sim_bridge::Snapshot::of(kennel::State{});
    const auto holds = [&](const std::string& text) {
        return test::ok(sim_bridge::detail::Condition::parse(text)).holds({}, state.root());
    };
    for (const auto& [field, shown] : std::map<std::string, std::string>{
             {"high", "2.8"}, {"high ", "2.80"}, {"low", "2.7"}, {"single", "0.1"}}) {
        CAPTURE(field);
        for (const char* sign : {"==", "<=", ">="})
            CHECK(holds(uikit::detail::concat(field, sign, shown)));
        for (const char* sign : {"!=", "<", ">"})
            CHECK(!holds(uikit::detail::concat(field, sign, shown)));
    }
    for (const char* text : {"high > 2.79", "high >= 2.79", "high < 2.81", "high <= 2.81"})
        CHECK(holds(text));
    for (const char* text : {"high < 2.79", "high <= 2.79", "high > 2.81", "high >= 2.81"})
        CHECK(!holds(text));
}

TEST_CASE("a breakpoint whose key or value the types rule out is refused with the cause") {
    const auto state = sim_bridge::Snapshot::of(kennel::State{});
    const auto check = [&](std::string_view text) {
        return test::ok(sim_bridge::detail::Condition::parse(text))
            .resolve(sim_bridge::Namer({}, state.root()));
    };
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {"dogs[*].mood == hungy", R"(expected "calm" or "hungry", found "hungy")"},
             {"dogs[*].wish != hungy", "hungy"},
             {"dogs[*].asleep == yes", "true or false"},
             {"dogs[*].age == 2.5", "a whole number"},
             {"dogs[*].age == 300", "fits 8 bits"},
             {"dogs[*].name < 3", "is not a number"},
             {"dogs[*] == 3", "parts in { }"},
             {"high == fast", "a number"},
             {"dogs[3].age changes", "an id such as 3:1"},
             {"dogs[*].at[2] changes", "an index below 2"},
             {"dogs[*].at[x] changes", "an index or *"},
             {"stock[hay] > 1", "double quotes"},
             {"tally[hungy] > 1", "hungy"},
             {"tally[1] > 1", "expected hungry"},
         }) {
        CHECK(test::refusal(check(text)) == Containing{cause});
    }
    for (const char* text :
         {"dogs[3:1].mood == hungry", "dogs[*].mood == 1", "dogs[*].wish == none",
          "dogs[*].wish > 0", "dogs[*].asleep == true", "dogs[*].asleep == 1", "dogs[*].age == 5.0",
          "dogs[*].age < 2.5", "dogs[*].name == Rex", "dogs[*].at == [1, 2]",
          "dogs[*].at[1] changes", "single == inf", "high == 2.8", R"(stock["a ] b"] > 1)",
          "tally[hungry] > 1"}) {
        CHECK_MESSAGE(static_cast<bool>(check(text)), std::string(text));
    }
}
