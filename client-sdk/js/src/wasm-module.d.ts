// The loader that Emscripten makes. Each function is the one of the same name in tilewire.h or bridge.cpp.
// Every argument is a number or an address, and a 64-bit integer is a bigint.
declare module "#wasm-module" {
  export interface WasmModule {
    /** The module's memory. It is replaced when the memory grows. */
    HEAPU8: Uint8Array<ArrayBuffer>;
    _malloc(size: number): number;
    _free(address: number): void;

    _tw_create(): number;
    _tw_destroy(client: number): void;
    _tw_error(client: number): number;
    _tw_default_client_options(options: number, size: number): void;
    _tw_default_input(input: number, size: number): void;
    _tw_default_replay_options(options: number, size: number): void;

    _tw_connect(client: number, options: number): number;
    _tw_set_input(client: number, input: number): number;
    _tw_update(client: number): number;
    _tw_send(client: number, name: number, data: number, size: number): number;
    _tw_chat(client: number, text: number, toTeam: number): number;
    _tw_leave(client: number): number;
    _tw_get_connection(client: number, out: number): number;

    _tw_open_replay(client: number, options: number): number;
    _tw_replay_update(client: number, elapsed: number): number;
    _tw_replay_seek(client: number, position: number): number;
    _tw_get_playback(client: number, out: number): number;

    _tw_get_view(client: number, out: number): number;
    _tw_get_contacts(client: number, out: number): number;
    _tw_get_joints(client: number, out: number): number;

    _tw_get_level(client: number, out: number): number;
    _tw_level_team(client: number, name: number, out: number): number;
    _tw_level_button(client: number, name: number, out: number): number;
    _tw_level_cell_at(client: number, x: number, y: number, out: number): number;
    _tw_level_area_of(client: number, x: number, y: number, out: number): number;
    _tw_level_classes(client: number, x: number, y: number, out: number): number;
    _tw_level_has(client: number, x: number, y: number, tileClass: number, out: number): number;
    _tw_level_blocked(client: number, area: number, kind: number, team: number, out: number): number;

    _tw_get_art(client: number, out: number): number;
    _tw_art_look(client: number, look: number, out: number): number;
    _tw_art_swing(client: number, look: number, weapon: number, out: number): number;
    _tw_art_tile_surface(client: number, tileClass: number, out: number): number;
    _tw_art_scenery(client: number, out: number): number;
    _tw_art_frame(client: number, animation: number, out: number): number;
    _tw_art_cells_in(client: number, layer: number, area: number, out: number): number;
    _tw_art_tiles(client: number, layer: number, cells: number, out: number): number;
    _tw_art_tile_shape(client: number, layer: number, x: number, y: number, out: number): number;
    _tw_art_body_shape(client: number, key: bigint, out: number): number;
    _tw_art_body_parts(client: number, key: bigint, out: number): number;

    _bridge_last_link(): number;
    _bridge_next_command(): number;
    _bridge_deliver(link: number, type: number, bytes: number, size: number): void;
  }

  export default function createModule(options: { wasmBinary?: Uint8Array }): Promise<WasmModule>;
}
