// Without `validatorUrl: null`, Swagger UI would send the document's address to its makers' validator.
window.SwaggerUIBundle({ url: '/swagger/openapi.json', dom_id: '#api', deepLinking: true, validatorUrl: null });
