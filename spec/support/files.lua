-- Temporary files and folders. All are removed when the run ends.
local lfs = require "lfs"
local paths = require "support.paths"

local files = {}
local folders_made = 0

function files.exists(path)
  return lfs.attributes(path, "mode") ~= nil
end

function files.make_folder(path)
  if path ~= "" and not files.exists(path) then
    files.make_folder(path:match "^(.*)/" or "")
    assert(lfs.mkdir(path))
  end
  return path
end

function files.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read "a"
end

-- Makes the folders on the way, and returns the path.
function files.write(path, text)
  files.make_folder(path:match "^(.*)/" or "")
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

-- The names in a folder, sorted; only those that match `pattern`, if one is given.
function files.list(folder, pattern)
  local names = {}
  for name in lfs.dir(folder) do
    if name ~= "." and name ~= ".." and name:find(pattern or "") then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

-- Removes a file, or a folder with all that it holds. Links are not followed.
function files.remove(path)
  if lfs.symlinkattributes(path, "mode") == "directory" then
    for _, name in ipairs(files.list(path)) do
      files.remove(path .. "/" .. name)
    end
  end
  assert(os.remove(path))
end

-- A new folder that holds `contents`, a table of texts by relative path.
function files.folder(contents)
  folders_made = folders_made + 1
  local folder = files.make_folder(("%s/%d"):format(paths.scratch, folders_made))
  for name, text in pairs(contents or {}) do
    files.write(folder .. "/" .. name, text)
  end
  return folder
end

-- A path with this name in a new folder. The file is made only if `text` is given.
function files.file(name, text)
  return files.folder { [name] = text } .. "/" .. name
end

return files
