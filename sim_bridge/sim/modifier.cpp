#include <sim_bridge/sim/modifier.hpp>

#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/state/errors.hpp>
#include <uikit/text/spelling.hpp>

#include <algorithm>
#include <array>

namespace sim_bridge {
namespace {

struct OperationSign {
    std::string_view text;
    Operation operation;
};

constexpr std::array<OperationSign, 6> operation_signs{{
    {"+", Operation::add},
    {"-", Operation::add},
    {"*", Operation::multiply},
    {"=", Operation::replace},
    {">=", Operation::at_least},
    {"<=", Operation::at_most},
}};

}  // namespace

uikit::Result<Modifier> parse_modifier(Attribute attribute, std::string_view change) {
    change = uikit::detail::trim(change);
    if (change == "lock") return Modifier{attribute, Operation::lock};
    const auto sign =
        std::find_if(operation_signs.begin(), operation_signs.end(),
                     [&](const OperationSign& each) { return change.starts_with(each.text); });
    if (sign == operation_signs.end()) {
        return bad_data("expected a change such as +5, -20%, *1.2, =0, >=1, <=3 or lock, found " +
                        in_quotes(change));
    }

    const std::string_view number = change.substr(sign->text.size());
    const bool negative = sign->text == "-";
    Modifier modifier{attribute, sign->operation};
    if (modifier.operation == Operation::add && number.ends_with('%')) {
        modifier.operation = Operation::percent;
    }
    if (modifier.operation == Operation::percent || modifier.operation == Operation::multiply) {
        const uikit::Result<Percent> share = parse_percent(number);
        if (!share) return share.error();
        modifier.share = negative ? -*share : *share;
    } else {
        const uikit::Result<Fixed> amount = parse_fixed(number);
        if (!amount) return amount.error();
        modifier.amount = negative ? -*amount : *amount;
    }
    return modifier;
}

std::string to_string(const Modifier& modifier) {
    switch (modifier.operation) {
        case Operation::add: return (modifier.amount < 0 ? "" : "+") + to_string(modifier.amount);
        case Operation::percent:
            return (modifier.share < Percent{} ? "" : "+") + to_string(modifier.share);
        case Operation::multiply: return '*' + to_string(Fixed{1} * modifier.share);
        case Operation::replace: return '=' + to_string(modifier.amount);
        case Operation::at_least: return ">=" + to_string(modifier.amount);
        case Operation::at_most: return "<=" + to_string(modifier.amount);
        case Operation::lock: break;
    }
    return "lock";
}

}  // namespace sim_bridge
