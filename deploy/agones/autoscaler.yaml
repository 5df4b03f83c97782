# Keeps room for 16 more matches.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: tilewire
spec:
  fleetName: tilewire
  policy:
    type: Counter
    counter:
      key: matches
      bufferSize: 16
      minCapacity: 32
      maxCapacity: 1600
