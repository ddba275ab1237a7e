// A list of letters with a red dot for the unread ones.

#include <uikit/list/virtual_list.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <cstdio>

int main() {
    uikit::VirtualList letters({.count = 1000, .row_size = 20});
    letters.set_viewport(300, 200);

    uikit::RedDots dots;
    const auto home = dots.add_collection("home");
    dots.add_module("mail", {.parent = home},
                    [&] { return letters.count() - letters.visible().end; });
    dots.flush();
    std::printf("%d unread\n", static_cast<int>(dots.value(home)));
}
