// node server.js PORT WORLD.json: the arena as a Colyseus room, written as the Colyseus docs recommend. It
// has the same outlines and the same Box2D step as the other servers, and sends only two 16-bit numbers a
// player.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const require = createRequire(import.meta.url);
const engine = "box2d-wasm/dist/umd/Box2D.simd";
const box2d = await require(`${engine}.js`)({ wasmBinary: readFileSync(require.resolve(`${engine}.wasm`)) });
const arena = JSON.parse(readFileSync(process.argv[3], "utf8"));

const Heading = schema({ x: t.int8(), y: t.int8() }, "Heading");
const Runner = schema({ x: t.int16(), y: t.int16() }, "Runner");
const State = schema({ runners: t.map(Runner) }, "State");

class Arena extends Room {
  state = new State();
  inputs = this.defineInput(Heading);
  patchRate = 1000 / 30;
  maxClients = 64;
  world = new box2d.b2World(new box2d.b2Vec2(0, 0));
  velocity = new box2d.b2Vec2(0, 0);
  players = [];

  onCreate() {
    const ground = this.world.CreateBody(new box2d.b2BodyDef());
    for (const corners of arena.edges) {
      const edge = new box2d.b2EdgeShape();
      edge.SetOneSided(...corners.map(([x, y]) => new box2d.b2Vec2(x, y)));
      ground.CreateFixture(edge, 0);
    }
    this.setFixedTimestep(() => this.tick(), 60);
  }

  onJoin(client) {
    const definition = new box2d.b2BodyDef();
    definition.type = box2d.b2_dynamicBody;
    definition.fixedRotation = true;
    definition.position = new box2d.b2Vec2(...arena.spawns[this.players.length]);
    const body = this.world.CreateBody(definition);
    const box = new box2d.b2PolygonShape();
    box.SetAsBox(0.43, 0.43);
    body.CreateFixture(box, 1).SetFriction(0);
    const runner = new Runner();
    this.state.runners.set(client.sessionId, runner);
    this.players.push({ id: client.sessionId, body, runner, x: 0, y: 0 });
  }

  onLeave(client) {
    this.players = this.players.filter((player) => player.id !== client.sessionId);
  }

  tick() {
    for (const player of this.players) {
      const input = this.inputs.get(player.id).next();
      if (input) [player.x, player.y] = [input.x, input.y];
      this.velocity.Set((player.x * 6) / 127, (player.y * 6) / 127);
      player.body.SetLinearVelocity(this.velocity);
    }
    this.world.Step(1 / 60, 8, 3);
    for (const { body, runner } of this.players) {
      const position = body.GetPosition();
      runner.x = Math.round(position.x * 256);
      runner.y = Math.round(position.y * 256);
    }
  }
}

const server = new Server({ transport: new WebSocketTransport(), greet: false });
server.define("arena", Arena);
await server.listen(Number(process.argv[2]), "127.0.0.1");
console.log(JSON.stringify({ event: "listening" }));
