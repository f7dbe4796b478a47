const isStream = (spec, path, method) =>
  spec.specJson().getIn(['paths', path, method, 'responses', '200', '$ref'])?.endsWith('/Stream');

/** Hides "Try it out" for streams: Swagger UI waits for the end of the response, and a stream never ends. */
const withoutTryingStreams = () => ({
  statePlugins: {
    spec: {
      wrapSelectors: {
        allowTryItOutFor: (_, system) => (_state, path, method) => !isStream(system.specSelectors, path, method),
      },
    },
  },
});

// Without `validatorUrl: null`, Swagger UI would send the document's address to its makers' validator.
window.SwaggerUIBundle({
  url: '/swagger/openapi.json',
  dom_id: '#api',
  deepLinking: true,
  validatorUrl: null,
  plugins: [withoutTryingStreams],
});
