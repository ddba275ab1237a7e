-- A badged menu, and a million items to search. docs/guide_lua.md says how to run it.
local uikit = require "uikit"
local utf8 = require "utf8"
local graphics = love.graphics

-- The player's data. A dot depends on the values that it reads, so nothing is marked by hand.
local gold = uikit.value(120, "gold")
local letters = uikit.value(3, "letters")
local levels = { Ada = uikit.value(1), Bran = uikit.value(2), Cyra = uikit.value(4) }

local dots = uikit.dots()
dots:add_collection("Home")
dots:add_module("Mail", { parent = "Home", count = function() return letters:get() end })
dots:add_mark("News", { parent = "Home", kind = "fresh", version = 1 })
dots:add_module("Quest", {
    parent = "Home",
    kind = "reward",
    when = function() return letters:get() == 0 end,
    count = function() return gold:get() < 100 end,
})
dots:add_collection("Heroes", { parent = "Home" })
for name, level in pairs(levels) do
    dots:add_module(name, {
        parent = "Heroes",
        order = name:byte(),
        count = function() return gold:get() >= 50 * level:get() end,
    })
end

local function train_a_hero()
    local level = levels[dots:first_lit("Heroes")]
    if not level then return end
    gold:set(gold:get() - 50 * level:get())
    level:set(level:get() + 1)
end

---@type { name: string, click: fun() }[]
local menu = {
    { name = "Home", click = function() dots:mark_seen("Home") end },
    { name = "Mail", click = function() letters:set(math.max(letters:get() - 1, 0)) end },
    { name = "News", click = function() dots:mark_seen("News") end },
    { name = "Heroes", click = train_a_hero },
    { name = "Quest", click = function() gold:set(gold:get() + 200 * dots:value("Quest")) end },
}

-- The items stay in a plain array. The view searches it, and the list lays out what is in sight.
local metals = { "Iron", "Silver", "Mithril", "Obsidian", "Jade", "Bronze", "Élan" }
local things = { "Sword", "Épée", "Shield", "Helm", "Ring", "Lantern", "Bow", "Axe", "Key" }
local items = {}
for i = 1, 1000000 do
    items[i] = ("%s %s %d"):format(metals[i % #metals + 1], things[i % #things + 1], i)
end
local view = uikit.view(items, { text = function(item) return item end })
local list = uikit.list { row_size = 28, selection = "single" }
list:show(view)

local query = ""
local area = { x = 240, y = 64, width = 540, height = 396 }
local button = { x = 20, y = 64, width = 200, height = 40, step = 48 }
local colours =
    { plain = { 0.9, 0.2, 0.2 }, fresh = { 0.15, 0.6, 0.3 }, reward = { 0.85, 0.55, 0 } }
local panel, selected, ink = { 0.17, 0.19, 0.24 }, { 0.2, 0.36, 0.62 }, { 1, 1, 1 }

---@param text string
---@param colour number[]
---@param x number
---@param y number
---@param width number
---@param height number
local function box(text, colour, x, y, width, height)
    graphics.setColor(colour)
    graphics.rectangle("fill", x, y, width, height, 6)
    graphics.setColor(ink)
    graphics.print(text, x + 8, math.floor(y + height / 2 - 8))
end

function love.load()
    graphics.setNewFont(14)
    graphics.setBackgroundColor(0.09, 0.1, 0.13)
    love.keyboard.setKeyRepeat(true)
    list:set_viewport(area.width, area.height)
end

---@param seconds number
function love.update(seconds)
    dots:flush()
    view:search(query)
    list:advance(seconds)
end

function love.draw()
    box(gold:get() .. " gold", panel, button.x, 16, button.width, 32)
    for i, entry in ipairs(menu) do
        local y = button.y + (i - 1) * button.step
        box(entry.name, panel, button.x, y, button.width, button.height)
        local count, kind = dots:top(entry.name)
        if kind then
            local label = kind == "fresh" and "new" or tostring(count)
            local width = graphics.getFont():getWidth(label) + 16
            box(label, colours[kind], button.x + button.width - width - 8, y + 9, width, 22)
        end
    end
    graphics.printf(table.concat(dots:why("Home"), "\n"), button.x, 320, button.width)

    box("Search: " .. query .. "_", panel, area.x, 16, area.width, 32)
    graphics.printf(view:count() .. " items", area.x, 24, area.width - 8, "right")
    graphics.setScissor(area.x, area.y, area.width, area.height)
    for _, place in ipairs(list:placements()) do
        local colour = list:is_selected(place.row) and selected or panel
        box(view:item(place.row), colour, area.x, area.y + place.y, place.width, place.height - 2)
    end
    graphics.setScissor()
end

---@param x number
---@param y number
function love.mousepressed(x, y)
    local entry = menu[math.floor((y - button.y) / button.step) + 1]
    local row = list:row_at(x - area.x, y - area.y)
    if entry and x >= button.x and x < button.x + button.width then entry.click() end
    if row then list:pick(row) end
end

---@param _ number
---@param turns number
function love.wheelmoved(_, turns) list:scroll_by(-84 * turns) end

---@param text string
function love.textinput(text) query = query .. text end

local moves = { up = "up", down = "down", home = "home", ["end"] = "end" }
moves.pageup, moves.pagedown = "page_up", "page_down"

---@param key string
function love.keypressed(key)
    if moves[key] then list:navigate(moves[key]) end
    if key == "backspace" and query ~= "" then query = query:sub(1, utf8.offset(query, -1) - 1) end
    if key == "escape" then love.event.quit() end
end
