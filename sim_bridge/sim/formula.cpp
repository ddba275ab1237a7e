#include <sim_bridge/sim/formula.hpp>

#include <sim_bridge/sim/math/decimal.hpp>
#include <sim_bridge/state/errors.hpp>
#include <uikit/core/assert.hpp>
#include <uikit/io/encoding.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace sim_bridge {

enum class Formula::Op : std::uint8_t {
    number,
    load,
    store,
    negate,
    invert,
    abs,
    floor,
    sqrt,
    add,
    subtract,
    multiply,
    divide,
    min,
    max,
    less,
    at_most,
    greater,
    at_least,
    equal,
    unequal,
    both,
    either,
    clamp,
    choose,
};

struct Formula::Registers {
    static constexpr std::size_t stack_size = 32;

    // Raw numbers, so that making one costs nothing.
    std::array<std::int64_t, max_inputs + max_steps> cells;
    std::array<std::int64_t, stack_size> stack;
};

class Formula::Parser {
public:
    using Resolve = uikit::CallbackRef<uikit::Result<std::uint32_t>(std::string_view)>;

    Parser(std::string_view text, Resolve resolve) : text_(text), resolve_(resolve) {}

    uikit::Result<Formula> parse() {
        if (text_.size() > max_length)
            fail(concat("a formula holds at most ", max_length, " bytes"));
        advance();
        while (!error_ && !token_.empty()) {
            if (!accept(";") && !accept("\n")) step();
        }
        if (formula_.steps_.empty()) fail("the formula is empty");
        if (error_) return *error_;
        return std::move(formula_);
    }

private:
    struct Operator {
        std::string_view name;
        Op op;
        int rank;  // how tightly it binds, or for a function how many values it takes
    };
    static constexpr int comparison_rank = 3;
    static constexpr int sign_rank = 6;
    static constexpr std::array<Operator, 12> operators{{
        {"or", Op::either, 1},
        {"and", Op::both, 2},
        {"<", Op::less, 3},
        {"<=", Op::at_most, 3},
        {">", Op::greater, 3},
        {">=", Op::at_least, 3},
        {"==", Op::equal, 3},
        {"!=", Op::unequal, 3},
        {"+", Op::add, 4},
        {"-", Op::subtract, 4},
        {"*", Op::multiply, 5},
        {"/", Op::divide, 5},
    }};
    static constexpr std::array<Operator, 7> functions{{
        {"abs", Op::abs, 1},
        {"floor", Op::floor, 1},
        {"sqrt", Op::sqrt, 1},
        {"min", Op::min, 2},
        {"max", Op::max, 2},
        {"clamp", Op::clamp, 3},
        {"if", Op::choose, 3},
    }};

    static bool is_digit(char c) { return c >= '0' && c <= '9'; }
    static bool is_letter(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
               static_cast<unsigned char>(c) >= 0x80;
    }
    static const Operator* find(std::span<const Operator> among, std::string_view name) {
        const auto found = std::ranges::find(among, name, &Operator::name);
        return found == among.end() ? nullptr : &*found;
    }

    void advance() {
        token_end_ = at_ + token_.size();
        // Within brackets a line break is only space.
        at_ = std::min(text_.find_first_not_of(brackets_ > 0 ? " \t\r\n" : " \t\r", token_end_),
                       text_.size());
        std::size_t end = at_;
        while (end < text_.size() &&
               (is_letter(text_[end]) || is_digit(text_[end]) || text_[end] == '.')) {
            ++end;
        }
        if (end == at_) end += find(operators, text_.substr(at_, 2)) != nullptr ? 2U : 1U;
        token_ = text_.substr(at_, end - at_);
        if (token_ == "(") ++brackets_;
        if (token_ == ")") --brackets_;
    }

    bool accept(std::string_view token) {
        if (token_ != token) return false;
        advance();
        return true;
    }

    void fail(std::string cause) { fail_at(at_, std::move(cause)); }
    void fail_at(std::size_t offset, std::string cause) {
        if (error_) return;
        uikit::detail::TextPosition position;
        position.advance(text_, offset);
        error_.emplace(uikit::Place{.line = position.line, .column = position.column},
                       std::move(cause));
    }
    void expected(std::string_view what) {
        fail(concat("expected ", what, ", found ", token_.empty() ? "the end" : in_quotes(token_)));
    }

