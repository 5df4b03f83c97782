// A guest of the match that support/checks.js describes. Its lines go into `window.printed`.
import { connect } from "/tilewire.js";

const client = await connect({ name: "Browser" });
window.printed = "";

function say(line) {
  const whole = `${client.art.mapTitle}: ${line}\n`;
  if (!window.printed.includes(whole)) window.printed += whole;
}

requestAnimationFrame(function frame() {
  client.setInput({ move: { x: client.tick % 60 < 30 ? 1 : -1, y: 0 }, buttons: ["dash"] });
  client.update();
  if (client.stats.transport === "udp") say("on udp");
  if (client.ownBody?.velocity.x > 10) say("dashed");
  for (const body of client.bodies) {
    const player = client.player(body.player);
    if (player && body.velocity.x > 1) say(`${player.name} moves`);
  }
  for (const event of client.events) {
    if (event.type === "announcement") client.chat(event.text);
    if (event.type === "chatLine") say(`${event.name} says ${event.text}`);
    if (event.type === "contact") say(`${event.a.kind} touches ${event.b.kind}`);
  }
  if (client.active) requestAnimationFrame(frame);
});
