#include <uikit/binding/observable.hpp>
#include <uikit/red_dot/red_dots.hpp>

#include <iostream>

int main() {
    uikit::Bindings bindings;
    uikit::Observable<int> unread(bindings, 2);
    uikit::Observable<int> gold(bindings, 80);

    uikit::RedDots dots;
    auto menu = dots.add_collection("menu");
    dots.add_module("mail", {.parent = menu}, [&] { return unread.get(); });
    dots.add_module("upgrade", {.parent = menu}, [&] { return gold.get() >= 100; });
    dots.flush();  // once a frame
    auto badge = dots.subscribe(menu, [](auto count) { std::cout << "Menu (" << count << ")\n"; });

    gold.set(120);  // the dot that reads gold notices by itself
    dots.flush();
    for (const auto& reason : dots.why(menu)) std::cout << reason.text << '\n';
}
