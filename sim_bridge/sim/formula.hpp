#pragma once

#include <sim_bridge/sim/math/fixed.hpp>
#include <uikit/core/callback.hpp>
#include <uikit/core/result.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sim_bridge {

/// One line of `Formula::explain`.
struct WorkingLine {
    std::string name;        ///< An input, a step, or "result" for a last step without a name.
    std::string expression;  ///< As written: `attack * 2`. Empty for an input.
    std::string filled_in;   ///< With values in place of names: `12 * 2`. Empty for an input.
    Fixed value;
};

/// Arithmetic that lives in data: steps separated by `;` or line breaks, the last of which is the
/// result. Immutable, so any number of threads and battles share one.
///
///     raw = shooter.attack + weapon.power;  raw * 100 / (100 + max(target.armor, 0))
///
/// It has `+ - * /`, the comparisons, `and`, `or`, `not`, and the functions `min`, `max`, `clamp`,
/// `if`, `abs`, `floor` and `sqrt`. Truth is 1 and falsehood 0. Every formula has a value for all
/// inputs, by the rules of `Fixed`.
class Formula {
public:
    static constexpr std::size_t max_inputs = 32;
    static constexpr std::size_t max_steps = 32;
    static constexpr std::size_t max_length = 4096;  ///< Bytes of text.

    struct Input {
        std::string name;
        std::uint32_t handle;  ///< What `resolve` returned for the name.
    };

    /// The formula whose result is 0.
    Formula() = default;

    /// `resolve` turns each name that is not an earlier step into a handle of the caller's own, or
    /// refuses it. An error's line and column count within `text`.
    static uikit::Result<Formula> parse(
        std::string_view text,
        uikit::CallbackRef<uikit::Result<std::uint32_t>(std::string_view name)> resolve);

    /// The values that the formula reads, each once, in order of first use.
    [[nodiscard]] std::span<const Input> inputs() const noexcept { return inputs_; }
    /// The result, given one value for each input. Allocates nothing.
    [[nodiscard]] Fixed evaluate(std::span<const Fixed> values) const;
    /// Evaluates the formula and lists how: the inputs, then each step.
    [[nodiscard]] std::vector<WorkingLine> explain(std::span<const Fixed> values) const;

private:
    class Parser;
    enum class Op : std::uint8_t;
    struct Registers;

    struct Instruction {
        Op op;
        std::uint32_t cell = 0;  // an input, or max_inputs + a step
        Fixed number{};
    };
    struct NameUse {
        std::size_t offset;
        std::size_t size;
        std::uint32_t cell;
    };
    struct Step {
        std::string name;
        std::string text;
        std::vector<NameUse> name_uses;
    };

    void run(std::span<const Fixed> values, Registers& registers) const;

    std::vector<Instruction> code_;  // in postfix order
    std::vector<Input> inputs_;
    std::vector<Step> steps_;
};

}  // namespace sim_bridge
