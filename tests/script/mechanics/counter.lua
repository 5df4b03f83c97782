return {
  slots = { "ticks", "shared" },
  drive = function(body)
    body.slots.ticks = body.slots.ticks + 1
    body.slots.shared = body.slots.shared + 0.25
  end,
}
