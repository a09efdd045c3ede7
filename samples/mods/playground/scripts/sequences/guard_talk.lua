local mooncam = require "mooncam"

---@param time number
---@param speaker string
---@param duration number
---@param text string
local function line(time, speaker, duration, text)
  local listener = speaker == "guard" and "subject" or "guard"
  return { time, "speaks", speaker = speaker, listener = listener, duration = duration, text = text }
end

-- It holds the player and gives the lines. Its own shot is weak, so that the mod `conversation` can cover them.
return mooncam.sequence {
  help = "An exchange with the guard",
  holds_player = true,
  keeps_look = true,
  priority = 1,
  interrupted_by = { "died", "respawned" },
  shots = {
    {
      time = 16, mode = "two_shot", args = { target = "guard" },
      events = {
        { 0, "face", actor = "guard", target = "subject" },
        { 0, "face", actor = "subject", target = "guard" },
        line(0, "guard", 3, "Halt. What brings you to the hall?"),
        line(3, "subject", 3, "I am looking for the camera."),
        line(6, "guard", 4, "It has been behind you all along. Press F2, and see."),
        line(10, "subject", 3, "And if I save a script while we talk?"),
        line(13, "guard", 3, "Then we carry on in the new one. Pass."),
        { 16, "conversation_ended" },
        { 16, "resume", actor = "guard" },
      },
    },
  },
}
