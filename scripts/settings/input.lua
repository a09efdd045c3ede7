local mooncam = require "mooncam"

return mooncam.settings {
  help = "How the mouse, the look stick and the wheel move the camera, and the limits of pitch and zoom",
  params = {
    sensitivity = { default = 0.12, min = 0, max = 2, help = "Turn for each count of the mouse, degrees" },
    invert_x = { default = false, help = "The mouse and the stick turn the look left when moved right" },
    invert_y = { default = false, help = "The mouse and the stick turn the look down when moved up" },
    fov_scaling = { default = 1, min = 0, max = 1,
      help = "How much a view narrower than camera.fov slows the look. 1 keeps its speed on screen; 0 is off" },

    stick_yaw_speed = { default = 200, min = 0, max = 1000, help = "Yaw speed at full stick, degrees/s" },
    stick_pitch_speed = { default = 140, min = 0, max = 1000, help = "Pitch speed at full stick, degrees/s" },
    dead_zone = { default = 0.18, min = 0, max = 0.8,
      help = "Fraction of a stick's travel that does nothing. Larger hides more drift" },
    curve = { default = 2, min = 0.25, max = 5,
      help = "Exponent of the stick's response. 1 is linear; larger gives finer control near the centre" },
    acceleration = { default = 0, min = 0, max = 5,
      help = "Speed that a stick gains while held past 0.9, as a multiple of its own. 1 doubles it; 0 is off" },
    acceleration_time = { default = 0.6, min = 0, max = 5,
      help = "Time at the edge in which the stick gains all of that speed, s. Larger is gentler" },

    min_pitch = { default = -89, min = -89, max = 89, help = "Furthest that the look goes down, degrees" },
    max_pitch = { default = 89, min = -89, max = 89, help = "Furthest that the look goes up, degrees" },

    zoom_step = { default = 1.12, min = 1, max = 2,
      help = "Factor by which a notch of the wheel changes the camera's distance. 1 turns the wheel off" },
    min_zoom = { default = 0.4, min = 0.05, max = 1, help = "Nearest zoom, as a multiple of a mode's own distance" },
    max_zoom = { default = 2.5, min = 1, max = 20, help = "Furthest zoom, as a multiple of a mode's own distance" },
    zoom_speed = { default = 16, min = 0, max = 60,
      help = "How quickly the zoom catches up with the wheel, 1/s. Larger is quicker; 0 is no lag" },
  },
}
