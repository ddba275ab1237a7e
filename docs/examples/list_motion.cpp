#include <uikit/list/virtual_list.hpp>

#include <cstdio>
#include <string>
#include <vector>

namespace {

void print(const uikit::VirtualList& list, const std::vector<std::string>& team) {
    for (const uikit::Placement& placed : list.placements()) {
        const bool leaving = placed.phase == uikit::RowPhase::leaving;
        const char* name = leaving ? "(gone)" : team[static_cast<std::size_t>(placed.row)].c_str();
        std::printf("%s at %g, %g%% opaque; ", name, placed.y, placed.presence() * 100);
    }
    std::puts("end");
}

}  // namespace

int main() {
    std::vector<std::string> team{"Ada", "Bo", "Cy"};
    uikit::VirtualList list(
        {.count = 3, .row_size = 80, .motion_seconds = 0.25F, .pull_to_refresh = 60});
    list.set_viewport(300, 400);
    print(list, team);

    team.erase(team.begin());
    list.remove(0);
    list.advance(0.125);
    print(list, team);

    const auto dragging = list.subscribe<uikit::RowDragged>([&](uikit::RowDragged drag) {
        const std::string hero = team[static_cast<std::size_t>(drag.from)];
        team.erase(team.begin() + drag.from);
        team.insert(team.begin() + drag.to, hero);
        list.move(drag.from, drag.to);
    });
    list.grab(list.row_at(150, 40), 150, 40);  // the finger goes down,
    list.carry(150, 130);                      // moves,
    list.drop();                               // and lifts
    list.advance(1);
    print(list, team);

    const auto pulling =
        list.subscribe<uikit::PulledToRefresh>([] { std::puts("ask the server"); });
    list.drag(-200);
    list.release();
    // When the answer comes:
    team.insert(team.begin(), "Di");
    list.insert(0);
    list.set_refreshing(false);
    list.advance(1);
    print(list, team);
}
