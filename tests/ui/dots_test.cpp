#include <tests/support/checks.hpp>
#include <tests/ui/client.hpp>

using test::Containing;

TEST_CASE("the dots screen follows its data, leads to a cause, and explains itself") {
    test::Client client;
    client.click("Dots");
    client.click("Earn gold");
    CHECK(client.screen() ==
          Containing{"600 gold. The last change recounted 1,000 of 3,007 nodes."});

    CHECK(client.screen() == Containing{"Skills unlock"});
    for (const char* level : {"Player level 5", "Player level 10", "Player level 15"})
        client.click(level);
    CHECK(client.shows("Skill 4"));
    CHECK(client.badge_of("Event shop") != "NEW");
    client.click("Event");
    client.frame();
    CHECK(client.badge_of("Event shop") == "NEW");

    client.click("Heroes");
    client.click("Ascend");
    client.click("heroes");
    CHECK(client.screen() == Containing{"by bag: shard "});
    client.click("Audit");
    CHECK(client.screen() == Containing{"no fault"});
}