    void emit(Instruction instruction, int operands) {
        formula_.code_.push_back(instruction);
        stacked_ += 1 - operands;
        if (stacked_ > static_cast<int>(Registers::stack_size))
            fail("the formula nests too deeply");
    }

    [[nodiscard]] std::optional<std::uint32_t> known_cell(std::string_view name) const {
        for (std::uint32_t i = 0; i < formula_.steps_.size(); ++i) {
            if (formula_.steps_[i].name == name) return std::uint32_t{max_inputs} + i;
        }
        for (std::uint32_t i = 0; i < formula_.inputs_.size(); ++i) {
            if (formula_.inputs_[i].name == name) return i;
        }
        return std::nullopt;
    }

    void step() {
        if (formula_.steps_.size() == max_steps) {
            fail(concat("a formula has at most ", max_steps, " steps"));
        }
        step_ = {.name = "result", .text = {}, .name_uses = {}};
        const std::size_t name_at = at_;
        const std::size_t next = text_.find_first_not_of(" \t", at_ + token_.size());
        const bool named = is_letter(token_[0]) && next != std::string_view::npos &&
                           text_[next] == '=' && text_.substr(next, 2) != "==";
        if (named) {
            step_.name = token_;
            advance();
            advance();
        }
        step_at_ = at_;
        expression(1);
        if (!token_.empty() && token_ != ";" && token_ != "\n") expected("an operator");
        if (known_cell(step_.name)) {
            fail_at(name_at, named ? concat(in_quotes(step_.name),
                                            " already has a value; give this step another name")
                                   : "only one step may go without a name");
        }
        if (error_) return;
        step_.text = text_.substr(step_at_, token_end_ - step_at_);
        emit({Op::store, static_cast<std::uint32_t>(max_inputs + formula_.steps_.size())}, 2);
        formula_.steps_.push_back(std::move(step_));
    }

    void expression(int weakest) {
        if (++nesting_ > 64) fail("the formula nests too deeply");
        if (!error_) operand();
        bool compared = false;
        while (!error_) {
            const Operator* next = find(operators, token_);
            if (next == nullptr || next->rank < weakest) break;
            if (next->rank == comparison_rank && std::exchange(compared, true)) {
                fail("comparisons do not chain; join them with \"and\"");
            }
            advance();
            expression(next->rank + 1);
            emit({next->op}, 2);
        }
        --nesting_;
    }

    void operand() {
        if (accept("(")) {
            expression(1);
            if (!accept(")")) expected("\")\"");
        } else if (accept("-")) {
            expression(sign_rank);
            emit({Op::negate}, 1);
        } else if (accept("not")) {
            expression(comparison_rank);
            emit({Op::invert}, 1);
        } else if (const Operator* function = find(functions, token_)) {
            call(*function);
        } else if (!token_.empty() && (is_digit(token_[0]) || token_[0] == '.')) {
            const uikit::Result<Fixed> number = parse_fixed(token_);
            if (!number) fail(number.error().message());
            emit({Op::number, 0, number ? *number : Fixed{}}, 0);
            advance();
        } else if (!token_.empty() && is_letter(token_[0]) && find(operators, token_) == nullptr) {
            name();
        } else {
            expected("a number, a name or \"(\"");
        }
    }

    void call(const Operator& function) {
        const std::size_t name_at = at_;
        advance();
        if (!accept("(")) expected("\"(\"");
        int count = 0;
        do {
            expression(1);
            ++count;
        } while (!error_ && accept(","));
        if (!accept(")")) expected("\",\" or \")\"");
        if (count != function.rank) {
            fail_at(name_at, concat(function.name, " takes ", function.rank,
                                    function.rank == 1 ? " value, not " : " values, not ", count));
        }
        emit({function.op}, count);
    }

    void name() {
        std::optional<std::uint32_t> cell = known_cell(token_);
        if (!cell) {
            const uikit::Result<std::uint32_t> handle = resolve_(token_);
            if (!handle) return fail(handle.error().message());
            if (formula_.inputs_.size() == max_inputs) {
                return fail(concat("a formula reads at most ", max_inputs, " values"));
            }
            cell = static_cast<std::uint32_t>(formula_.inputs_.size());
            formula_.inputs_.push_back({std::string(token_), *handle});
        }
        step_.name_uses.push_back({at_ - step_at_, token_.size(), *cell});
        emit({Op::load, *cell}, 0);
        advance();
    }

