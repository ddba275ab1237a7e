local checks = require "checks"
local uikit = require "uikit"
local test, is, fails = checks.test, checks.is, checks.fails

test("a dot follows the values that it reads, and runs only when they change", function()
    local dots, gold, runs = uikit.dots(), uikit.value(10), 0
    dots:add_collection("home")
    dots:add_module("buy", {
        parent = "home",
        count = function()
            runs = runs + 1
            return gold:get() >= 50
        end,
    })
    dots:flush()
    gold:set(10)
    dots:flush()
    is("0 1", dots:value("home"), runs)
    gold:set(60)
    gold:set(70)
    is("0", dots:value("home"))
    dots:flush()
    is("1 2", dots:value("home"), runs)
end)

test("a value holds anything, and tells its listeners of each change", function()
    local value, heard, bag = uikit.value(nil), {}, {}
    local listening = value:subscribe(
        function(now) heard[#heard + 1] = now == bag and "bag" or tostring(now) end
    )
    for _, now in ipairs { false, "a", "a", bag, bag } do
        value:set(now)
    end
    assert(value:get() == bag)
    listening:close()
    value:set(1)
    is("{nil false a bag bag}", heard)
end)

test("a listener hears of a change that its first call makes", function()
    local page, heard = uikit.value(0), {}
    page:subscribe(function(now)
        heard[#heard + 1] = now
        page:set(1)
    end):close()
    is("{0 1}", heard)
end)

test("plain data is marked, and the audit finds what was not", function()
    local dots, mail = uikit.dots(), { unread = 1 }
    dots:add_collection("home")
    dots:add_module("mail", { parent = "home", count = function() return mail.unread end })
    dots:add_module("lost", { count = function() return 1 end })
    dots:flush()
    dots:top("hoem")
    mail.unread = 4
    local faults = dots:audit()
    is("3 stale mail", #faults, faults[1].kind, faults[1].name)
    is('"mail" was not marked dirty: cached 1, actual 4', faults[1].text)
    is(
        "unknown_name hoem not_shown lost",
        faults[2].kind,
        faults[2].name,
        faults[3].kind,
        faults[3].name
    )
    dots:mark_dirty("mail")
    dots:flush()
    is("4", dots:value("home"))
end)

test("a count may be pushed before its module exists, and a reset forgets it", function()
    local dots = uikit.dots()
    dots:set("mail", 3)
    dots:add_module("mail")
    dots:flush()
    is("3", dots:value("mail"))
    dots:reset()
    dots:flush()
    is("0", dots:value("mail"))
end)

test("conditions and switches close nodes, and why names the cause", function()
    local dots, level = uikit.dots(), uikit.value(1, "level")
    dots:add_collection("home", { switch = 7 })
    dots:add_collection("shop", { parent = "home", when = function() return level:get() >= 5 end })
    dots:add_module("sale", { parent = "shop", count = function() return 2 end })
    dots:flush()
    is('{home > shop is closed: its condition is false, and reads "level"}', dots:why("home"))
    level:set(5)
    dots:flush()
    is("{home > shop > sale = 2} {}", dots:why("home"), dots:why("home", 0))
    dots:set_switch(7, false)
    dots:flush()
    is("{home is closed: switch 7 is off}", dots:why("home"))
end)

test("the highest kind shows, and a tap leads to it", function()
    local dots, heard = uikit.dots(), nil
    local badge = dots:subscribe("home", function(...) heard = { ... } end)
    is("{0}", heard)
    dots:add_collection("home")
    dots:add_module("b", { parent = "home", order = 2 })
    dots:add_module("a", { parent = "home", order = 1, tag = 11 })
    dots:add_module("upgrade", { parent = "home", kind = 50 })
    dots:add_module("gift", { parent = "home", kind = "reward", tag = 12 })
    is("0 nil nil", 0, select(2, dots:top("home")), dots:first_lit("home"))
    for _, step in ipairs {
        { "b", "4 plain b 0" },
        { "a", "8 plain a 11" },
        { "upgrade", "4 50 upgrade 0" },
        { "gift", "4 reward gift 12" },
    } do
        dots:set(step[1], 4)
        dots:flush()
        local count, kind = dots:top("home")
        is(step[2], count, kind, dots:first_lit("home"))
    end
    is("{4 reward 16}", heard)
    badge:close()
end)

test("a group names its nodes, and takes them with it", function()
    local dots, heroes = uikit.dots(), {}
    dots:add_collection("heroes")
    for i = 1, 3 do
        heroes[i] = dots:group("hero." .. i)
        local card = heroes[i]:add_collection("card", { parent = "heroes", combine = "any" })
        heroes[i]:add_module("skills", { parent = card, count = function() return 4 end })
    end
    dots:add_collection("team", { children = { "hero.1.card", "hero.2.card" } })
    dots:flush()
    is("3 2 4", dots:value("heroes"), dots:value("team"), dots:value("hero.1.card"))
    heroes[1]:close()
    heroes[3] = nil
    checks.collect()
    dots:flush()
    is("1 1 0", dots:value("heroes"), dots:value("team"), dots:value("hero.3.skills"))
end)

test("a budget spreads the recounts over frames", function()
    local dots = uikit.dots()
    for _, name in ipairs { "a", "b" } do
        dots:add_module(name, { count = function() return 1 end })
    end
    dots:flush(1)
    is("1 0", dots:value("a"), dots:value("b"))
end)

test("marks go dark when seen, return as they say, and are saved", function()
    ---@param version integer
    ---@return uikit.Dots
    local function start_game(version)
        local dots = uikit.dots()
        dots:add_collection("home")
        dots:add_mark("story", { parent = "home" })
        dots:add_mark(
            "patch",
            { parent = "home", version = version, count = function() return 10 end }
        )
        dots:add_mark(
            "daily",
            { parent = "home", returns_at = function(now) return now - now % 24 + 24 end }
        )
        dots:set_time(30)
        dots:flush()
        return dots
    end
    local dots = start_game(1)
    is("12", dots:value("home"))
    dots:mark_seen("home")
    dots:flush()
    is("0", dots:value("home"))

    local patched = start_game(2)
    is("true nil", patched:load_seen(dots:save_seen()))
    local loaded, cause = patched:load_seen(dots:save_seen():sub(1, -9))
    assert(not loaded and cause)
    patched:flush()
    is("{home > patch = 10}", patched:why("home"))
    patched:set_time(48)
    patched:forget("story")
    patched:flush()
    is("12", patched:value("home"))
end)

test("a reload replaces a script's nodes, and subscribers and others' links carry on", function()
    local dots, heard = uikit.dots(), {}
    ---@param modules table<string, integer>
    ---@return uikit.Group
    local function shop_script(modules)
        local shop = dots:group("shop")
        local tab = shop:add_collection("tab")
        for name, count in pairs(modules) do
            shop:add_module(name, { parent = tab, count = function() return count end })
        end
        return shop
    end
    local first = shop_script { sale = 1, dropped = 20 }
    dots:add_collection("home", { children = "shop.tab" })
    dots:add_module("event", { parent = "shop.tab", count = function() return 300 end })
    local badge = dots:subscribe("home", function(count) heard[#heard + 1] = count end)
    dots:flush()

    local second = shop_script { sale = 2 }
    dots:flush()
    fails("uikit.Group:add_module: the uikit.Group is closed", first.add_module, first, "late")
    first:close()
    dots:flush()
    is("{0 321 302}", heard)

    dots:add_module("event", { count = function() return 300 end }) -- which no longer asks for the link
    dots:flush()
    is("{0 321 302 2}", heard)
    second:close()
    badge:close()
end)

test("wrong wiring is an error that leaves the graph as it was", function()
    local dots = uikit.dots()
    dots:add_collection("home")
    dots:add_collection("bag", { parent = "home" })
    dots:add_module("new", { parent = "bag", count = function() return 1 end })
    fails(
        'uikit.Dots:add_module: there is no node named "hoem"',
        dots.add_module,
        dots,
        "new",
        { parent = "hoem" }
    )
    fails('the parent "new" is not a collection', dots.add_module, dots, "x", { parent = "new" })
    fails('"bag" cannot be inside itself', dots.add_collection, dots, "bag", { children = "bag" })
    fails(
        "this would make a cycle",
        dots.add_collection,
        dots,
        "loop",
        { parent = "bag", children = "home" }
    )
    fails(
        "give version or returns_at, not both",
        dots.add_mark,
        dots,
        "x",
        { version = 1, returns_at = print }
    )
    fails('"new" counts for itself', dots.set, dots, "new", 1)
    fails('"home" is a collection', dots.mark_dirty, dots, "home")
    fails('"new" is no script\'s mark', dots.forget, dots, "new")
    for _, call in ipairs { "mark_dirty", "mark_seen", "why" } do
        fails(call .. ': there is no node named "loop"', dots[call], dots, "loop")
    end
    dots:flush()
    is("{home > bag > new = 1}", dots:why("home"))
    dots:remove("bag")
    dots:flush()
    is("0 1", dots:value("home"), dots:value("new"))
end)
