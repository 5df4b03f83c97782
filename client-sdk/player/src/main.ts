// The web player: the page at a server's address, which plays any Tilewire game. docs/player.md describes it.
import { App } from "./app.js";
import { Stage } from "./scene/stage.js";
import { startAudioAtFirstGesture } from "./sounds.js";

// The renderer starts while the player is in the menu, or joins.
const stage = Stage.create().catch((cause: unknown) => {
  throw new Error("it needs WebGL, which this browser does not have or has turned off", { cause });
});
// A failure is shown when a match needs the renderer.
stage.catch(() => undefined);

const app = new App(stage);
Object.assign(window, { tilewire: app.shown });
startAudioAtFirstGesture();
app.start();