    std::string_view text_;
    Resolve resolve_;
    std::string_view token_;
    std::size_t at_ = 0;
    std::size_t token_end_ = 0;  // of the token before this one
    int brackets_ = 0;
    int nesting_ = 0;
    int stacked_ = 0;
    Step step_;
    std::size_t step_at_ = 0;
    Formula formula_;
    std::optional<uikit::Error> error_;
};

uikit::Result<Formula> Formula::parse(
    std::string_view text,
    uikit::CallbackRef<uikit::Result<std::uint32_t>(std::string_view name)> resolve) {
    return Parser(text, resolve).parse();
}

void Formula::run(std::span<const Fixed> values, Registers& registers) const {
    for (std::size_t i = 0; i < values.size(); ++i) registers.cells[i] = values[i].raw;
    std::size_t size = 0;
    const auto pop = [&] { return Fixed::from_raw(registers.stack[--size]); };
    const auto push = [&](Fixed value) { registers.stack[size++] = value.raw; };
    const auto truth = [&](bool holds) { push(holds ? 1 : 0); };

    for (const Instruction& instruction : code_) {
        const Fixed c = instruction.op >= Op::clamp ? pop() : Fixed{};
        const Fixed b = instruction.op >= Op::add ? pop() : Fixed{};
        const Fixed a = instruction.op >= Op::store ? pop() : Fixed{};
        switch (instruction.op) {
            case Op::number: push(instruction.number); break;
            case Op::load: push(Fixed::from_raw(registers.cells[instruction.cell])); break;
            case Op::store: registers.cells[instruction.cell] = a.raw; break;
            case Op::negate: push(-a); break;
            case Op::invert: truth(a == 0); break;
            case Op::abs: push(abs(a)); break;
            case Op::floor: push(floor_to_int(a)); break;
            case Op::sqrt: push(sqrt(a)); break;
            case Op::add: push(a + b); break;
            case Op::subtract: push(a - b); break;
            case Op::multiply: push(a * b); break;
            case Op::divide: push(a / b); break;
            case Op::min: push(std::min(a, b)); break;
            case Op::max: push(std::max(a, b)); break;
            case Op::less: truth(a < b); break;
            case Op::at_most: truth(a <= b); break;
            case Op::greater: truth(a > b); break;
            case Op::at_least: truth(a >= b); break;
            case Op::equal: truth(a == b); break;
            case Op::unequal: truth(a != b); break;
            case Op::both: truth(a != 0 && b != 0); break;
            case Op::either: truth(a != 0 || b != 0); break;
            case Op::clamp: push(std::min(std::max(a, b), c)); break;
            case Op::choose: push(a != 0 ? b : c); break;
        }
    }
}

Fixed Formula::evaluate(std::span<const Fixed> values) const {
    if (!UIKIT_EXPECT(values.size() == inputs_.size(),
                      "Formula::evaluate: pass one value for each input") ||
        steps_.empty()) {
        return {};
    }
    Registers registers;
    run(values, registers);
    return Fixed::from_raw(registers.cells[max_inputs + steps_.size() - 1]);
}

std::vector<WorkingLine> Formula::explain(std::span<const Fixed> values) const {
    std::vector<WorkingLine> lines;
    if (!UIKIT_EXPECT(values.size() == inputs_.size(),
                      "Formula::explain: pass one value for each input")) {
        return lines;
    }
    Registers registers{};
    run(values, registers);
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
        lines.push_back({inputs_[i].name, {}, {}, values[i]});
    }
    for (std::size_t i = 0; i < steps_.size(); ++i) {
        const Step& step = steps_[i];
        std::string filled_in;
        std::size_t copied = 0;
        for (const NameUse& use : step.name_uses) {
            filled_in += step.text.substr(copied, use.offset - copied);
            filled_in += to_string(Fixed::from_raw(registers.cells[use.cell]));
            copied = use.offset + use.size;
        }
        filled_in += step.text.substr(copied);
        lines.push_back({step.name, step.text, std::move(filled_in),
                         Fixed::from_raw(registers.cells[max_inputs + i])});
    }
    return lines;
}

}  // namespace sim_bridge
