#pragma once

#include <sim_bridge/sim/math/fixed.hpp>
#include <sim_bridge/state/fields.hpp>
#include <uikit/core/result.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace sim_bridge {

/// The position of an attribute in a sim's list of `AttributeRule`s.
struct Attribute {
    std::uint16_t index = 0;

    friend constexpr bool operator==(Attribute, Attribute) = default;
};

template <>
struct Stored<Attribute> {
    static std::uint16_t get(Attribute attribute) { return attribute.index; }
    static void set(Attribute& attribute, std::uint16_t index) { attribute.index = index; }
};

/// How a modifier changes its attribute. Operations apply in this order, whatever order they came
/// in, and the total is then kept within its rule's limits.
enum class Operation : std::uint8_t {
    add,       ///< `+5`
    percent,   ///< `+20%`. Percentages are summed, then applied once.
    multiply,  ///< `*1.2`. Each is applied in turn, oldest first.
    replace,   ///< `=0` overrides all of the above. The newest wins.
    at_least,  ///< `>=1`
    at_most,   ///< `<=3`. It wins over `at_least`.
    lock,      ///< `lock` turns a flag off for as long as any lock remains.
};
SIM_BRIDGE_ENUM(Operation, add, percent, multiply, replace, at_least, at_most, lock)

struct AttributeRule {
    std::string name{};
    bool is_flag = false;  ///< A flag is 1 or 0.
    Fixed lowest = Fixed::lowest();
    Fixed highest = Fixed::highest();

    /// Whether the operation suits the attribute. A flag takes `lock` and `replace`, and a number
    /// all but `lock`.
    [[nodiscard]] bool takes(Operation operation) const noexcept {
        return operation == Operation::replace || is_flag == (operation == Operation::lock);
    }
};

/// One change to one attribute, such as `speed +20%`.
struct Modifier {
    Attribute attribute{};
    Operation operation = Operation::add;
    Fixed amount{};   ///< For `add`, `replace`, `at_least` and `at_most`.
    Percent share{};  ///< For `percent` and `multiply`, so that 100 * 1.2 is exactly 120.

    SIM_BRIDGE_FIELDS(Modifier, attribute, operation, amount, share)
};

/// Reads a change in the forms that `Operation` lists. The error has no place.
uikit::Result<Modifier> parse_modifier(Attribute attribute, std::string_view change);
/// The change as `parse_modifier` reads it: `+20%`.
std::string to_string(const Modifier& modifier);

}  // namespace sim_bridge
