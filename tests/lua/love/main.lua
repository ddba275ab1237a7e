-- Plays the LÖVE example through its events, and reads back the text and the pixels that it draws.
-- Run it from the repository's root. With a file name as its argument, it also saves a screenshot.
dofile("docs/examples/love/main.lua")

---@param message string
function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end
require("uikit").on_error(love.errorhandler)

local drawn = ""
for _, name in ipairs { "print", "printf" } do
    local draw = love.graphics[name]
    love.graphics[name] = function(text, ...)
        drawn = drawn .. text .. "|"
        draw(text, ...)
    end
end

---Sends an event, and waits for the frame that shows it.
---@param event string
---@param ... any
local function send(event, ...)
    love.event.push(event, ...)
    coroutine.yield()
end

---@param text string What the frame drew, with "|" after each piece.
local function see(text) assert(drawn:find(text, 1, true), ("%q is not in %q"):format(text, drawn)) end

---@return table image
local function screenshot()
    local taken
    love.graphics.captureScreenshot(function(image) taken = image end)
    coroutine.yield()
    return taken
end

---@param x integer
---@param y integer
---@return string
local function colour_at(x, y) return ("%.1f %.1f %.1f"):format(screenshot():getPixel(x, y)) end

local play = coroutine.wrap(function()
    see("120 gold|Home|new|Mail|3|News|new|Heroes|2|Quest|Home > ")
    see("1000000 items|Silver Épée 1|Mithril Shield 2|")
    assert(colour_at(208, 132) == "0.9 0.2 0.2", "Mail has a red badge")

    send("textinput", "mith epee 99")
    see("|726 items|Mithril Épée 1990|")
    send("mousepressed", 400, 64 + 28 * 2 + 5)
    assert(colour_at(700, 64 + 28 * 2 + 5) == "0.2 0.4 0.6", "the third row is selected")
    if arg[2] then
        local file = assert(io.open(arg[2], "wb"))
        file:write(screenshot():encode("png"):getString())
        file:close()
    end
    for _ = 1, #"mith epee 99" do
        love.event.push("keypressed", "backspace")
    end
    coroutine.yield()
    send("keypressed", "home")
    send("wheelmoved", 0, -1)
    see("1000000 items|Jade Ring 4|")
    send("keypressed", "end")
    see("|Silver Épée 1000000|")

    send("mousepressed", 50, 180)
    see("|Home|5|Mail|3|News|Heroes|2|")
    send("mousepressed", 50, 228)
    see("70 gold|Home|3|Mail|3|News|Heroes|Quest|")
    for _ = 1, 3 do
        send("mousepressed", 50, 132)
    end
    see("|Home|1|Mail|News|Heroes|Quest|1|Home > Quest = 1|")
    assert(colour_at(208, 132) == "0.2 0.2 0.2", "Mail has no badge")
    send("mousepressed", 50, 276)
    see("270 gold|Home|3|Mail|News|Heroes|3|Quest|")

    print("the game was played to its end")
    send("keypressed", "escape")
    error("Escape did not quit")
end)

local draw_game = love.draw
rawset(love, "draw", function()
    drawn = ""
    draw_game()
    play()
end)
