// Joins a match and wanders, for the tests and the benchmarks. They call `join`, and read what it has counted.
import { connect } from "/tilewire.js";

window.connect = connect;

window.join = async (options) => {
  const client = await connect(options);
  const seen = { events: {}, states: {}, travelled: 0, frames: 0, others: 0 };
  let last = null;
  requestAnimationFrame(function frame() {
    const angle = Math.floor(client.tick / 40) * 2.4;
    const buttons = client.tick % 50 < 5 ? client.level.buttons : [];
    client.setInput({ move: { x: Math.cos(angle), y: Math.sin(angle) }, buttons });
    client.update();

    seen.frames++;
    seen.states[client.state] = true;
    for (const { type } of client.events) seen.events[type] = (seen.events[type] ?? 0) + 1;
    seen.others = Math.max(seen.others, client.bodies.filter((body) => body.player && !body.own).length);
    const position = client.ownBody?.serverPosition;
    if (position && last) seen.travelled += Math.min(1, Math.hypot(position.x - last.x, position.y - last.y));
    last = position;
    if (client.active) requestAnimationFrame(frame);
  });
  Object.assign(window, { client, seen });
};
