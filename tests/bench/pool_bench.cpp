#include <tests/bench/bench.hpp>
#include <uikit/core/pool.hpp>
#include <uikit/core/random.hpp>

#include <benchmark/benchmark.h>

#include <array>
#include <vector>

namespace {

/// 10,000 objects stay alive. A batch gives each back and takes another, in a shuffled order. The
/// barrier between the two keeps the optimiser from cancelling one against the other.
class PoolChurn : public bench::Contest {
public:
    static constexpr std::uint32_t live = 10'000;

    PoolChurn() {
        uikit::Random random(1);
        for (std::uint32_t i = 0; i < live; ++i) {
            order_.push_back(i);
            std::swap(order_.back(), order_[random.below(i + 1)]);
            pooled_.push_back(pool_.acquire());
        }
        for (std::uint32_t i = 0; i < live; ++i) owned_.push_back(std::make_unique<Object>());
    }

    std::uint64_t ours() override {
        return churn(pooled_, [&](uikit::Pool<Object>::Handle& object) {
            object.release();
            benchmark::ClobberMemory();
            object = pool_.acquire();
        });
    }
    std::uint64_t baseline() override {
        return churn(owned_, [](std::unique_ptr<Object>& object) {
            object.reset();
            benchmark::ClobberMemory();
            object = std::make_unique_for_overwrite<Object>();
        });
    }

private:
    using Object = std::array<std::uint64_t, 8>;

    std::uint64_t churn(auto& objects, auto replace) const {
        for (const std::uint32_t at : order_) {
            replace(objects[at]);
            objects[at]->front() = at;
        }
        return objects[order_.front()]->front() + objects[order_.back()]->front();
    }

    std::vector<std::uint32_t> order_;
    uikit::Pool<Object> pool_;
    std::vector<uikit::Pool<Object>::Handle> pooled_;
    std::vector<std::unique_ptr<Object>> owned_;
};

const bench::Enter pool_row({.name = "pool",
                             .baseline = "new and delete",
                             .target = 3,
                             .operations = PoolChurn::live,
                             .set_up = [] { return std::make_unique<PoolChurn>(); }});

}  // namespace
