-- Where things are. Every path is absolute, since specs run commands from other folders.
local lfs = require "lfs"

local function new_scratch_folder()
  local path = os.tmpname()
  assert(os.remove(path))
  assert(lfs.mkdir(path))
  return path
end

local root = assert(lfs.currentdir())
local build = os.getenv "MOONCAM_BUILD" or root .. "/build"

return {
  root = root,
  build = build,
  command = os.getenv "MOONCAM_COMMAND" or build .. "/mooncam",
  scratch = os.getenv "MOONCAM_SCRATCH" or new_scratch_folder(),
}
