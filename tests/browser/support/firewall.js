// Drops real packets, in the network that isolated.sh has made.
import { execFileSync } from "node:child_process";

import { host } from "./programs.js";

/** Drops this percentage of the packets to and from a port of `host`. Returns a function that ends it. */
export function dropPackets(t, protocols, port, percent = 100) {
  const chance = percent < 100 ? `numgen random mod 100 < ${percent}` : "";
  // An answer is matched by its port alone, since one from a container still has the container's address here.
  const rules = protocols.flatMap((protocol) => [
    `ip daddr ${host} ${protocol} dport ${port} ${chance} drop`,
    `${protocol} sport ${port} ${chance} drop`,
  ]);
  const chain = `chain arriving { type filter hook prerouting priority raw\n${rules.join("\n")}\n}`;
  execFileSync("nft", [`table ip loss { ${chain}\n}`]);
  const end = () => execFileSync("nft", ["flush table ip loss"]);
  t.after(end);
  return end;
}
