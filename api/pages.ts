// The documentation that the service serves. None of it loads anything from another host.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import express, { Router } from 'express';
import { Marked } from 'marked';
import { assetPath, readAsset } from '../infra/assets.ts';
import { copyOfDocument, DOCUMENT_YAML } from './document.ts';
import { PROBLEMS_PAGE } from './problems.ts';

const SWAGGER_UI = dirname(createRequire(import.meta.url).resolve('swagger-ui-dist/package.json'));

const files = (folder: string) => express.static(folder, { index: false, acceptRanges: false });

/** Renders docs/problems.md. Each problem code's heading gets the anchor that a problem's `type` URL points to. */
function problemsPage(): string {
  const markdown = new Marked({
    renderer: {
      heading: ({ depth, text }) => `<h${depth} id="${text}">${text}</h${depth}>`,
      // The service serves no other page of the manual, so a link to one is written out.
      link: ({ href, text }) => `${text} (see <code>docs/${href}</code>)`,
    },
  });
  const head =
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1"><title>Quelea problem codes</title><link rel="stylesheet" href="/assets/quelea.css">';
  return `<!doctype html><html lang="en">${head}<main class="prose">${markdown.parse(readAsset('docs/problems.md'))}</main>`;
}

export function documentationPages(): Router {
  const problems = problemsPage();
  return (
    Router()
      .use('/assets', files(assetPath('api/web/assets')))
      .use('/scripts', files(assetPath('dist/web')))
      .get(PROBLEMS_PAGE, (_, res) => res.type('html').send(problems))
      .get('/swagger', (_, res) => res.redirect('/swagger-ui'))
      // `/swagger/quelea.yml` is where the Java backend serves the document.
      .get(['/swagger/openapi.yaml', '/swagger/quelea.yml'], (_, res) => res.type('yaml').send(DOCUMENT_YAML))
      .get('/swagger/openapi.json', (_, res) => res.json(copyOfDocument()))
      .get(['/swagger-ui', '/swagger-ui/index.html'], (_, res) =>
        res.type('html').send(readAsset('api/web/swagger.html')),
      )
      .use('/swagger-ui', files(SWAGGER_UI))
  );
}

/** The playground acts for any player without a token, so only `quelea dev` serves it. */
export const playgroundPage = (): Router =>
  Router()
    .get('/', (_, res) => res.redirect('/playground'))
    .get('/playground', (_, res) => res.type('html').send(readAsset('api/web/playground.html')));
