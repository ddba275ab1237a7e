---@param config table
function love.conf(config)
    config.window.title = "uikit in LÖVE"
    config.window.width, config.window.height = 800, 480
    config.modules.audio, config.modules.sound = false, false
end
