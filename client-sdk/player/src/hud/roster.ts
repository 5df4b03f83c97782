// The list of players and their scores by team, and the leaderboards.
import type { Leaderboard, Level, MatchView, Player } from "@tilewire/client";

import { botMark, find, make, makeName, setShown } from "../dom.js";
import { paintForTeam, teamMark } from "../team-marks.js";
import { heading, preciseClock, value } from "../words.js";

const maxBoardRows = 10;

function makeRow(className: string, name: Node[], score: string): HTMLElement {
  const header = make("th", "", make("div", "", ...name));
  header.scope = "row";
  return make("tr", className, header, make("td", "name", score));
}

function makeTable(className: string, title: Node[], rows: HTMLElement[]): HTMLElement {
  return make("table", className, make("caption", "", make("div", "", ...title)), make("tbody", "", ...rows));
}

function makeTeamTables(level: Level, players: readonly Player[], ownPlayerId: number): HTMLElement[] {
  // A mode may move a player to one of its own teams, which is then listed too.
  return [...level.teams, 0].flatMap((team) => {
    const members = players.filter((player) => player.team === team).sort((a, b) => b.score - a.score);
    if (members.length === 0 && level.teams.length > 0 && !level.playerTeams.includes(team)) return [];
    const rows = members.map(({ id, name, score, bot }) =>
      makeRow(id === ownPlayerId ? "own" : "", [makeName(name), ...botMark(bot)], String(score)),
    );
    const table = makeTable("", [...teamMark(team), makeName(heading(level.name(team)) || "Players")], rows);
    paintForTeam(table, team, level.name(team));
    return [table];
  });
}

function makeBoardTable({ name, title, time, entries }: Leaderboard): HTMLElement {
  const rows = entries.slice(0, maxBoardRows).map((entry, index) => {
    const rank = make("span", "rank", String(index + 1));
    return makeRow("", [rank, makeName(entry.name)], time ? preciseClock(entry.score) : value(entry.score));
  });
  if (rows.length === 0) rows.push(make("tr", "", make("td", "quiet", "Nobody is on it yet")));
  return makeTable("leaderboard", [makeName(title || heading(name))], rows);
}

export class Roster {
  readonly #panel = find("roster", HTMLElement);
  #listed = "";
  #boards: readonly Leaderboard[] = [];

  constructor(private readonly view: MatchView) {}

  update(shown: boolean, ownPlayerId: number): void {
    const { level, art, players, leaderboards } = this.view;
    setShown(this.#panel, shown);
    if (!shown || (this.#listed === JSON.stringify(players) && this.#boards === leaderboards)) return;
    this.#listed = JSON.stringify(players);
    this.#boards = leaderboards;
    this.#panel.replaceChildren(
      ...(art.mapTitle ? [make("h3", "name", "Map: ", makeName(heading(art.mapTitle)))] : []),
      ...makeTeamTables(level, players, ownPlayerId),
      ...leaderboards.map(makeBoardTable),
    );
  }
}
