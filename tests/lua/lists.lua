local checks = require "checks"
local uikit = require "uikit"
local test, is, fails = checks.test, checks.is, checks.fails

---A list of rows of 20 pixels, with room for five.
---@param options uikit.ListOptions
---@return uikit.List
local function list_of(options)
    local list = uikit.list(options)
    list:set_viewport(100, 100)
    return list
end

---@param view uikit.View
---@return string[]
local function names(view)
    local shown = {}
    for row = 1, view:count() do
        shown[row] = view:item(row).name
    end
    return shown
end

test("rows count from 1, and no row is nil", function()
    local list = list_of { count = 50 }
    local first = list:placements()[1]
    is(
        "1 0 0 100 20 false resting 1",
        first.row,
        first.x,
        first.y,
        first.width,
        first.height,
        first.sticky,
        first.phase,
        first.progress
    )
    is("1 5", list:visible())
    is(
        "1 nil nil true 1000",
        list:row_at(5, 5),
        list:row_at(5, 500),
        list:focus(),
        list:at_start(),
        list:content_size()
    )
    list:scroll_to(50, "end")
    is("true 1 46 50", list:at_end(), list:fraction(), list:visible())
    list:scroll_to_fraction(0)
    list:step(2)
    list:scroll_by(10)
    is("3 8", list:visible())
    is("1 0", list_of({}):visible())
    fails("argument 1 must be a whole number from 1 to 2^53, not 0", list.scroll_to, list, 0)
end)

test("2^53 rows are exact, and more are refused", function()
    local most = 2 ^ 53
    local list = list_of { count = most }
    list:scroll_to(most - 1, "end")
    is("9007199254740987 9007199254740991", list:visible())
    fails("uikit.List:insert: a list holds at most 2^53 rows", list.insert, list, 1)
    fails("a whole number from 0 to 2^53", list.set_count, list, most + 2)
    fails("in count, expected a whole number from 0 to 2^53", uikit.list, { count = 1e18 })
end)

test("the place and the selection stay with their items as rows change", function()
    local list, changes = list_of { count = 100, selection = "multiple" }, 0
    local listening = list:subscribe("selection", function() changes = changes + 1 end)
    list:scroll_to(50)
    list:pick(50)
    list:pick(52, "toggle")
    list:insert(1, 10)
    list:remove(1)
    list:move(1, 109)
    list:advance(0)
    is(
        "58 60 nil 2 60 1",
        list:selected(),
        list:selected(59),
        list:selected(61),
        list:selected_count(),
        list:focus(),
        changes
    )
    is("true false 58 62", list:is_selected(58), list:is_selected(59), list:visible())
    is("true 61", list:navigate("down"), list:selected())
    list:set_count(80)
    list:select_all()
    is("80", list:selected_count())
    list:clear_selection()
    is("nil", list:selected())
    fails("the list has only 80 rows", list.remove, list, 80, 2)
    listening:close()
end)

test("grids, measured rows and sticky headers lay out", function()
    local cell = list_of({ count = 9, columns = 2, spacing = 10 }):placements()[4]
    is("55 30 45", cell.x, cell.y, cell.width)

    local chat = list_of { count = 9, measured = true }
    chat:measure(1, 70)
    is("70", chat:placements()[2].y)

    local sections = list_of { count = 90 }
    sections:set_row_size(25)
    sections:set_headers { 41, 1 }
    sections:scroll_to(60)
    local top = table.remove(sections:placements())
    is("41 true 25", top.row, top.sticky, top.height)
end)

test("a row that leaves is known by its key", function()
    local list = list_of { count = 3, motion_seconds = 1 }
    list:advance(0)
    local key = assert(list:placements()[2].key)
    list:remove(2)
    list:advance(0.25)
    local leaving = list:placements()[1]
    is("nil leaving 0.25 true", leaving.row, leaving.phase, leaving.progress, leaving.key == key)
end)

