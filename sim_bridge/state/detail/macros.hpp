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
