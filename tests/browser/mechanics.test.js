// Joints, parts, lines, swings and surfaces, through the JavaScript API.
import assert from "node:assert/strict";
import { test } from "node:test";

import { connect } from "@tilewire/client";
import { WebSocket } from "ws";

import { eventually, serve, workshop } from "./support/programs.js";

async function join(t) {
  const server = await serve(t, workshop);
  const client = await connect({ address: server.address, WebSocket });
  t.after(() => client.close());
  const body = (kind) => client.bodies.find((each) => each.kind === kind);
  await eventually("the match has begun", () => {
    client.update();
    return client.ownBody && client.contacts.length > 0 && body("walkway");
  });
  return { client, art: client.art, body };
}

function rounded({ x, y }) {
  return [x, y].map((each) => Math.round(each * 10) / 10);
}

test("joints have their types, bodies and ends, and a body has its line", async (t) => {
  const { client, body } = await join(t);
  assert.deepEqual(
    client.joints.map((joint) => [
      joint.type,
      joint.body,
      joint.to,
      rounded(joint.at),
      rounded(joint.anchor),
    ]),
    [
      ["rope", body("ball").id, 0, [8, 4], [8, 1]],
      ["weld", body("label").id, body("ball").id, [8.5, 4], [8.5, 4]],
      ["spring", body("weight").id, 0, [11, 4], [11, 1]],
      ["hinge", body("gate").id, 0, [14, 2], [14, 2]],
      ["slider", body("lift").id, 0, [17, 3], [17, 3]],
    ],
  );
  assert.equal(new Set(client.joints.map(({ id }) => id)).size, 5);
  assert.deepEqual([body("lamp").line, body("ball").line], [{ x: 5, y: 1 }, null]);
});

test("parts turn with their body, and a contact names the one that is touched", async (t) => {
  const { client, art, body } = await join(t);
  const [weakspot, shield] = art.parts(body("boss"));
  assert.deepEqual(
    [weakspot.name, weakspot.sensor, shield.name, shield.sensor],
    ["weakspot", true, "shield", false],
  );
  assert.deepEqual(rounded(weakspot.shape[0].points[0]), [14, 6.7]);
  assert.deepEqual(art.parts(body("ball")), []);
  const [{ a, b }] = client.contacts;
  assert.deepEqual([a.kind, a.part, b.kind, b.part], ["boss", "weakspot", "moth", ""]);
});

test("the art has surfaces and swings, and says what up and down do", async (t) => {
  const { client, art, body } = await join(t);
  const plain = { speed: 1, grip: 1, push: { x: 0, y: 0 }, climb: false };
  assert.deepEqual(
    ["wall", "ice", "mud", "ladder"].map((name) => art.tileSurface(name)),
    [plain, { ...plain, grip: 0.125 }, { ...plain, speed: 0.5 }, { ...plain, climb: true }],
  );
  assert.throws(() => art.tileSurface("lava"), /lava/);
  assert.deepEqual(art.surface(body("walkway")), { ...plain, push: { x: 2, y: 0 } });
  assert.deepEqual(
    [0, 1, 2].map((weapon) => art.swing(client.ownBody, weapon)),
    [{ arc: 100, reach: 2 }, null, null],
  );
  assert.deepEqual(
    [art.hasLadders, art.dropsThrough(client.ownBody), art.dropsThrough(body("boss"))],
    [true, true, false],
  );
});
