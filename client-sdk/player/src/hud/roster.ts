// The list of players and their scores, by team.
import type { MatchView, Player } from "@tilewire/client";

import { find, make, makeName, setShown } from "../dom.js";
import { paintForTeam, teamMark } from "../team-marks.js";
import { heading } from "../words.js";

function makeRow({ id, name, score }: Player, ownPlayerId: number): HTMLElement {
  const header = make("th", "name", make("bdi", "", name));
  header.scope = "row";
  return make("tr", id === ownPlayerId ? "own" : "", header, make("td", "", String(score)));
}

export class Roster {
  readonly #panel = find("roster", HTMLElement);
  #listed = "";

  constructor(private readonly view: MatchView) {}

  update(shown: boolean, ownPlayerId: number): void {
    const { level, players } = this.view;
    setShown(this.#panel, shown);
    if (!shown || this.#listed === JSON.stringify(players)) return;
    this.#listed = JSON.stringify(players);

    const tables = [...level.teams, 0].flatMap((team) => {
      const members = players.filter((player) => player.team === team).sort((a, b) => b.score - a.score);
      if (team === 0 && members.length === 0 && level.teams.length > 0) return [];
      const title = make("div", "", ...teamMark(team), makeName(heading(level.name(team)) || "Players"));
      const rows = members.map((player) => makeRow(player, ownPlayerId));
      const table = make("table", "", make("caption", "", title), make("tbody", "", ...rows));
      paintForTeam(table, team, level.name(team));
      return [table];
    });
    this.#panel.replaceChildren(...tables);
  }
}
