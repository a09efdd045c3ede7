-- The game sends { type = "speaks", speaker = NAME }, with a `listener` and a `duration` if it knows them. The speaker
-- is by default "subject", and the listener the last other speaker, or the subject.
--
-- A pair's opening two-shot settles their side of the line. Later shots are over the listener's shoulder, and then
-- close-ups. The player is held until `conversation_ended`, a silence, death or the action `skip_sequence`, and play
-- resumes looking at whoever the subject last spoke with.
local best_shot = require "best_shot"
local cast = require "cast"
local mooncam = require "mooncam"

local PRIORITY = mooncam.priority.cinematic - 10 -- a sequence comes first
local OPPOSITE = { left = "right", right = "left" }
local SHORTEST_SHOT = 1 -- s of a line that must be left, to be worth a cut
local QUICK = 0.7 -- s, under which a line gets no shot of its own
local RESUME_PITCH = -10 -- degrees
local BLEND_BACK = { time = 0.8, ease = "in_out", exponent = 2 }
local BLEND_TURN, BLEND_DISTANCE = 100, 6 -- degrees and m, beyond which it cuts back to play

---An actor's id, or "subject".
---@param who mooncam.Subject|mooncam.Actor|nil
---@param frame mooncam.Frame
---@return integer|string|nil
local function id_of(who, frame)
  return who == frame.subject and "subject" or who and who.id
end

---@param a integer|string
---@param b integer|string|nil
local function pair(a, b)
  return ("%s to %s"):format(a, b)
end

---@param talk table
---@param speaker integer|string
---@param frame mooncam.Frame
local function usual_listener(talk, speaker, frame)
  local last = talk.speaker ~= speaker and talk.speaker or talk.listener
  if last ~= speaker and cast.find(last, frame) then
    return last
  end
  return speaker ~= "subject" and "subject" or id_of(cast.nearest(frame.subject), frame)
end

---The first shot of two speakers settles which side of their line the camera keeps to.
---@param talk table
---@param frame mooncam.Frame
local function note_side(talk, frame)
  local args = talk.shot and talk.shot.args or {}
  local target, other = cast.find(args.target, frame), cast.find(args.other, frame)
  if target and other and not talk.sides[pair(args.target, args.other)] then
    local side = cast.side(frame.view.eye, target.position, other.position)
    talk.sides[pair(args.target, args.other)], talk.sides[pair(args.other, args.target)] = side, OPPOSITE[side]
  end
end

---The mode to cut to, if it is time for a cut.
---@param talk table
---@param params table
---@param time number
---@return string?
local function next_mode(talk, params, time)
  local shot, left = talk.shot or { args = {}, start = -math.huge }, talk.line_ends - time
  local age, args = time - shot.start, shot.args
  if args.target == talk.speaker and args.other == talk.listener then
    return shot.mode == "two_shot" and age >= params.opening and left >= SHORTEST_SHOT and "over_shoulder" or nil
  elseif not talk.listener then
    return "close_up"
  elseif math.min(age, left) < QUICK then
    -- A quick exchange plays in one shot of both.
    local shows_both = shot.mode == "two_shot" and args.target == talk.listener and args.other == talk.speaker
    return not shows_both and "two_shot" or nil
  elseif not talk.sides[pair(talk.speaker, talk.listener)] then
    return "two_shot"
  end
  return params.close_after > 0 and talk.turns >= params.close_after and "close_up" or "over_shoulder"
end

---@param who mooncam.Subject|mooncam.Actor
---@param frame mooncam.Frame
local function is_on_screen(who, frame)
  local x, y, depth = mooncam.project(best_shot.figure(who, frame).head)
  return depth > 0 and math.abs(x) < 1.2 and math.abs(y) < 1.2
end

---The yaw for play to resume with: toward whoever the subject last spoke with, or else as it was.
---@param talk table
---@param frame mooncam.Frame
local function resume_yaw(talk, frame)
  local partner = mooncam.actor(talk.partner)
  return partner and (partner.position - frame.subject.position):angles() or frame.look.yaw
end

return mooncam.rule {
  help = "Films a conversation from the event `speaks`, until `conversation_ended` or a silence",
  params = {
    opening = { default = 2.5, min = 0.5, max = 20,
      help = "Longest that a two-shot is held on one speaker, s. Larger stays wide for longer" },
    close_after = { default = 5, min = 0, max = 50,
      help = "Shots of two speakers after which it goes to close-ups. Larger goes in later; 0 never does" },
    line_time = { default = 4, min = 0.5, max = 60, help = "Time that a line with no `duration` is taken to last, s" },
    silence = { default = 1.5, min = 0, max = 60,
      help = "Time after a line at which the conversation is over, s. Larger allows longer pauses" },
  },
  state = { talk = false, shots = 0 },
  when = { state = "talk" },

  on = {
    speaks = function(self, _, event, frame)
      local speaker = id_of(cast.named(event.speaker or "subject", "a `speaks` event's speaker", frame), frame)
      if not speaker then
        return
      end
      local talk = self.state.talk or { sides = {}, turns = 0 }
      local listener = id_of(cast.named(event.listener, "a `speaks` event's listener", frame), frame)
      listener = listener ~= speaker and listener or usual_listener(talk, speaker, frame)
      talk.speaker, talk.listener = speaker, listener
      talk.partner = speaker == "subject" and listener or listener == "subject" and speaker or talk.partner
      talk.line_ends = frame.time + (type(event.duration) == "number" and event.duration or self.params.line_time)
      talk.ends = talk.line_ends + self.params.silence
      self.state.talk = talk
    end,
    conversation_ended = function(self)
      if self.state.talk then
        self.state.talk.ends = -1
      end
    end,
  },

  update = function(self, director, frame)
    local state, talk = self.state, self.state.talk
    local speaker, yaw = cast.find(talk.speaker, frame), resume_yaw(talk, frame)
    if frame.time >= talk.ends or frame.facts.dead or frame.pressed.skip_sequence or not speaker then
      if talk.partner and talk.shot and frame.mode == talk.shot.mode and not frame.sequence then
        director:steer(yaw, RESUME_PITCH)
      end
      state.talk = false
      return
    end

    note_side(talk, frame)
    local mode = next_mode(talk, self.params, frame.time)
    if mode then
      local side = talk.sides[pair(talk.speaker, talk.listener)]
      local args = { target = talk.speaker, other = talk.listener, side = side }
      args.cut_from = is_on_screen(speaker, frame) and frame.view.eye or nil
      talk.shot = { mode = mode, args = args, start = frame.time }
      talk.turns, state.shots = mode == "two_shot" and 1 or talk.turns + 1, state.shots + 1
    end

    local view = frame.view
    local is_near = view.eye:distance(frame.subject.pivot) < BLEND_DISTANCE
    director:hold_player()
    director:request(talk.shot.mode, PRIORITY, {
      args = talk.shot.args,
      key = state.shots,
      blend_in = 0,
      blend_out = is_near and math.abs(mooncam.wrap(yaw - view.yaw)) < BLEND_TURN and BLEND_BACK or 0,
    })
  end,
}
