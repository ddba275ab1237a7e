#include <uikit/core/log.hpp>

#include <nlohmann/json.hpp>

#include <string>

struct Loot {
    std::string item;
    int count = 0;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Loot, item, count)

int main() {
    uikit::Log log({.sink = uikit::stream_sink(stdout)});
    const uikit::LogChannel bag = log.channel("bag");

    bag.info("picked up", Loot{"Sword", 1});
    bag.debug("sorted");  // below the level
    log.set_level("bag", uikit::LogLevel::debug);
    UIKIT_LOG(bag, debug, "slots: " + std::to_string(40));
    bag.warning("a player wrote: 100%s \x1b[2J");
}
