// A client's WebSocket and data channel. The C++ code in browser_transport.cpp decides what they do. This
// file carries out its commands, and delivers what arrives.
import type { Runtime } from "./runtime.js";
import { decodeText, StructReader } from "./struct.js";
import type { WebSocketClass } from "./types.js";

// These two are the enums of browser_transport.hpp.
const commands = [
  "openSocket",
  "sendFrame",
  "sendReplaceableFrame",
  "openChannel",
  "sendDatagram",
  "close",
] as const;
const events = { socketOpened: 0, socketClosed: 1, frame: 2, text: 3, datagram: 4 } as const;

/**
 * While more bytes than this wait in the browser, a packet is skipped. Otherwise inputs would queue for
 * seconds after an outage. The next packet repeats what a skipped one held.
 */
const maxChannelBacklog = 300;
const maxSocketBacklog = 4096;
const socketIsOpen = 1;
const nothing = new Uint8Array();

const links = new Map<number, Link>();

export class Link {
  readonly #id: number;
  #socket: WebSocket | undefined;
  #peer: RTCPeerConnection | undefined;
  #channel: RTCDataChannel | undefined;

  /** Create it right after `tw_connect`. `onArrival` is called after something has been delivered. */
  constructor(
    private readonly runtime: Runtime,
    private readonly socketClass: WebSocketClass,
    private readonly onArrival: () => void,
  ) {
    this.#id = runtime.wasm._bridge_last_link();
    links.set(this.#id, this);
  }

  carryOut(command: (typeof commands)[number], content: Uint8Array<ArrayBuffer>): void {
    switch (command) {
      case "openSocket":
        this.#openSocket(decodeText(content));
        break;
      case "sendFrame":
      case "sendReplaceableFrame":
        if (this.#socket?.readyState !== socketIsOpen) break;
        // The content is in the module's memory, and the package `ws` does not copy what it sends.
        if (command === "sendFrame" || this.#socket.bufferedAmount <= maxSocketBacklog)
          this.#socket.send(content.slice());
        break;
      case "openChannel":
        // Play goes on over the WebSocket if this fails, and a new channel is tried later.
        this.#openChannel(decodeText(content)).catch(() => undefined);
        break;
      case "sendDatagram":
        if (this.#channel?.readyState === "open" && this.#channel.bufferedAmount <= maxChannelBacklog)
          this.#channel.send(content.slice());
        break;
      case "close":
        links.delete(this.#id);
        this.#closeSocket();
        this.#closeChannel();
    }
  }

  #deliver(event: number, bytes: Uint8Array = nothing): void {
    const { runtime } = this;
    runtime.withTemporaries(() => {
      runtime.wasm._bridge_deliver(this.#id, event, runtime.bytes(bytes), bytes.length);
    });
    this.onArrival();
  }

  #openSocket(url: string): void {
    this.#closeSocket();
    const socket = new this.socketClass(url) as WebSocket;
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onopen = (): void => {
      this.#deliver(events.socketOpened);
    };
    socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>): void => {
      if (typeof data === "string") this.#deliver(events.text);
      else this.#deliver(events.frame, new Uint8Array(data));
    };
    socket.onerror = socket.onclose = (): void => {
      this.#closeSocket();
      this.#deliver(events.socketClosed);
    };
  }

  #closeSocket(): void {
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = undefined;
    socket.onopen = socket.onmessage = socket.onclose = null;
    // The package `ws` throws an error that has no listener.
    socket.onerror = (): void => undefined;
    socket.close();
  }

  async #openChannel(answer: string): Promise<void> {
    this.#closeChannel();
    const peer = new RTCPeerConnection();
    this.#peer = peer;
    this.#channel = peer.createDataChannel("tilewire", {
      negotiated: true,
      id: 0,
      ordered: false,
      maxRetransmits: 0,
    });
    this.#channel.binaryType = "arraybuffer";
    this.#channel.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>): void => {
      if (typeof data !== "string") this.#deliver(events.datagram, new Uint8Array(data));
    };
    await peer.setLocalDescription();
    await peer.setRemoteDescription({ type: "answer", sdp: answer });
  }

  #closeChannel(): void {
    if (this.#channel) this.#channel.onmessage = null;
    this.#peer?.close();
    this.#peer = this.#channel = undefined;
  }
}

/** Call it after each call of the C API that may send or close something. */
export function carryOutCommands(runtime: Runtime): void {
  for (let address; (address = runtime.wasm._bridge_next_command()) !== 0;) {
    const from = new StructReader(runtime.view, address);
    links.get(from.uint32())?.carryOut(from.choice(commands), from.bytes());
  }
}