test("a list tells of its edges, of a pull and of a dragged row", function()
    local list, heard, listening =
        list_of { count = 50, pull_to_refresh = 10, overscroll = true }, {}, {}
    for i, event in ipairs { "near_edge", "pulled_to_refresh", "row_dragged", "row_dropped" } do
        listening[i] = list:subscribe(event, function(...)
            heard[#heard + 1] = { event, ... }
            if event == "row_dragged" then list:move(...) end
        end)
    end
    list:advance(0)
    assert(list:grab(1, 5, 10))
    list:carry(5, 55)
    list:put_back()
    assert(list:grab(2, 5, 30))
    list:drop()
    is("{{near_edge start} {row_dragged 1 3} {row_dragged 3 1} {row_dropped 2 2}}", heard)
    list:drag(-200)
    list:advance(0.1)
    list:release()
    list:set_refreshing(false)
    is("{pulled_to_refresh}", heard[#heard])
end)

test("a recycler binds only what comes into view, and a ticket expires with its binding", function()
    local list, widgets, binds, tickets = list_of { count = 1e6, measured = true }, {}, 0, {}
    local cells = list:recycler {
        type_of = function(row) return row % 2 end,
        create = function(cell, type) widgets[cell] = { type = type } end,
        bind = function(cell, row, ticket)
            assert(widgets[cell].type == row % 2)
            binds, widgets[cell].row, tickets[row] = binds + 1, row, ticket
        end,
        measure = function() return 20 end,
        place = function(cell, place) widgets[cell].y = place.y end,
        hide = function(cell) widgets[cell].y = nil end,
    }
    cells:update()
    is(
        "5 5 2 20 2 2",
        #widgets,
        binds,
        widgets[2].row,
        widgets[2].y,
        cells:row_of(2),
        cells:cell_of(tickets[2])
    )
    list:scroll_by(40)
    list:refresh(3)
    cells:update()
    is("5 8 nil", #widgets, binds, cells:cell_of(tickets[2]))
    list:close()
    cells:update()
    is("nil nil", widgets[1].y, cells:row_of(1))
end)

test("a view sorts, filters and searches a table", function()
    local items = {
        { name = "Sword 10", level = 1 },
        { name = "sword 2", level = 1 },
        { name = "Épée", level = -2.5 },
        { name = "铁矿", level = 3, pinyin = "tiekuang tk" },
        { name = "Axe" },
    }
    local view = uikit.view(items, {
        sort = function(item) return item.level, item.name end,
        text = function(item) return item.name end,
        keywords = function(item) return item.pinyin end,
    })
    is("{Épée sword 2 Sword 10 铁矿 Axe}", names(view))
    is("3 1 nil", select(2, view:item(1)), view:row_of(3), view:item(6))
    view:search("EPEE")
    is("{Épée} nil", names(view), view:row_of(1))
    view:search("tk")
    is("{铁矿}", names(view))
    view:search("")

    local least = 1
    view:filter_by(function(item) return item.level and item.level >= least end)
    view:sort_by(function(_, position) return position end, true)
    is("{铁矿 sword 2 Sword 10}", names(view))
    least = 2
    view:refilter()
    is("{铁矿}", names(view))
    view:filter_by(nil)
    view:sort_by(nil)
    is("{Sword 10 sword 2 Épée 铁矿 Axe}", names(view))
end)

test("a list follows its view, which it keeps alive, and the selection follows keys", function()
    local items = { { name = "b" }, { name = "d" } }
    local list = list_of { selection = "single" }
    local weak = setmetatable({}, { __mode = "v" })
    ---@param item { name: string }
    local function name(item) return item.name end
    weak.view = uikit.view(items, { sort = name, key = name })
    list:show(weak.view)
    checks.collect()
    local view = weak.view
    list:pick(2)
    table.insert(items, 1, { name = "a" })
    view:inserted(1)
    items[2].name = "c"
    view:changed(2)
    is("{a c d} 3 3", names(view), list:count(), list:selected())
    table.remove(items, 1)
    view:removed(1)
    view:reset { { name = "e" }, { name = "d" } }
    is("{d e} 1", names(view), list:selected())

    fails("the rows come from a view", list.insert, list, 1)
    fails("uikit.View:changed: position 3 is beyond the 2 items", view.changed, view, 3)
    fails("the table has no item 3", view.inserted, view, 3)
    fails("give the view a text function", view.search, view, "a")
    view:close()
    is("0", list:count())
end)

test("rows that go in the frame that sets the headers leave no motion behind", function()
    local items, list = { 1, 2, 3 }, list_of { motion_seconds = 1 }
    local view = uikit.view(items)
    list:show(view)
    list:placements()
    items[4] = 4
    view:inserted(4)
    list:placements()
    list:set_headers { 1 }
    view:reset {}
    list:advance(0.1)
    is("0", #list:placements())
end)
