uikit_add_tests(inventory REAL_DATA SOAK SOURCES
    bag_view_test.cpp
    change_set_test.cpp
    inventory_test.cpp
    item_tables_test.cpp
    lifetime_test.cpp
    model_test.cpp
    new_item_dots_test.cpp
    properties_test.cpp
    saved_bags_test.cpp
    server_bag_test.cpp
    tracked_reads_test.cpp
    trade_test.cpp
)
