#include <uikit/red_dot/red_dots.hpp>

#include <uikit/binding/observable.hpp>

#include <cstdio>

int main() {
    uikit::Bindings bindings;
    uikit::Observable<int> unread(bindings);
    uikit::RedDots dots;
    auto mail = dots.add_module("mail", [&] { return unread.get(); });
    auto friends = dots.add_module("friends", [] { return 1; });
    auto social = dots.add_collection("social", {mail, friends});
    auto home = dots.add_collection("home", {social, mail});  // mail counts once

    unread.set(3);
    dots.flush();  // once a frame
    std::printf("home: %d\n", static_cast<int>(dots.value(home)));
    for (const auto& reason : dots.why(home)) std::puts(reason.text.c_str());
}
