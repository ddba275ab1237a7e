#include <uikit/core/pool.hpp>

#include <cstdio>
#include <vector>

struct DamageNumber {
    int amount = 0;
    float age = 0;
};

int main() {
    uikit::Pool<DamageNumber> pool({
        .on_acquire = [](DamageNumber& number) { number = {}; },
        .max_idle = 64,
    });
    pool.prewarm(2);

    std::vector<uikit::Pool<DamageNumber>::Handle> on_screen;
    for (int wave = 0; wave < 100; ++wave) {
        for (const int amount : {12, 7, 30}) {
            on_screen.push_back(pool.acquire());
            on_screen.back()->amount = amount;
        }
        on_screen.clear();  // each handle gives its object back
    }
    std::printf("%d numbers shown with %d objects\n", static_cast<int>(pool.stats().acquired),
                static_cast<int>(pool.stats().created));
}
