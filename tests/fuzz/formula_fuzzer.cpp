#include <sim_bridge/sim/formula.hpp>
#include <tests/fuzz/fuzzer.hpp>

#include <array>

void fuzz(std::string_view input) {
    using sim_bridge::Fixed;
    const auto formula = sim_bridge::Formula::parse(
        input, [](std::string_view name) -> uikit::Result<std::uint32_t> {
            if (name == "nobody") return uikit::Error("no such name");
            return static_cast<std::uint32_t>(name.size());
        });
    if (!formula) return;

    const std::array<Fixed, 5> edges{0, -3, Fixed::from_raw(1), Fixed::highest(),
                                     -Fixed::highest()};
    for (std::size_t shift = 0; shift < edges.size(); ++shift) {
        std::vector<Fixed> values(formula->inputs().size());
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = edges[(i + shift) % edges.size()];
        }
        UIKIT_ASSERT(formula->explain(values).back().value == formula->evaluate(values),
                     "the working ends in the result");
    }
}
