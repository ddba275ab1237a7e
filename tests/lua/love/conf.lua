dofile("docs/examples/love/conf.lua")
