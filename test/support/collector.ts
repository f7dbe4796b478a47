// An OTLP receiver on loopback: traces over gRPC, metrics over HTTP, both in protobuf.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import protobuf from 'protobufjs';

/** The fields of OTLP that the tests read. */
const { root } = protobuf.parse(`syntax = "proto3";
  message Value { string text = 1; }
  message Attribute { string key = 1; Value value = 2; }
  message Resource { repeated Attribute attributes = 1; }

  message Span { bytes traceId = 1; bytes spanId = 2; bytes parentId = 4; string name = 5; repeated Attribute attributes = 9; }
  message ScopeSpans { repeated Span items = 2; }
  message ResourceSpans { Resource resource = 1; repeated ScopeSpans scopes = 2; }
  message Traces { repeated ResourceSpans resources = 1; }

  message Number { double value = 4; repeated Attribute attributes = 7; }
  message Numbers { repeated Number points = 1; }
  message Bucketed { fixed64 count = 4; double sum = 5; repeated Attribute attributes = 9; }
  message Histogram { repeated Bucketed points = 1; }
  message Metric { string name = 1; string unit = 3; Numbers gauge = 5; Numbers sum = 7; Histogram histogram = 9; }
  message ScopeMetrics { repeated Metric items = 2; }
  message ResourceMetrics { Resource resource = 1; repeated ScopeMetrics scopes = 2; }
  message Metrics { repeated ResourceMetrics resources = 1; }`);

const asObject = (attributes) => Object.fromEntries(attributes.map(({ key, value }) => [key, value.text]));
const hex = (bytes) => Buffer.from(bytes).toString('hex');

const itemsIn = (type, bytes) =>
  root
    .lookupType(type)
    .decode(bytes)
    .resources.flatMap(({ resource, scopes }) =>
      scopes.flatMap(({ items }) => items.map((item) => ({ item, resource: asObject(resource.attributes) }))),
    );

function* seriesOf({ name, unit, gauge, sum, histogram }) {
  for (const { attributes, ...point } of (gauge ?? sum ?? histogram).points) {
    const labels = Object.entries(asObject(attributes))
      .sort()
      .map(([key, value]) => `${key}=${value}`)
      .join(',');
    const series = (suffix) => `${name}${unit && `_${unit}`}${suffix}${labels && `{${labels}}`}`;
    if (histogram)
      yield* [
        [series('_count'), Number(point.count)],
        [series('_sum'), point.sum],
      ];
    else yield [series(''), point.value ?? 0];
  }
}

/** With `keeps` off, it takes all that comes and looks at none of it. */
export async function startCollector({ keeps = true } = {}) {
  const collector = { spans: [], series: {}, raw: '' };
  const same = (bytes) => bytes;
  const grpc = new Server();
  const method = {
    path: '/opentelemetry.proto.collector.trace.v1.TraceService/Export',
    requestDeserialize: same,
    responseSerialize: same,
  };
  const takeSpans = (request) => {
    collector.raw += request.toString('latin1');
    for (const { item, resource } of itemsIn('Traces', request)) {
      const ids = { traceId: hex(item.traceId), spanId: hex(item.spanId), parentId: hex(item.parentId) };
      collector.spans.push({ ...ids, name: item.name, resource, attributes: asObject(item.attributes) });
    }
  };
  grpc.addService(
    { export: method },
    {
      export({ request }, answer) {
        if (keeps) takeSpans(request);
        answer(null, Buffer.alloc(0));
      },
    },
  );
  const grpcPort = await promisify(grpc.bindAsync).call(grpc, '127.0.0.1:0', ServerCredentials.createInsecure());

  const http = createServer(async (req, res) => {
    const body = await buffer(req);
    for (const { item, resource } of keeps && req.url === '/v1/metrics' ? itemsIn('Metrics', body) : []) {
      const instance = resource['service.instance.id'];
      collector.series[instance] = { ...collector.series[instance], ...Object.fromEntries(seriesOf(item)) };
    }
    res.end();
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');

  return Object.assign(collector, {
    tracesEnv: { OTEL_TRACES_EXPORTER: 'otlp', OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${grpcPort}` },
    metricsEnv: {
      QUELEA_METRICS_OTLP_ENABLED: 'true',
      QUELEA_METRICS_OTLP_URL: `http://127.0.0.1:${http.address().port}/v1/metrics`,
    },
    stop() {
      grpc.forceShutdown();
      http.close().closeAllConnections();
    },
  });
}
