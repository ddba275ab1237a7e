#include <uikit/red_dot/red_dots.hpp>

#include <cstdio>

int main() {
    int unread = 0;
    uikit::RedDots dots;
    auto mail = dots.add_module("mail", [&] { return unread; });
    auto friends = dots.add_module("friends", [] { return 1; });
    auto social = dots.add_collection("social", {mail, friends});
    auto home = dots.add_collection("home", {social, mail});  // mail counts once

    unread = 3;
    dots.mark_dirty(mail);
    dots.flush();  // once a frame
    std::printf("home: %d\n", static_cast<int>(dots.value(home)));
    for (const auto& reason : dots.why(home)) std::puts(reason.text.c_str());
}
