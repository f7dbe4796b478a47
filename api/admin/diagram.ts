// Draws a statechart with Graphviz, which runs in this process.
import { type AnyStateNode, matchesState, type StateValue } from 'xstate';
import { type Arrow, titleOf } from './plain-rules.ts';
import { childrenOf } from './statechart.ts';

const [INK, QUIET, CAUSE, LIT] = ['#1d222a', '#566074', '#1f62b8', '#ffd977'];

/** Graphviz sizes boxes by its own font metrics. This font is wide, so that the text also fits in any fallback font. */
const FONT = 'DejaVu Sans';

const quoted = (text: string) => JSON.stringify(text);

const wrapped = (text = '', width = 20) =>
  text.match(new RegExp(`\\S.{0,${width}}(?=\\s|$)`, 'g'))?.join('<br/>') ?? '';

const heading = (state: AnyStateNode, width?: number) =>
  `<<table border="0" cellpadding="1"><tr><td><font point-size="15"><b>${titleOf(state)}</b></font></td></tr>` +
  `<tr><td><font color="${QUIET}">${wrapped(state.description, width)}</font></td></tr></table>>`;

const leavesOf = (state: AnyStateNode): AnyStateNode[] =>
  childrenOf(state).length > 0 ? childrenOf(state).flatMap(leavesOf) : [state];

/** Graphviz cannot end an arrow at a cluster, so the arrow aims at a hidden point inside and is cut at the border. */
function anchorsOf(box: AnyStateNode): string[] {
  const [top, bottom] = ['top', 'bottom'].map((side) => quoted(`${box.id} ${side}`));
  return [
    `${top}, ${bottom} [shape=point width=0 style=invis]`,
    ...childrenOf(box).map((region) => `${top} -> ${quoted(`${region.id} start`)} [style=invis minlen=0]`),
    ...leavesOf(box).map((leaf) => `${quoted(leaf.id)} -> ${bottom} [style=invis weight=0]`),
  ];
}

function shapes(state: AnyStateNode, current: readonly StateValue[]): string {
  const children = childrenOf(state);
  if (children.length === 0) {
    const isCurrent = current.some((value) => matchesState(state.path.join('.'), value));
    const look = isCurrent ? `class="current" fillcolor="${LIT}" penwidth=2.5` : '';
    return `${quoted(state.id)} [id=${quoted(state.key)} label=${heading(state)} peripheries=${state.type === 'final' ? 2 : 1} ${look}]`;
  }
  const isRegion = state.parent?.type === 'parallel';
  const [initial] = state.type === 'compound' ? state.initial.target : [];
  const start = quoted(`${state.id} start`);
  const inside = [
    ...children.map((child) => shapes(child, current)),
    ...(state.type === 'parallel' ? anchorsOf(state) : []),
    ...(initial
      ? [`${start} [class="start" shape=point width=0.12 fillcolor="${INK}"]`, `${start} -> ${quoted(initial.id)}`]
      : []),
  ].join('\n');
  if (!state.parent) return inside;
  const look = isRegion ? 'style="rounded,dashed"' : 'style="rounded,filled" fillcolor="#eef1f6"';
  return `subgraph ${quoted(`cluster ${state.id}`)} {\nlabel=${heading(state, isRegion ? 30 : 100)} ${look} color="${QUIET}" margin=12\n${inside}\n}`;
}

function arrow({ source, target, causes }: Arrow): string {
  const [isFromBox, isToBox] = [source, target].map(({ type }) => type === 'parallel');
  // Many causes end a machine, and narrow lines would make those arrows very long.
  const width = isFromBox || isToBox ? 60 : target.type === 'final' && causes.length > 1 ? 32 : 13;
  const lines = causes.map((cause, i) => wrapped(i > 0 ? `or ${cause}` : cause, width));
  const label = `<<table border="0" cellpadding="3"><tr><td><font color="${CAUSE}">${lines.join('<br/>')}</font></td></tr></table>>`;
  const [from, to] = [
    quoted(isFromBox ? `${source.id} bottom` : source.id),
    quoted(isToBox ? `${target.id} top` : target.id),
  ];
  if (!isFromBox && !isToBox)
    return `${from} -> ${to} [label=${label} weight=${source.parent === target.parent ? 3 : 1}]`;
  // The middle of such an arrow may lie inside the box, so its label is a node of its own, half way.
  const stop = quoted(`${source.id} to ${target.id}`);
  return `${stop} [shape=plain style="" label=${label}]
    ${from} -> ${stop} [arrowhead=none ${isFromBox ? `ltail=${quoted(`cluster ${source.id}`)} minlen=2` : ''}]
    ${stop} -> ${to} [weight=5 ${isToBox ? `lhead=${quoted(`cluster ${target.id}`)}` : ''}]`;
}

/** The statechart as SVG, with the states in `current` lit. */
export async function diagram(
  root: AnyStateNode,
  arrows: Arrow[],
  current: readonly StateValue[] = [],
): Promise<string> {
  const font = `fontname="${FONT}" fontsize=12 fontcolor="${INK}"`;
  const source = `digraph ${root.id} {
    graph [${font} compound=true newrank=true bgcolor=white pad=0.15 nodesep=0.3 ranksep=0.2]
    node [${font} shape=box style="rounded,filled" fillcolor=white color="${INK}" margin="0.16,0.06"]
    edge [${font} color="${QUIET}" arrowsize=0.8]
    ${shapes(root, current)}
    ${arrows.some(({ source }) => source === root) ? `${quoted(root.id)} [label=${quoted(titleOf(root))} style="rounded,dashed"]` : ''}
    ${arrows.map(arrow).join('\n')}
  }`;
  const { instance } = await import('@viz-js/viz');
  const svg = (await instance()).renderString(source, { format: 'svg' });
  return svg.slice(svg.indexOf('<svg')).replaceAll(FONT, `${FONT},Verdana,sans-serif`);
}
