local mooncam = require "mooncam"

return mooncam.rule {
  on = {
    curtain_up = function(_, director)
      director:play "tour"
    end,
  },
}
