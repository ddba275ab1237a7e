#include <uikit/binding/commands.hpp>
#include <uikit/binding/observable.hpp>

#include <cstdio>
#include <string>

struct Buy {
    int price;
    [[nodiscard]] std::string describe() const { return "for " + std::to_string(price); }
};

class Purse {
public:
    Purse(uikit::Bindings& bindings, uikit::Commands& commands)
        : gold_(bindings, 200),
          buying_(commands.handle<Buy>([this](const Buy& buy) -> uikit::Result<> {
              if (buy.price > gold_.get()) return uikit::Error("not enough gold");
              gold_.set(gold_.get() - buy.price);
              return {};
          })) {}

    [[nodiscard]] const uikit::Bindable<int>& gold() const { return gold_; }

private:
    uikit::Observable<int> gold_;
    uikit::Subscription buying_;
};

int main() {
    uikit::Bindings bindings;
    uikit::Commands commands;
    const Purse purse(bindings, commands);

    // A screen reads the model and sends commands.
    const uikit::Derived label(bindings,
                               [&] { return std::to_string(purse.gold().get()) + " gold"; });
    auto showing = label.subscribe([](const std::string& text) { std::puts(text.c_str()); });
    for (int click = 0; click < 3; ++click) {
        if (auto done = commands.send(Buy{80}); !done) std::puts(done.error().message().c_str());
    }
    bindings.flush();  // once a frame
}
