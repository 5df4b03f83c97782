# Room for one match: on a server that has matches already if there is one, and otherwise on an idle one.
# Create it, and read the address, the port and the annotation agones.dev/sdk-fingerprint from its status.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    - matchLabels: { agones.dev/fleet: tilewire }
      gameServerState: Allocated
      counters:
        matches: { minAvailable: 1 }
    - matchLabels: { agones.dev/fleet: tilewire }
      gameServerState: Ready
      counters:
        matches: { minAvailable: 1 }
  counters:
    matches: { action: Increment, amount: 1 }
