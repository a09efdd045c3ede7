-- How the player and the NPCs of the viewer's game move. A host's own character has no use for this file.
-- A speed in 1/s is that of an exponential approach: higher is quicker.
local mooncam = require "mooncam"

return mooncam.settings {
  help = "How the player and the NPCs move",
  params = {
    -- The player's body. The lengths of climbing, vaults, side probes and strides, further down, are for the stock
    -- body and scale with this one. So do the camera's pivot and chest, unless they are tuned.
    height = { default = 1.8, min = 0.3, max = 6, help = "Height of the player, unless its character gives one, m" },
    radius = { default = 0, min = 0, max = 1.5, help = "Radius of the player's capsule, m; 0 for 1/6 of its height" },
    crouched_height = {
      default = 0, min = 0, max = 6,
      help = "Height of the player's capsule in a crouch, m; 0 for 13/18 of its height",
    },

    -- Walking and jumping
    run_speed = { default = 3.6, min = 0, max = 20, help = "Speed with the stick fully pushed, m/s" },
    sprint_speed = { default = 6.5, min = 0, max = 40, help = "Speed while sprinting, m/s" },
    crouch_speed = { default = 1.8, min = 0, max = 10, help = "Speed while crouched, m/s" },
    acceleration = { default = 24, min = 1, max = 200, help = "Acceleration and braking on the ground, m/s/s" },
    air_acceleration = { default = 6, min = 0, max = 100, help = "Steering acceleration in the air, m/s/s" },
    turn_speed = { default = 12, min = 1, max = 60, help = "How quickly it turns to face its travel or aim, 1/s" },
    jump_height = { default = 1, min = 0, max = 10, help = "Height of a jump, m" },
    coyote_time = { default = 0.1, min = 0, max = 1, help = "How long after leaving an edge it can still jump, s" },
    gravity = { default = 16, min = 1, max = 60, help = "Downward acceleration, m/s/s" },
    righting_time = { default = 0.6, min = 0, max = 3,
      help = "Time for a quarter turn to a new way up, seconds. Larger is gentler, and leans more on a tight curve" },
    max_fall_speed = { default = 55, min = 1, max = 200, help = "Terminal speed of a fall, m/s" },
    step_height = { default = 0.35, min = 0, max = 0.6, help = "Highest step that it walks up, m" },
    walkable_slope = { default = 45, min = 0, max = 60, help = "Steepest slope that it stands on, degrees" },

    -- Climbing
    climb_speed = { default = 1, min = 0, max = 5, help = "Speed on a wall, m/s" },
    climb_acceleration = { default = 3, min = 0.1, max = 50, help = "Acceleration on a wall, m/s/s" },
    climb_braking = { default = 4, min = 0.1, max = 50, help = "Braking on a wall with the stick released, m/s/s" },
    climb_probe_radius = {
      default = 0.5, min = 0.1, max = 1, advanced = true,
      help = "Radius of the capsule that finds the wall, m",
    },
    climb_probe_half_height = {
      default = 0.72, min = 0.1, max = 1.5, advanced = true,
      help = "Half the height of the climb probe, caps included, m",
    },
    climb_probe_ahead = {
      default = 0.3, min = 0, max = 1, advanced = true,
      help = "How far ahead of the character the climb probe is, m",
    },
    climb_eye_reach = {
      default = 1, min = 0, max = 3, advanced = true,
      help = "Farthest that a wall may be from the eyes to start a climb, m",
    },
    climb_least_slope = { default = 60, min = 30, max = 89, help = "Shallowest slope that it climbs, degrees" },
    climb_face_speed = {
      default = 5, min = 0, max = 60, advanced = true,
      help = "How quickly it turns to face the wall, 1/s",
    },
    climb_snap_speed = {
      default = 20, min = 0, max = 100, advanced = true,
      help = "How quickly it closes the gap to the wall, 1/s",
    },
    climb_floor_reach = {
      default = 0.5, min = 0, max = 2, advanced = true,
      help = "How far below the climb probe a floor ends the climb, m",
    },
    climb_floor_speed = {
      default = 0.1, min = 0, max = 2, advanced = true,
      help = "Downward speed above which a floor ends the climb, m/s",
    },

    -- Mantles, vaults and hops
    mantle_height = {
      default = 1.5, min = 0.5, max = 2.5,
      help = "Highest ledge above the feet to mantle from a climb, m",
    },
    vault_height = { default = 1.3, min = 0, max = 2, help = "Highest wall that it vaults, m" },
    vault_depth = { default = 1.2, min = 0, max = 4, help = "Thickest wall that it vaults, roughly, m" },
    vault_reach = {
      default = 0.8, min = 0.1, max = 3,
      help = "Farthest wall that it vaults or mantles from the ground, m",
    },
    vault_drop = { default = 1, min = 0, max = 5, help = "How far below its start a vault may land, m" },
    vault_distance = {
      default = 1.4, min = 0.7, max = 4, advanced = true,
      help = "Length of a vault from where it meets a thin wall, m",
    },
    vault_run_out = {
      default = 0.5, min = 0, max = 2, advanced = true,
      help = "How far past the nearest free spot a vault lands, m",
    },
    hop_reach = {
      default = 1, min = 0.1, max = 3, advanced = true,
      help = "Farthest that the wall may be from where a hop ends, m",
    },

    -- Leaning away from what it brushes past
    side_probe_radius = {
      default = 0.25, min = 0, max = 1, advanced = true,
      help = "Radius of the sphere swept out on each side, m",
    },
    side_start_ahead = {
      default = 0.01, min = 0, max = 1, advanced = true,
      help = "How far ahead of the centre a side probe starts, m",
    },
    side_start_side = {
      default = 0.2, min = 0, max = 1, advanced = true,
      help = "How far to the side a side probe starts, m",
    },
    side_straight_ahead = {
      default = 0.56, min = 0, max = 3, advanced = true,
      help = "How far ahead a side probe ends with the stick straight, m",
    },
    side_straight_side = {
      default = 0.5, min = 0, max = 3, advanced = true,
      help = "How far to the side a side probe ends with the stick straight, m",
    },
    side_turned_ahead = {
      default = 0.01, min = 0, max = 3, advanced = true,
      help = "How far ahead a side probe ends with the stick full to that side, m",
    },
    side_turned_side = {
      default = 1.2, min = 0, max = 3, advanced = true,
      help = "How far out a side probe ends with the stick full to that side, m",
    },
    side_far_distance = {
      default = 1.2, min = 0, max = 3, advanced = true,
      help = "Distance to an obstacle at which the lean starts, m",
    },
    side_near_distance = {
      default = 0.4, min = 0, max = 3, advanced = true,
      help = "Distance to an obstacle at which the lean is full, m",
    },
    side_stick_speed = {
      default = 5, min = 0, max = 60, advanced = true,
      help = "How quickly the side probes follow the stick, 1/s",
    },
    side_release_speed = {
      default = 3, min = 0, max = 60, advanced = true,
      help = "How quickly the lean ends once past the obstacle, 1/s",
    },
    narrow_radius = { default = 0.2, min = 0.05, max = 0.3, help = "Radius of the capsule at a full lean, m" },
    lean_speed = { default = 10, min = 1, max = 60, help = "How quickly the pose follows the lean, 1/s" },

    -- NPCs
    npc_acceleration = { default = 8, min = 0.1, max = 100, help = "An NPC's acceleration and braking, m/s/s" },
    npc_turn_speed = { default = 6, min = 0, max = 60, help = "How quickly an NPC turns to face its goal, 1/s" },
    npc_push_speed = {
      default = 6, min = 0, max = 30, advanced = true,
      help = "Fastest that an overlap pushes an NPC away, m/s",
    },
    patrol_radius = { default = 0.4, min = 0.05, max = 5, help = "How near an NPC must come to a patrol point, m" },
    heavy_speed = { default = 2, min = 0, max = 20, help = "Player's speed above which a bump is heavy, m/s" },
    react_after = {
      default = 0.7, min = 0, max = 1,
      help = "Fraction of a reaction that plays before an NPC can react again",
    },
    follow_distance = { default = 2, min = 0.7, max = 10, help = "Distance that a following NPC keeps, m" },
    follow_speed = { default = 2.4, min = 0, max = 10, help = "Top speed of a following NPC, m/s" },
    follow_gain = {
      default = 1.5, min = 0, max = 10, advanced = true,
      help = "A follower's speed for each metre that it is behind, 1/s",
    },
    follow_slack = {
      default = 0.2, min = 0, max = 5, advanced = true,
      help = "How far behind a follower falls before it moves, m",
    },

    -- Strides. Match these to the mannequin's montages, so that its feet do not slide.
    walk_stride = {
      default = 1.4, min = 0.1, max = 10, advanced = true,
      help = "Distance covered by one loop of figure_walk, m",
    },
    run_stride = {
      default = 2.4, min = 0.1, max = 10, advanced = true,
      help = "Distance covered by one loop of figure_run, m",
    },
    sprint_stride = {
      default = 3.6, min = 0.1, max = 10, advanced = true,
      help = "Distance covered by one loop of figure_sprint, m",
    },
    sneak_stride = {
      default = 1.15, min = 0.1, max = 10, advanced = true,
      help = "Distance covered by one loop of figure_sneak, m",
    },
    climb_stride = {
      default = 1, min = 0.1, max = 10, advanced = true,
      help = "Distance covered by one loop of figure_climb, m",
    },
    shimmy_stride = {
      default = 0.68, min = 0.1, max = 10, advanced = true,
      help = "Distance covered by one loop of figure_shimmy, m",
    },
  },
}
