#pragma once

#include <type_traits>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types

// Applies `F` to each of up to 86 arguments. Every rescan uncovers one more of them.
#define SIM_BRIDGE_DETAIL_EACH(F, ...) \
    __VA_OPT__(SIM_BRIDGE_DETAIL_SCAN64(SIM_BRIDGE_DETAIL_NEXT(F, __VA_ARGS__)))
#define SIM_BRIDGE_DETAIL_NEXT(F, first, ...) \
    F(first) __VA_OPT__(SIM_BRIDGE_DETAIL_AGAIN SIM_BRIDGE_DETAIL_CALL(F, __VA_ARGS__))
#define SIM_BRIDGE_DETAIL_AGAIN() SIM_BRIDGE_DETAIL_NEXT
#define SIM_BRIDGE_DETAIL_CALL ()
#define SIM_BRIDGE_DETAIL_SCAN(...) __VA_ARGS__
#define SIM_BRIDGE_DETAIL_SCAN4(...) \
    SIM_BRIDGE_DETAIL_SCAN(          \
        SIM_BRIDGE_DETAIL_SCAN(SIM_BRIDGE_DETAIL_SCAN(SIM_BRIDGE_DETAIL_SCAN(__VA_ARGS__))))
#define SIM_BRIDGE_DETAIL_SCAN16(...) \
    SIM_BRIDGE_DETAIL_SCAN4(          \
        SIM_BRIDGE_DETAIL_SCAN4(SIM_BRIDGE_DETAIL_SCAN4(SIM_BRIDGE_DETAIL_SCAN4(__VA_ARGS__))))
#define SIM_BRIDGE_DETAIL_SCAN64(...) \
    SIM_BRIDGE_DETAIL_SCAN16(         \
        SIM_BRIDGE_DETAIL_SCAN16(SIM_BRIDGE_DETAIL_SCAN16(SIM_BRIDGE_DETAIL_SCAN16(__VA_ARGS__))))

#define SIM_BRIDGE_DETAIL_MEMBER(name) , self.name
#define SIM_BRIDGE_DETAIL_BINDING(name) , listed_##name
#define SIM_BRIDGE_DETAIL_BINDINGS(...) \
    SIM_BRIDGE_DETAIL_EACH(SIM_BRIDGE_DETAIL_BINDING, __VA_ARGS__)
#define SIM_BRIDGE_DETAIL_CASE(name) case Enum::name:
#define SIM_BRIDGE_DETAIL_ENUMERATOR(name) , Enum::name
#define SIM_BRIDGE_DETAIL_TAIL(...) SIM_BRIDGE_DETAIL_TAIL_OF(__VA_ARGS__)
#define SIM_BRIDGE_DETAIL_TAIL_OF(first, ...) __VA_ARGS__

// The structured binding is never used: it compiles only when every member is listed exactly once.
#define SIM_BRIDGE_DETAIL_FIELDS(prefix, Type, not_state, ...)                                    \
    template <class Self, class Visit>                                                            \
    prefix auto declare_fields(::sim_bridge::Tag<Type>, Self& self, Visit&& visit) {              \
        static_assert(__VA_OPT__(true ||) std::is_empty_v<Self>, "list the members of " #Type);   \
        __VA_OPT__([[maybe_unused]] auto& [SIM_BRIDGE_DETAIL_TAIL(SIM_BRIDGE_DETAIL_BINDINGS(     \
                       __VA_ARGS__) SIM_BRIDGE_DETAIL_BINDINGS not_state)] = self;)               \
        static_cast<void>(self);                                                                  \
        return visit(#Type,                                                                       \
                     #__VA_ARGS__ SIM_BRIDGE_DETAIL_EACH(SIM_BRIDGE_DETAIL_MEMBER, __VA_ARGS__)); \
    }

// Takes the parentheses off a list of base classes, if it has them.
#define SIM_BRIDGE_DETAIL_BASES(bases) SIM_BRIDGE_DETAIL_DROP(SIM_BRIDGE_DETAIL_MARK bases)
#define SIM_BRIDGE_DETAIL_MARK(...) SIM_BRIDGE_DETAIL_MARK __VA_ARGS__
#define SIM_BRIDGE_DETAIL_DROP(...) SIM_BRIDGE_DETAIL_DROP_MARK(__VA_ARGS__)
#define SIM_BRIDGE_DETAIL_DROP_MARK(...) SIM_BRIDGE_DETAIL_NO_##__VA_ARGS__
#define SIM_BRIDGE_DETAIL_NO_SIM_BRIDGE_DETAIL_MARK
#define SIM_BRIDGE_DETAIL_TEXT(...) SIM_BRIDGE_DETAIL_TEXT_OF(__VA_ARGS__)
#define SIM_BRIDGE_DETAIL_TEXT_OF(...) #__VA_ARGS__
#define SIM_BRIDGE_DETAIL_BRACE(name) {},
#define SIM_BRIDGE_DETAIL_BRACES(...) SIM_BRIDGE_DETAIL_EACH(SIM_BRIDGE_DETAIL_BRACE, __VA_ARGS__)

// No structured binding can count these members. An aggregate must refuse one more initialiser.
#define SIM_BRIDGE_DETAIL_DERIVED(prefix, Type, bases, not_state, ...)                           \
    template <class Self, class Visit>                                                           \
    prefix auto declare_fields(::sim_bridge::Tag<Type>, Self& self, Visit&& visit) {             \
        static_assert(                                                                           \
            !std::is_aggregate_v<Self> || !requires {                                            \
                Self{SIM_BRIDGE_DETAIL_BRACES(SIM_BRIDGE_DETAIL_BASES(bases))                    \
                         SIM_BRIDGE_DETAIL_BRACES(__VA_ARGS__)                                   \
                             SIM_BRIDGE_DETAIL_BRACES not_state{}};                              \
            }, "list every member and base class of " #Type);                                    \
        return ::sim_bridge::detail::visit_derived<SIM_BRIDGE_DETAIL_BASES(bases)>(              \
            self, visit, #Type,                                                                  \
            SIM_BRIDGE_DETAIL_TEXT(SIM_BRIDGE_DETAIL_BASES(bases)) __VA_OPT__(", " #__VA_ARGS__) \
                SIM_BRIDGE_DETAIL_EACH(SIM_BRIDGE_DETAIL_MEMBER, __VA_ARGS__));                  \
    }

// The switch is there for the compiler's warning about a value that is not listed.
#define SIM_BRIDGE_DETAIL_ENUM(Type, ...)                                                     \
    template <class Visit>                                                                    \
    auto declare_enum(::sim_bridge::Tag<Type>, Visit&& visit, Type any = {}) {                \
        using Enum = Type;                                                                    \
        switch (any) { SIM_BRIDGE_DETAIL_EACH(SIM_BRIDGE_DETAIL_CASE, __VA_ARGS__) break; }   \
        return visit(#Type, #__VA_ARGS__ SIM_BRIDGE_DETAIL_EACH(SIM_BRIDGE_DETAIL_ENUMERATOR, \
                                                                __VA_ARGS__));                \
    }

// NOLINTEND(bugprone-macro-parentheses)

namespace sim_bridge::detail {

/// Visits each base class as one field, and then the type's own.
template <class... Bases, class Self, class Visit, class... Fields>
auto visit_derived(Self& self, Visit& visit, const char* type, const char* names,
                   Fields&... fields) {
    return visit(
        type, names,
        static_cast<std::conditional_t<std::is_const_v<Self>, const Bases, Bases>&>(self)...,
        fields...);
}

}  // namespace sim_bridge::detail
