-- These rows are tried before the stock ones, which still answer for everyone who is not armed.
local mooncam = require "mooncam"

return mooncam.chooser {
  help = "How armed NPCs react to a bump",
  params = {
    patience = { default = 1, min = 0, max = 10,
      help = "Number of heavy bumps that each guard lets pass before it follows the player" },
  },
  state = { offences = {} },

  rows = {
    {
      id = "armed_light",
      when = { tags = "armed", heavy = false },
      result = function(self, facts)
        return { npc_montage = "guard_halt", player_montage = "bump_light_" .. facts.side, sound = "light" }
      end,
    },
    {
      id = "armed_heavy",
      when = { tags = "armed", heavy = true },
      result = function(self, facts)
        local offences = self.state.offences
        offences[facts.npc] = (offences[facts.npc] or 0) + 1
        return {
          npc_montage = "guard_shove",
          player_montage = "bump_heavy_" .. facts.side,
          sound = "heavy",
          follow = offences[facts.npc] > self.params.patience,
        }
      end,
    },
  },
}
