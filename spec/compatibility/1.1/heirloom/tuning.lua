return {
  post = {
    film = {
      value = 20,
      default = 24,
    },
  },
  ["settings/input"] = {
    zoom_speed = {
      value = 0,
      default = 16,
    },
    zoom_step = {
      value = 1.25,
      default = 1.12,
    },
  },
}
