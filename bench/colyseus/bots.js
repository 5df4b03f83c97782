// node bots.js PORT SECONDS: 64 wandering players for the room. Prints what one of them received per second.
import { Client } from "@colyseus/sdk";

const client = new Client(`ws://127.0.0.1:${process.argv[2]}`);
const seconds = Number(process.argv[3]);
let bytes = 0;
const inputs = [];
for (let i = 0; i < 64; ++i) {
  const room = await client.joinOrCreate("arena");
  room.connection.transport.ws.addEventListener("message", (event) => (bytes += event.data.byteLength));
  inputs.push(room.input());
}

function turn(input) {
  const angle = Math.random() * 2 * Math.PI;
  input.data.x = Math.round(127 * Math.cos(angle));
  input.data.y = Math.round(127 * Math.sin(angle));
}

inputs.forEach(turn);
bytes = 0;
const start = performance.now();
for (let tick = 1; tick <= seconds * 60; ++tick) {
  for (const input of inputs) {
    if (Math.random() < 1 / 30) turn(input);
    input.send();
  }
  await new Promise((wake) => setTimeout(wake, start + (tick * 1000) / 60 - performance.now()));
}
console.log(JSON.stringify({ down_bytes_per_second: (bytes / 64 / (performance.now() - start)) * 1000 }));
process.exit(0);
