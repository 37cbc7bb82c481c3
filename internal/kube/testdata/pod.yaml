# A web service with a mesh sidecar, as an API server returns it. The memory benchmark
# gives each copy its own identity, and adds managedFields.
metadata:
  generation: 1
  creationTimestamp: "2026-01-02T10:00:00Z"
  annotations:
    checksum/config: 9f2c1a7be04d5583c6a1f0e29b7d44c8a35e6f1027bd9c84e5a3f6710c2d8b9e
    kubectl.kubernetes.io/default-container: app
    kubectl.kubernetes.io/restartedAt: "2026-01-02T09:59:12Z"
    prometheus.io/path: /stats/prometheus
    prometheus.io/port: "15020"
    prometheus.io/scrape: "true"
    sidecar.istio.io/status: '{"initContainers":["mesh-init"],"containers":["mesh-proxy"],"volumes":["workload-socket","credential-socket","workload-certs","mesh-envoy","mesh-data","mesh-podinfo","mesh-token","mesh-ca-cert"],"imagePullSecrets":null,"revision":"default"}'
  labels:
    app.kubernetes.io/component: backend
    app.kubernetes.io/managed-by: Helm
    app.kubernetes.io/part-of: storefront
    app.kubernetes.io/version: 4.18.2
    helm.sh/chart: web-service-2.7.0
    security.istio.io/tlsMode: istio
    service.istio.io/canonical-revision: 4.18.2
spec:
  restartPolicy: Always
  dnsPolicy: ClusterFirst
  schedulerName: default-scheduler
  serviceAccountName: web-service
  terminationGracePeriodSeconds: 30
  securityContext: {fsGroup: 1337, runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
  nodeSelector: {kubernetes.io/os: linux}
  tolerations:
    - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
    - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
    - {key: example.com/dedicated, operator: Equal, value: services, effect: NoSchedule}
  initContainers:
    - name: mesh-init
      image: &proxy registry.example.com/mesh/proxy:1.27.3
      args: [iptables, -p, "15001", -z, "15006", -u, "1337", -m, REDIRECT, -i, "*", -b, "*", -d, "15090,15021,15020"]
      resources: &small {requests: {cpu: 50m, memory: 128Mi}, limits: {cpu: "2", memory: 1Gi}}
      securityContext: &locked {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, runAsUser: 1337, capabilities: {drop: [ALL]}}
  containers:
    - name: app
      image: &app registry.example.com/storefront/web-service:4.18.2
      imagePullPolicy: IfNotPresent
      terminationMessagePath: /dev/termination-log
      ports: [{name: http, containerPort: 8080, protocol: TCP}, {name: metrics, containerPort: 9090, protocol: TCP}]
      resources: &large {requests: {cpu: 350m, memory: 1Gi, ephemeral-storage: 1Gi}, limits: {memory: 1Gi}}
      securityContext: *locked
      readinessProbe: &probe {httpGet: {path: /healthz/ready, port: 8080, scheme: HTTP}, periodSeconds: 10, timeoutSeconds: 1, failureThreshold: 3, successThreshold: 1}
      livenessProbe: *probe
      startupProbe: *probe
      lifecycle: {preStop: {exec: {command: [sleep, "5"]}}}
      env: &env
        - {name: POD_NAME, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.name}}}
        - {name: POD_NAMESPACE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}}
        - {name: HOST_IP, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: status.hostIP}}}
        - {name: DATABASE_PASSWORD, valueFrom: {secretKeyRef: {name: web-service-database, key: password}}}
        - {name: DATABASE_HOST, value: storefront-primary.databases.svc.cluster.local}
        - {name: KAFKA_BROKERS, value: "kafka-0.kafka.svc.cluster.local:9092,kafka-1.kafka.svc.cluster.local:9092"}
        - {name: JAVA_TOOL_OPTIONS, value: "-XX:MaxRAMPercentage=75 -XX:+ExitOnOutOfMemoryError -javaagent:/otel/agent.jar"}
        - {name: OTEL_EXPORTER_OTLP_ENDPOINT, value: "http://collector.monitoring.svc.cluster.local:4317"}
        - {name: OTEL_RESOURCE_ATTRIBUTES, value: "deployment.environment=production,service.version=4.18.2"}
        - {name: AWS_REGION, value: eu-west-1}
        - {name: AWS_ROLE_ARN, value: "arn:aws:iam::123456789012:role/storefront-web-service"}
        - {name: AWS_WEB_IDENTITY_TOKEN_FILE, value: /var/run/secrets/eks.amazonaws.com/serviceaccount/token}
        - {name: LOG_LEVEL, value: info}
        - {name: LOG_FORMAT, value: json}
      volumeMounts: &mounts
        - {name: config, mountPath: /etc/web-service, readOnly: true}
        - {name: tmp, mountPath: /tmp}
        - {name: mesh-data, mountPath: /var/lib/mesh/data}
        - {name: kube-api-access-x7k2p, mountPath: /var/run/secrets/kubernetes.io/serviceaccount, readOnly: true}
    - name: mesh-proxy
      image: *proxy
      args: [proxy, sidecar, --domain, $(POD_NAMESPACE).svc.cluster.local, --proxyLogLevel=warning]
      ports: [{name: http-envoy-prom, containerPort: 15090, protocol: TCP}]
      resources: *small
      securityContext: *locked
      readinessProbe: *probe
      env: *env
      volumeMounts: *mounts
  volumes:
    - {name: config, configMap: {name: web-service-config, defaultMode: 420}}
    - {name: tmp, emptyDir: {}}
    - {name: mesh-data, emptyDir: {}}
    - name: kube-api-access-x7k2p
      projected:
        defaultMode: 420
        sources:
          - serviceAccountToken: {expirationSeconds: 3607, path: token}
          - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
          - downwardAPI: {items: [{path: namespace, fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}}]}
status:
  phase: Running
  qosClass: Burstable
  hostIP: 10.0.12.34
  startTime: &started "2026-01-02T10:00:01Z"
  conditions:
    - {type: PodReadyToStartContainers, status: "True", lastTransitionTime: *started}
    - {type: Initialized, status: "True", lastTransitionTime: *started}
    - {type: Ready, status: "True", lastTransitionTime: *started}
    - {type: ContainersReady, status: "True", lastTransitionTime: *started}
    - {type: PodScheduled, status: "True", lastTransitionTime: *started}
  initContainerStatuses:
    - name: mesh-init
      image: *proxy
      imageID: &digest registry.example.com/mesh/proxy@sha256:4be1c07a92d35f6880e1b4a7c3d29f05617e8a4cb0d3952f7e6a1c8b40d9f273
      containerID: &id containerd://c81d4e2fa6b09375e1d8c4a27f5b60934d2e7a1c8f0b5963e4d7a2c1b8f05e69
      state: {terminated: {exitCode: 0, reason: Completed, startedAt: *started, finishedAt: *started, containerID: *id}}
  containerStatuses:
    - {name: app, image: *app, imageID: *digest, containerID: *id, ready: true, started: true, state: {running: {startedAt: *started}}, resources: *large, volumeMounts: *mounts}
    - {name: mesh-proxy, image: *proxy, imageID: *digest, containerID: *id, ready: true, started: true, state: {running: {startedAt: *started}}, resources: *small, volumeMounts: *mounts}
