# Servers of one core and 16 matches each. docs/deploy.md has the secret to create first.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: tilewire
spec:
  # There is no `replicas`. The autoscaler sets it, and each `kubectl apply` would undo that.
  scheduling: Packed
  # Agones labels the allocated servers that a rolling update wants to remove. allocation.yaml passes over them,
  # and each shuts down after its last match. The server looks for this label, so keep its name.
  allocationOverflow:
    labels: { tilewire/retiring: "true" }
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: TCPUDP
      counters:
        matches: { count: 0, capacity: 16 }
      health: { initialDelaySeconds: 15, periodSeconds: 5, failureThreshold: 3 }
      eviction: { safe: OnUpgrade }
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "9777"
        spec:
          # More than TILEWIRE_DRAIN_SECONDS.
          terminationGracePeriodSeconds: 330
          securityContext:
            runAsNonRoot: true
            seccompProfile: { type: RuntimeDefault }
          containers:
            - name: tilewire
              image: tilewire:0.2.0  # Put your registry before it.
              env:
                - { name: TILEWIRE_AGONES, value: "true" }
                - { name: TILEWIRE_GAME, value: tanks }
                - { name: TILEWIRE_MAX_MATCHES, value: "16" }
                - { name: TILEWIRE_DRAIN_SECONDS, value: "300" }
                - { name: TILEWIRE_TOKEN_SECRET_FILE, value: /secrets/token-secret }
                - { name: TILEWIRE_ADMIN_TOKEN_FILE, value: /secrets/admin-token }
                # A postgres:// URL. Without it, each server keeps its data in memory.
                - name: TILEWIRE_STORE
                  valueFrom:
                    secretKeyRef: { name: tilewire, key: store, optional: true }
              resources:
                requests: { cpu: "1", memory: 256Mi }
                # A limit on the CPU would throttle it in mid-tick.
                limits: { memory: 512Mi }
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: secrets, mountPath: /secrets, readOnly: true }
          volumes:
            - name: secrets
              secret: { secretName: tilewire }
