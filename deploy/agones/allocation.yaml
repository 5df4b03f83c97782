# Room for one match: on a server that has matches already if there is one, and otherwise on an idle one.
# A server that the Fleet has labelled as retiring gets no more matches.
# Create it, and read the address, the port and the annotation agones.dev/sdk-fingerprint from its status.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  selectors:
    - matchLabels: { agones.dev/fleet: tilewire }
      matchExpressions: [{ key: tilewire/retiring, operator: DoesNotExist }]
      gameServerState: Allocated
      counters:
        matches: { minAvailable: 1 }
    - matchLabels: { agones.dev/fleet: tilewire }
      matchExpressions: [{ key: tilewire/retiring, operator: DoesNotExist }]
      gameServerState: Ready
      counters:
        matches: { minAvailable: 1 }
  counters:
    matches: { action: Increment, amount: 1 }
