uikit_add_tests(inventory REAL_DATA SOAK SOURCES
    change_set_test.cpp
    inventory_test.cpp
    trade_test.cpp
)
