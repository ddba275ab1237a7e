#include <uikit/binding/commands.hpp>
#include <uikit/binding/observable.hpp>

#include <cstdio>
#include <string>

struct TooPoor {
    int missing;
    [[nodiscard]] static std::string message() { return "not enough gold"; }
};

struct Buy {
    using Refusal = TooPoor;
    int price;
    [[nodiscard]] std::string describe() const { return "for " + std::to_string(price); }
};

class Purse {
public:
    Purse(uikit::Bindings& bindings, uikit::Commands& commands)
        : gold_(bindings, 200),
          buying_(commands.handle<Buy>([this](const Buy& buy) -> uikit::Result<void, TooPoor> {
              if (buy.price > gold_.get()) return TooPoor{buy.price - gold_.get()};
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
        const auto done = commands.send(Buy{80});
        if (done) continue;
        if (const TooPoor* poor = done.error().refusal()) std::printf("%d short\n", poor->missing);
    }
    bindings.flush();  // once a frame
}
